"""How a first file wrote its numbers, so that a second can be read the same way."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from lib.data.numerals import Numerals, is_missing
from lib.validation import Array

KEY = "lib.data.notation"


@dataclass(frozen=True)
class Notation:
    """A file's decimal `mark` if it had just one, whether it had `semicolons` between its cells,
    and the currency or percent sign of each column that had one, in `units`.
    """

    mark: str | None
    semicolons: bool
    units: dict[str, str]

    def attach(self, table: pd.DataFrame) -> None:
        """Keep this with the table, as one string: pandas copies `attrs` at every operation."""
        table.attrs[KEY] = json.dumps(asdict(self))

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Notation | None":
        """What was kept with the table, if anything."""
        return cls(**json.loads(table.attrs[KEY])) if KEY in table.attrs else None


def shown_marks(columns: Iterable[Numerals]) -> set[str]:
    """The decimal marks of the columns that can be read in one way only."""
    return {mark for column in columns if (mark := column.shown_mark)}


def own_mark(column: Numerals, shown: set[str], semicolons: bool) -> str | None:
    """The column's decimal mark, if its own file, with the marks `shown`, leaves no doubt."""
    if not (doubtful := "".join(column.doubtful)):
        return column.marks[0]
    if len(shown) == 1:
        return next(iter(shown))
    # A point is a decimal point unless the file gives reason for doubt, as ; and € do.
    return None if shown or semicolons or "," in doubtful or "€" in doubtful else "."


def second_mark(
    column: Numerals, shown: set[str], semicolons: bool | None, first: Notation | None, known: Array
) -> str | None:
    """The same in a second file, whose column held the `known` values in the first.

    `semicolons` is None for a file of one column.
    """
    if not column.doubtful or len(shown) == 1:
        return own_mark(column, shown, bool(semicolons))
    if first and first.mark and not shown and semicolons in (None, first.semicolons):
        return first.mark
    usual = own_mark(column, shown, bool(semicolons))
    fitting = [mark for mark in column.marks if _fits(column.values(mark), known)]
    if usual and not (first and first.mark == ","):
        return usual
    return fitting[0] if len(fitting) == 1 else None


def in_first_units(
    column: Numerals, values: Array, first: Notation | None, name: str, known: Array
) -> Array:
    """A second file's `values`, in the units of the `known` values of the first file's `name`."""
    unit = "".join(column.units)
    former = first.units.get(name, "") if first else None
    if not column.units or unit == former:
        return values
    if unit and former:
        cause = f"has {unit} where the first file had {former}: convert the column to {former}"
    elif "%" not in (unit, former) or not np.nan_to_num(values).any():
        return values
    else:
        # One file has the sign, so 12 may mean 12% or 1200%. The first file's values can tell.
        fitting = [v for v in (values, values * 100 if unit else values / 100) if _fits(v, known)]
        if len(fitting) == 1:
            return fitting[0]
        if first is None:
            return values
        cause = (
            "has a % sign where the first file had none: write the column as it was written there"
            if unit
            else "lacks the % sign that the first file had: write each cell with it, as in 12%"
        )
    column.cells.refuse(lambda cell: not is_missing(cell), cause)


def _fits(values: Array, known: Array) -> bool:
    """Whether the values are of the size of those known, to within a factor of three."""
    new, old = (np.abs(v[np.isfinite(v)]) for v in (values, known))
    new = new[new > 0]
    return bool(len(old) and np.all((old.min() / 3 <= new) & (new <= old.max() * 3)))
