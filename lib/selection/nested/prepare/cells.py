"""Check a caller's table, and read its cells as numbers or as levels."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.selection.folds import Rows
from lib.validation import Array, as_vector

MISSING = "(missing)"
NUMBER_KINDS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean"}
# Applied in turn: stray spaces go, and 3.0 and 003 become 3, as a spreadsheet would make them.
RESPELLINGS = (
    (r"^\s+|\s+$", ""),
    (r"\s+", " "),
    (r"^(-?\d+)\.0$", r"\1"),
    (r"^0+(\d+)$", r"\1"),
    (r"^$", MISSING),
)


def as_table(X: pd.DataFrame | ArrayLike, name: str) -> pd.DataFrame:
    """X as a DataFrame whose columns can be told apart; an array's are named 0, 1, 2, ..."""
    if not isinstance(X, pd.DataFrame):
        cells = X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)
        if cells.ndim != 2:
            raise ValueError(f"{name} must have rows and columns, but has shape {cells.shape}")
        X = pd.DataFrame(cells, copy=False)
    if X.empty:
        raise ValueError(f"{name} is empty: its shape is {X.shape}")
    if X.columns.has_duplicates:
        repeated = X.columns[X.columns.duplicated()].tolist()[0]
        raise ValueError(f"{name} has more than one column named {repeated!r}; rename one")
    return X


def has_text_names(names: pd.Index) -> bool:
    """scikit-learn finds columns by name only if every name is text."""
    return all(isinstance(name, str) for name in names)


def is_numeric(column: pd.Series) -> bool:
    """Whether the cells that are not missing are stored as numbers, and not as categories."""
    return column.dtype.kind in "biuf" or pd.api.types.infer_dtype(column.dropna()) in NUMBER_KINDS


def as_numbers(column: pd.Series, name: str) -> Array:
    """Floats with NaN for the missing cells. Text and infinities are refused."""
    values = column.to_numpy()
    missing = pd.isna(values)
    filled = np.where(missing, 0, values) if missing.any() else values
    return np.where(missing, np.nan, as_vector(filled, f"{name} column {column.name!r}"))


def level_key(spelling: str, cased: bool = False) -> str:
    """What all spellings of one level share."""
    for pattern, replacement in RESPELLINGS:
        spelling = re.sub(pattern, replacement, spelling)
    return spelling if cased else spelling.casefold()


@dataclass(frozen=True, eq=False)
class Text:
    """A column as its distinct `spellings`, "" for a gap, and each cell's place among them."""

    name: Hashable
    spellings: list[str]
    places: Rows

    @classmethod
    def of(cls, column: pd.Series) -> "Text":
        """From cells of any type."""
        places, spellings = pd.factorize(column.astype("string"), use_na_sentinel=False)
        return cls(column.name, spellings.fillna("").tolist(), places)

    @property
    def counts(self) -> Rows:
        """How many cells have each spelling."""
        return np.bincount(self.places, minlength=len(self.spellings))
