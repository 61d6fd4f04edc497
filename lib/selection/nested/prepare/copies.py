"""Tell rows that were entered more than once from rows that agree by chance."""

import numpy as np
from numpy.typing import NDArray

from lib.selection.folds import Rows
from lib.selection.nested.prepare.table import Cells
from lib.selection.nested.prepare.target import MIN_ROWS
from lib.validation import Array

# An agreement that is less likely than this is not put down to chance.
UNLIKELY = 0.1
# A column's values recur if the average row shares its own with this many others.
RECURRING = 0.5


def find_copies(cells: Cells, y: Array) -> Rows | None:
    """A code for each row, which only its copies share; None if there are no copies.

    Rows of a few discrete columns repeat by chance. They are separate observations, and holding
    out all of them at once would bias the scores, so each keeps a code of its own.
    """
    ranks = [np.unique(column, return_inverse=True)[1] for column in (*cells.numbers.T, y)]
    columns = np.column_stack([*ranks[:-1], cells.levels, ranks[-1]])
    distinct, kinds, counts = np.unique(columns, axis=0, return_inverse=True, return_counts=True)
    if not MIN_ROWS <= len(distinct) < len(y):
        return None
    # If a whole table was entered k times, every count is a multiple of k, whatever its columns.
    by_chance = _may_repeat(distinct, cells.numbers.shape[1])
    if by_chance[counts > 1].mean() > 0.5:  # Chance that explains most repeats explains the rest.
        by_chance[:] = True
    sizes = np.where(by_chance, np.gcd.reduce(counts), counts)
    if sizes.max() == 1:
        return None
    order = np.argsort(kinds, kind="stable")
    places = np.arange(len(y))
    among_equals = places - (np.cumsum(counts) - counts)[kinds[order]]
    originals = np.empty(len(y), dtype=np.intp)
    originals[order] = order[places - among_equals % sizes[kinds[order]]]
    return np.unique(originals, return_inverse=True)[1]


def _may_repeat(distinct: Rows, number_count: int) -> NDArray[np.bool_]:
    """For each distinct row, whose last cell is the target, whether chance could repeat it."""
    m = len(distinct)
    # The chance that two rows agree, in each column. Categories recur even if each is seen once.
    squares = np.array([np.sum(np.bincount(column) ** 2) for column in distinct.T])
    agree = (squares - m) / (m * (m - 1))
    agree[number_count:-1] = squares[number_count:-1] / m**2
    if m * agree.prod() > UNLIKELY:
        return np.ones(m, dtype=bool)
    # Related columns agree more often than that, as do passengers with the cheapest ticket and no
    # recorded age. It shows in rows that agree in all but one column whose values often recur.
    salts = np.random.default_rng(0).integers(2**63, size=distinct.shape[1], dtype=np.uint64)
    terms = distinct.astype(np.uint64) * salts
    hashes, crowded = terms.sum(axis=1), np.zeros(m, dtype=bool)
    for j in np.flatnonzero(m * agree > RECURRING):
        _, kinds, sizes = np.unique(hashes - terms[:, j], return_inverse=True, return_counts=True)
        crowded |= (sizes[kinds] - 1) * agree[j] > (UNLIKELY if j == len(agree) - 1 else 0)
    return crowded
