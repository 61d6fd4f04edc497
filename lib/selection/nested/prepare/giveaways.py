"""Find single columns that give the target away."""

import numpy as np
from numpy.typing import NDArray

from lib.selection.folds import Rows
from lib.selection.nested.prepare.distances import REACH, distances
from lib.selection.nested.prepare.findings import FindingKind, Kind
from lib.selection.nested.prepare.target import MIN_CLASS_ROWS, MIN_ROWS, Target
from lib.validation import Array

# Shares of the target's variance that one column explains by itself.
COPY, SUSPICIOUS = 1 - 1e-10, 0.99
# One column separates the classes if it misplaces no more than this share of either.
MISPLACED = 0.02
# With fewer rows than this to order, some column of a wide table would separate them by chance.
LEAST_ROWS = 16


def quantity_giveaway(column: Array, target: Target) -> FindingKind | None:
    """Whether these numbers copy the target, all but determine it, or neither."""
    present = ~np.isnan(column)
    x, y = column[present], target.values[present]
    if len(y) < MIN_ROWS or np.ptp(y) == 0:
        return Kind.LIKELY_LEAK if _gaps_separate(present, target) else None
    share = _correlation(x, y) ** 2
    if share <= COPY and not (tame := distances(x) <= REACH).all():
        share = max(share, _correlation(x[tame], y[tame]) ** 2)  # A typo must not hide a leak.
    if share > COPY:
        return Kind.COPY_OF_TARGET
    separates = target.two_class and (_cut_separates(x, y) or _gaps_separate(present, target))
    return Kind.LIKELY_LEAK if share > SUSPICIOUS or separates else None


def category_giveaway(levels: Rows, target: Target) -> FindingKind | None:
    """The same for a column of levels."""
    y, sizes = target.values / np.abs(target.values).max(), np.bincount(levels)
    if np.count_nonzero(sizes) > len(y) / 2:
        return None
    means = (np.bincount(levels, y) / np.maximum(sizes, 1))[levels]
    share = 1 - np.var(y - means) / y.var()
    if share > COPY and np.count_nonzero(sizes) == len(np.unique(y)):
        return Kind.COPY_OF_TARGET
    separates = target.two_class and _cut_separates(means, y)
    return Kind.LIKELY_LEAK if share > SUSPICIOUS or separates else None


def _correlation(x: Array, y: Array) -> float:
    """The strongest with either on a log scale or neither."""
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return 0.0
    x, y = x / np.abs(x).max(), y / np.abs(y).max()
    pairs = [(x, y)]
    if y.min() > 0:
        pairs.append((x, np.log(y)))
    if x.min() > 0:
        pairs.append((np.log(x), y))
    centred = [(a - a.mean(), b - b.mean()) for a, b in pairs]
    return max(abs(a @ b) / np.sqrt((a @ a) * (b @ b)) for a, b in centred)


def _cut_separates(x: Array, y: Array) -> bool:
    """Whether one threshold puts the two classes on different sides."""
    first, second = np.sort(x[y == 0]), np.sort(x[y == 1])
    if min(len(first), len(second)) < MIN_CLASS_ROWS or len(x) < LEAST_ROWS:
        return False
    a, b = (
        side[int(MISPLACED * len(side)) : len(side) - int(MISPLACED * len(side))]
        for side in (first, second)
    )
    return bool(a[-1] < b[0] or b[-1] < a[0])


def _gaps_separate(present: NDArray[np.bool_], target: Target) -> bool:
    """Such as a date of repayment, which only those who repaid have."""
    return target.two_class and _cut_separates(present.astype(float), target.values)
