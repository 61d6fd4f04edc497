"""Read the arguments of `compare` that name columns: `groups`, `ordered` and `keep`."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.selection.folds import Rows, as_codes
from lib.selection.nested.prepare.cells import level_key
from lib.selection.nested.prepare.times import time_ranks
from lib.validation import same_length

# A column's name, or a value for each row.
PerRow = Hashable | ArrayLike
LISTED_NAMES = 20


def read_keep(keep: Iterable[Hashable] | None, table: pd.DataFrame, target: str) -> list[Hashable]:
    """The names in `keep`, each a column's or the target's."""
    names: list[Hashable] = (
        [] if keep is None else list(keep) if pd.api.types.is_list_like(keep) else [keep]
    )
    if unknown := [name for name in names if name not in table.columns and name != target]:
        raise ValueError(f"keep names {unknown}, but X has only {_listed(table)}")
    return names


def read_groups(
    groups: PerRow, table: pd.DataFrame, rows: Rows
) -> tuple[Rows | None, list[Hashable]]:
    """A code for the group of each of `rows`, and the columns that only repeat the labels."""
    if groups is None:
        return None, []
    labels = _per_row(groups, table, rows, "groups")
    same = [name for name, column in table.items() if _holds(column, labels)]
    # "P7" and "p7 " are one patient, and must not meet across a split.
    keys = labels.iloc[rows].map(
        lambda label: level_key(label) if isinstance(label, str) else label
    )
    return as_codes(keys, "groups", len(rows)), same


def read_times(ordered: PerRow, table: pd.DataFrame, rows: Rows) -> Rows | None:
    """The place in time of each of `rows`, or None if they have no order."""
    if ordered is None or isinstance(ordered, bool | np.bool_):
        return np.arange(len(rows)) if ordered else None
    times = _per_row(ordered, table, rows, "ordered")
    kind = getattr(table[ordered] if np.isscalar(ordered) else ordered, "dtype", None)
    if isinstance(kind, pd.CategoricalDtype) and kind.ordered:
        times = times.astype(kind).cat.codes
    return time_ranks(times.iloc[rows], len(rows))


def _per_row(source: PerRow, table: pd.DataFrame, rows: Rows, argument: str) -> pd.Series:
    forms = "a column's name or a value for each row"
    forms = f"True, {forms}" if argument == "ordered" else forms
    values = np.asarray(source, dtype=object)
    if values.ndim == 0:
        if not isinstance(source, Hashable) or source not in table.columns:
            raise ValueError(
                f"{argument} is {source!r}, but X has only {_listed(table)}; give {forms}"
            )
        values = table[source].to_numpy(dtype=object)
    elif values.size != len(values) or (
        len(values) != len(table) and np.isin(values, table.columns).all()
    ):
        raise ValueError(f"{argument} must be {forms}; combine several columns into one first")
    else:
        same_length(X=table, **{argument: source if isinstance(source, pd.Series) else values})
    column = pd.Series(values.ravel(), dtype=object)
    if len(gaps := rows[column.iloc[rows].isna().to_numpy()]):
        raise ValueError(
            f"{argument} has a missing value in row {gaps[0] + 1:,}; fill it in or delete the row"
        )
    return column


def _holds(column: pd.Series, labels: pd.Series) -> bool:
    def equal(stop: int | None) -> bool:
        return labels[:stop].equals(pd.Series(column.iloc[:stop].to_numpy(object), dtype=object))

    return equal(10) and equal(None)  # A look at the top spares converting every column.


def _listed(table: pd.DataFrame) -> str:
    more = len(table.columns) - LISTED_NAMES
    return f"{table.columns[:LISTED_NAMES].tolist()}" + f" and {more:,} more" * (more > 0)
