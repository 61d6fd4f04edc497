"""Recognize numbers such as −999 that stand for a missing value."""

import numpy as np

from lib.selection.folds import Rows
from lib.selection.nested.prepare.distances import NEAR, REACH, centre_and_unit, tail_end
from lib.validation import Array

# Gaps in a column with no other negative value, even if only a new row holds one.
NEGATIVE_CODES = (-99.0, -999.0, -9999.0)
_NINES = [10.0**digits - 1 for digits in range(1, 10)] + [99.9, 99.99, 999.9, 999.99, 9999.9]
_CODES = np.array([*_NINES, *np.negative(_NINES), -1.0])
_CODES = np.union1d(_CODES, _CODES[_CODES % 1 != 0].astype(np.float32))
# With up to this many values a column is a scale or a list of prices, and not a spread.
FEW_VALUES = 12


def missing_codes(column: Array) -> tuple[float, ...]:
    """The numbers that stand for a gap in this column, or would.

    A price can be 999, so a code must stand clear of the other values. Codes may fill any share of
    a column, whereas `REACH` fails once a quarter of the cells are wild.
    """
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    suspect = np.isin(values, _CODES)
    rest, rest_counts = values[~suspect], counts[~suspect]
    if len(rest) < 2:
        return ()
    pairs = zip(values[suspect].tolist(), counts[suspect], strict=True)
    found = {value for value, count in pairs if _stands_clear(value, count, rest, rest_counts)}
    return tuple(sorted(found.union(NEGATIVE_CODES if rest[0] >= 0 else ())))


def _stands_clear(value: float, count: int, rest: Array, rest_counts: Rows) -> bool:
    few = len(rest) <= FEW_VALUES
    on_a_scale = few and bool(np.all(np.diff(rest) == 1))
    if value == 9:
        return on_a_scale and rest[-1] <= 5 and count > 2 and rest_counts[-1] > 2
    if value in (-1, -9):  # Also the end of a scale, or a cold day.
        spike = not few and count > max(2 * rest_counts[0], 2)
        return rest[0] >= 0 and (spike or (on_a_scale and rest[0] - value > 1))
    centre, unit = centre_and_unit(np.repeat(rest, rest_counts)[:, np.newaxis])
    distances, distance = np.abs(rest - centre) / unit, abs(value - centre[0]) / unit[0]
    if distance > REACH and count > 4 * rest_counts[distances > NEAR].max(initial=1):
        return True  # Within a long tail, but repeated as nothing else out there is.
    farthest = distances[distances <= max(REACH, tail_end(distances))].max()  # but for typos
    return distance > 1.5 * farthest and (distance > REACH or (count > 2 and not few))
