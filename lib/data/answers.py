"""Yes and no, in their many spellings."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from lib.data.cells import Cells
from lib.data.numerals import is_missing, is_number

PAIRS = [
    ("false", "true"),
    ("no", "yes"),
    ("n", "y"),
    ("f", "t"),
    ("0", "1"),
    ("0.0", "1.0"),
    # What spreadsheets write in other languages.
    ("falsch", "wahr"),
    ("faux", "vrai"),
    ("falso", "verdadero"),
]
MEANING = {word: bool(place) for pair in PAIRS for place, word in enumerate(pair)}


def spellings(column: pd.Series) -> dict[bool, Hashable]:
    """The column's own values for no and yes; nothing if it holds other values too."""
    found: dict[bool, Hashable] = {}
    for level in column.dropna().unique():
        if (word := str(level).strip().lower()) in MEANING:
            found.setdefault(MEANING[word], level)
        elif not is_missing(word):
            return {}
    if len(found) == 1:
        [(meaning, level)] = found.items()
        word = str(level).strip().lower()
        if len(word) == 1 and word.isalpha():
            return {}  # F alone is as likely to mean female.
        other = next(pair for pair in PAIRS if word in pair)[not meaning]
        found[not meaning] = other if isinstance(level, str) else not meaning
    return found


def are_answers(cells: Iterable[str]) -> bool:
    """Whether each of these means yes or no."""
    return all(cell.lower() in MEANING for cell in cells)


def respell(cells: Cells, own: dict[bool, Hashable]) -> pd.Series:
    """The cells with yes and no in the `own` spellings of the first file."""
    typed = cells.tidy()
    words = {str(level).lower() for level in own.values()}
    meanings = {cell: MEANING[cell.lower()] for cell in set(typed) if cell.lower() in MEANING}
    strays = {cell for cell in set(typed) - meanings.keys() if not is_missing(cell)}
    as_text = isinstance(own[True], str)
    # Beside the first file's own words, another word is a new level. Otherwise it may mean either.
    new_levels = as_text and all(cell.lower() in words for cell in meanings)
    if strays and not (
        new_levels and (is_number(str(own[True])) or not any(map(is_number, strays)))
    ):
        cells.refuse(
            lambda cell: cell.lower() not in MEANING and not is_missing(cell),
            f"is neither {own[True]} nor {own[False]}, as the first file's cells were: write one "
            "of those, or leave the cell empty",
        )
    levels = {cell: own[meaning] for cell, meaning in meanings.items()}
    kept = [levels.get(cell, (as_text and cell) or np.nan) for cell in typed]
    return pd.Series(kept, dtype=str if as_text else object)
