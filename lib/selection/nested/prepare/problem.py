"""Take a table through every step of its preparation, once."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.limits import refuse_large
from lib.selection.folds import Folds, Split
from lib.selection.nested.prepare.cells import as_table, has_text_names
from lib.selection.nested.prepare.columns import Columns
from lib.selection.nested.prepare.contradictions import contradicted_cells
from lib.selection.nested.prepare.copies import find_copies
from lib.selection.nested.prepare.findings import Finding, Kind, on_cells
from lib.selection.nested.prepare.layout import Layout, outer_folds
from lib.selection.nested.prepare.screening import screen
from lib.selection.nested.prepare.settings import PerRow, read_groups, read_keep, read_times
from lib.selection.nested.prepare.table import Cells, Schema
from lib.selection.nested.prepare.target import Target, read_target
from lib.selection.nested.prepare.wild_targets import wild_targets
from lib.validation import same_length

# More wild targets than this are no slip: they may as well be a second population.
MOST_WILD = 0.1
# A very wild target can hide a less wild one.
ROUNDS = 3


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
    if target_name not in keep:
        labelled = target.rows
        target, columns = _without_wild_rows(target, columns, target_name)
        stay = np.isin(labelled, target.rows)
        group_codes, times = (None if c is None else c[stay] for c in (group_codes, times))
    columns = columns.without_giveaways(target, keep).without_rare_levels()
    schema, cells = columns.typed()

    layout = Layout(target, group_codes, times, seed, copies=find_copies(cells, target.values))
    layout, outer, on_folds = outer_folds(layout, folds)
    findings = [*target.findings, *columns.findings, *on_folds]
    return Problem(table.iloc[target.rows], schema, cells, target, layout, outer, findings)


def _without_wild_rows(target: Target, columns: Columns, name: str) -> tuple[Target, Columns]:
    for _ in range(ROUNDS):
        if target.two_class:
            break
        target, columns = _without_contradictions(target, columns)
        wild = wild_targets(*columns.typed(), target.values)
        if not wild.rows.any():
            break
        if not wild.slips or wild.rows.sum() > max(MOST_WILD * len(wild.rows), 2):
            raise ValueError(
                f"y lies far from all its other values in {wild.rows.sum():,} rows, such as "
                f"{target.values[wild.rows][0]:.12g} in row {target.rows[wild.rows][0] + 1:,}; "
                f"correct or blank them or, if they are right, list {name!r} in `keep`"
            )
        target, columns = target.without_wild(wild.rows), columns.only(np.flatnonzero(~wild.rows))
    return target, columns


def _without_contradictions(target: Target, columns: Columns) -> tuple[Target, Columns]:
    schema, cells = columns.typed()
    false, found = contradicted_cells(schema, cells, target.values), []
    if not false.any():
        return target, columns
    for quantity, values, rows in zip(schema.quantities, cells.numbers.T, false.T, strict=True):
        found += on_cells(Kind.CONTRADICTED_CELLS, quantity.name, target.rows[rows], values[rows])
    rows = np.logical_or.reduce(false, axis=1)
    return target.without(rows, found), columns.only(np.flatnonzero(~rows))
