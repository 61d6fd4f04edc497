"""A table in typed columns: a schema that says what they are, and their cells as arrays."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.selection.folds import Rows
from lib.selection.nested.prepare.cells import (
    Text,
    as_numbers,
    as_table,
    has_text_names,
    level_key,
)
from lib.validation import Array

UNSEEN = -1
# Where most rows have a level this common, one seen only once or twice is an oddity. In a column
# of small levels it is as good as the rest.
COMMON_ROWS, LEAST_ROWS = 10, 3


@dataclass(frozen=True)
class Quantity:
    """A column of numbers.

    `codes` are numbers such as −999 that stand for a gap in it. A `two_valued` column is scaled
    as a level is. `years` are those of the calendar. A `trend` moves with the rows' times, so new
    rows will lie beyond the old, and a `clock` never turns back. The cells of a `trusted` column
    are never taken for wild.
    """

    name: Hashable
    codes: tuple[float, ...] = ()
    two_valued: bool = False
    years: bool = False
    trend: bool = False
    clock: bool = False
    trusted: bool = False


@dataclass(frozen=True)
class Category:
    """A column of levels: their sorted `keys`, and as `labels` the commonest spelling of each.

    In a `cased` column letter case tells levels apart. A level needs `least_rows` training rows to
    get a feature. A `binary` column has at most two such levels, and one feature tells both.
    """

    name: Hashable
    keys: tuple[str, ...]
    labels: tuple[str, ...]
    cased: bool
    least_rows: int
    binary: bool

    @classmethod
    def of(cls, text: Text) -> "Category":
        """The levels that `text` holds."""
        cased = _case_is_meant(text)
        labels: dict[str, str] = {}
        sizes: dict[str, int] = {}
        for size, spelling in sorted(zip(-text.counts, text.spellings, strict=True)):
            key = level_key(spelling, cased)
            padded = spelling.isdigit()  # A postcode keeps its leading zero.
            labels.setdefault(key, spelling if padded else level_key(spelling, cased=True))
            sizes[key] = sizes.get(key, 0) - size
        common = sum(size for size in sizes.values() if size >= COMMON_ROWS)
        keys = tuple(sorted(labels))
        least_rows = LEAST_ROWS if 2 * common > len(text.places) else 1
        binary = sum(bool(size >= least_rows) for size in sizes.values()) <= 2
        return cls(text.name, keys, tuple(labels[key] for key in keys), cased, least_rows, binary)

    def levels(self, text: Text) -> Rows:
        """Each cell's place in `keys`, or `UNSEEN`."""
        place = {key: index for index, key in enumerate(self.keys)}
        found = [place.get(level_key(spelling, self.cased), UNSEEN) for spelling in text.spellings]
        return np.array(found, dtype=np.intp)[text.places]


def _case_is_meant(text: Text) -> bool:
    """Whether the column holds genotypes, such as AA, Aa and aa, in which case is all there is."""
    pairs = [re.fullmatch(r"(?i)([a-z])\1", spelling) for spelling in text.spellings]
    genes = {pair[1].lower() for pair in pairs if pair}
    mixed = any(pair and pair[0].istitle() for pair in pairs)
    share = text.counts[[pair is not None for pair in pairs]].sum() / len(text.places)
    return len(genes) == 1 and mixed and bool(share > 0.75)


@dataclass(frozen=True, eq=False)
class Cells:
    """`numbers`, shape (rows, quantities), with NaN for gaps; `levels`, (rows, categories)."""

    numbers: Array
    levels: Rows

    @classmethod
    def stack(cls, numbers: list[Array], levels: list[Rows], rows: int) -> "Cells":
        """From one array for each column."""
        return cls(
            np.array(numbers, dtype=float).reshape(-1, rows).T,
            np.array(levels, dtype=np.intp).reshape(-1, rows).T,
        )

    def __getitem__(self, rows: Rows) -> "Cells":
        return Cells(self.numbers[rows], self.levels[rows])

    def __len__(self) -> int:
        return len(self.numbers)


@dataclass(frozen=True, eq=False)
class Schema:
    """The `names` of all the columns of X, and those among them that the model uses."""

    names: pd.Index
    quantities: tuple[Quantity, ...]
    categories: tuple[Category, ...]

    def align(self, table: pd.DataFrame | ArrayLike) -> pd.DataFrame:
        """New rows under the names of X: a DataFrame's by name, and an array's by position."""
        frame, labelled = as_table(table, "table"), isinstance(table, pd.DataFrame)
        if not labelled or isinstance(self.names, pd.RangeIndex):
            if frame.shape[1] != len(self.names):
                raise ValueError(f"table has {frame.shape[1]} columns, but X had {len(self.names)}")
            if not labelled or has_text_names(frame.columns):
                frame = frame.set_axis(self.names, axis=1)
        used = [column.name for column in self.quantities] + [c.name for c in self.categories]
        if absent := [name for name in used if name not in frame.columns]:
            raise ValueError(f"table lacks columns that the model was fitted on: {absent}")
        return frame

    def read(self, frame: pd.DataFrame) -> Cells:
        """The cells of an aligned table."""
        numbers = [as_numbers(frame[column.name], "table") for column in self.quantities]
        levels = [column.levels(Text.of(frame[column.name])) for column in self.categories]
        return Cells.stack(numbers, levels, len(frame))
