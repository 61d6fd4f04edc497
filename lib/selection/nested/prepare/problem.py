"""Take a table through every step of its preparation, once."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.limits import refuse_large
from lib.selection.folds import Folds, Split
from lib.selection.nested.prepare.cells import as_table, has_text_names
from lib.selection.nested.prepare.copies import find_copies
from lib.selection.nested.prepare.findings import Finding
from lib.selection.nested.prepare.layout import Layout, outer_folds
from lib.selection.nested.prepare.screening import screen
from lib.selection.nested.prepare.settings import PerRow, read_groups, read_keep, read_times
from lib.selection.nested.prepare.table import Cells, Schema
from lib.selection.nested.prepare.target import Target, read_target, refuse_many_wild
from lib.selection.nested.prepare.wild_targets import wild_targets
from lib.validation import same_length


@dataclass(frozen=True, eq=False)
class Problem:
    """All that the fits need. `frame`, `cells` and `outer` cover only the rows with a target."""

    frame: pd.DataFrame
    schema: Schema
    cells: Cells
    target: Target
    layout: Layout
    outer: list[Split]
    findings: list[Finding]


def prepare(
    X: pd.DataFrame | ArrayLike,
    y: ArrayLike,
    folds: Folds = 5,
    groups: PerRow = None,
    ordered: PerRow = False,
    keep: Iterable[Hashable] | None = (),
    seed: int = 0,
) -> Problem:
    """Check and type a table, and split its rows. The arguments are those of `compare`."""
    table = as_table(X, "X")
    refuse_large(*table.shape)
    if not has_text_names(table.columns) and any(isinstance(name, str) for name in table.columns):
        raise ValueError(
            "X has some column names that are text and some that are not, which scikit-learn "
            "cannot take; use X.rename(columns=str)"
        )
    target_name = name if isinstance(name := getattr(y, "name", None), str) else "y"
    keep = read_keep(keep, table, target_name)
    target = read_target(y, trusted=target_name in keep)
    same_length(X=X, y=y)
    group_codes, labels = read_groups(groups, table, target.rows)
    times = read_times(ordered, table, target.rows)

    columns = screen(table, target.rows, times, labels, keep)
    if not target.two_class and target_name not in keep:
        wild = wild_targets(*columns.typed(), target.values)
        if wild.any():
            refuse_many_wild(target, wild, target_name)
            target, columns = target.without(wild), columns.only(np.flatnonzero(~wild))
            group_codes, times = (None if c is None else c[~wild] for c in (group_codes, times))
    columns = columns.without_giveaways(target, keep).without_rare_levels()
    schema, cells = columns.typed()

    layout = Layout(target, group_codes, times, seed, copies=find_copies(cells, target.values))
    layout, outer, on_folds = outer_folds(layout, folds)
    findings = [*target.findings, *columns.findings, *on_folds]
    return Problem(table.iloc[target.rows], schema, cells, target, layout, outer, findings)
