"""How far a number lies from the rest of its column, by measures that wild cells cannot move."""

import numpy as np

from lib.validation import EPSILON, Array

# A cell more than this many units from the median is far off: about nine standard deviations of a
# normal column, or two and a half times the width of a uniform one past its end.
REACH = 8.0
# A column with a few cells beyond this has a tail. A normal column has one in 200,000 there.
NEAR, TAIL_CELLS = 4.0, 3
# The cells beyond this show how the target responds to a tail.
OUTER = 3.0
SPARSE_NEAR = 1.6
# No tail is trusted to run more than this many times as far as its farthest known cell.
MOST_GROWTH = 100.0
UNIT_QUANTILE = 0.75


def quantiles(values: Array, share: float) -> Array:
    """Each column's quantile without its NaNs, or 0 if all are. `np.nanquantile` is far slower."""
    ordered = np.sort(values, axis=0)
    place = share * np.maximum(len(values) - np.isnan(values).sum(axis=0) - 1, 0)
    below, above = (
        np.take_along_axis(ordered, end(place).astype(int)[np.newaxis], axis=0)[0]
        for end in (np.floor, np.ceil)
    )
    return np.nan_to_num(below + (above - below) * (place % 1))


def centre_and_unit(values: Array) -> tuple[Array, Array]:
    """Each column's median, and the distance from it within which 3 in 4 of the other cells lie.

    Cells at the median count as one, so that a column that is mostly zero has a unit too.
    """
    centre = quantiles(values, 0.5)
    distances = np.abs(values - centre)
    distances[distances == 0] = np.nan
    unit = quantiles(np.pad(distances, ((0, 1), (0, 0))), UNIT_QUANTILE)
    return centre, np.where(unit < 10 * EPSILON, 1.0, unit)  # as scikit-learn's scalers do


def distances(column: Array) -> Array:
    """How many units each cell of one column lies from its median."""
    centre, unit = centre_and_unit(column[:, np.newaxis])
    return np.abs(column - centre) / unit


def tail_start(distances: Array) -> Array:
    """`NEAR`, or less in a column that is mostly one value: its few others show less of a tail."""
    sparse = 2 * np.sum(distances == 0, axis=0) > np.sum(distances >= 0, axis=0)
    return np.where(sparse, SPARSE_NEAR, NEAR)


def tail_end(distances: Array) -> float:
    """Twice as far as the tail runs with no step that doubles the distance; 0 if there is none.

    Where cells lie beyond that, it ends halfway to them on a log scale.
    """
    tail = np.sort(np.append(distances[distances > NEAR], [NEAR, np.inf]))
    length = int(np.argmax(tail[1:] > 2 * tail[:-1]))
    end = min(2 * tail[length], np.sqrt(tail[length] * tail[length + 1]))
    return float(end) if length >= TAIL_CELLS else 0.0


def tail_weight(descending: Array, count: int) -> float:
    """Hill's estimate from up to `count` sizes: the mean log ratio of largest to next largest.

    The ratio exceeds exp(k × this) in about exp(−k) of all samples with such a tail.
    """
    sizes = descending[descending > 0]
    top = sizes[: min(count, len(sizes) // 3) + 1]
    return float(np.mean(np.log(top[:-1] / top[-1]))) if len(top) > 1 else 0.0
