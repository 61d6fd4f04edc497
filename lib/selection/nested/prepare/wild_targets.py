"""Find targets that are mistakes, and not the far end of a real tail.

Such a row must not be scored, so it cannot be judged inside the folds as a far-off cell is.
Dropping rows that a model misses would flatter it, so the tests are strict.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lib.selection.nested.prepare.distances import (
    NEAR,
    OUTER,
    TAIL_CELLS,
    distances,
)
from lib.selection.nested.prepare.encoding import Encoder, Tails, tails_as_typed, usual_tails
from lib.selection.nested.prepare.pilot import Pilot, splits_over, typical_miss
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

Mask = NDArray[np.bool_]

LARGE_MISS = 6.0  # in typical misses
LEAST_RATIO = 2.0
TAIL_ROWS = 20
FALSE_ALARMS = 0.02


@dataclass(frozen=True, eq=False)
class WildTargets:
    """Which `rows` have one, and whether they look like `slips` and not like rare events."""

    rows: Mask
    slips: bool = True


def wild_targets(schema: Schema, cells: Cells, y: Array) -> WildTargets:
    """The targets that are far from the rest, unexplained by their rows, and missed by far most.

    A positive target is judged on a log scale too, on which a slipped decimal point stands out
    even from a skewed column, and on which a model may explain what it otherwise cannot.
    """
    scales = [y, np.log(y)] if y.min() > 0 else [y]
    far = np.any([distances(values) > NEAR for values in scales], axis=0)
    if not far.any():
        return WildTargets(far)
    designs = _designs(schema, cells)
    misses, expected = zip(*(_misses(designs, values, far) for values in scales), strict=True)
    offsets = [values - np.median(values) for values in scales]
    # The prediction goes less than half of the way from the median to the target.
    unexplained = [miss * to > to**2 / 2 for miss, to in zip(misses, offsets, strict=True)]
    typical = typical_miss(misses[0])
    suspect = far & np.all(unexplained, axis=0) & (np.abs(misses[0]) > LARGE_MISS * typical)
    apart = np.zeros(len(y), dtype=bool)
    for side in (1, -1):
        for raw, *logged in (misses, offsets):
            # Rows at the median, as in a target that is mostly zero, are no part of a tail.
            sizes = [
                np.where((side * v > 0) & (offsets[0] != 0), side * v, np.nan)
                for v in (raw, *logged)
            ]
            for logs in (np.log(sizes[0]), *sizes[1:]):
                apart |= _beyond_a_gap(logs, suspect)
    if len(scales) > 1:
        apart |= _has_a_zero_too_many(misses[1], suspect)
    wild = suspect & apart
    return WildTargets(wild, _are_slips(y[wild], expected[0][wild], typical))


def _designs(schema: Schema, cells: Cells) -> list[Array]:
    """With far cells treated as usual and, in columns that have several, as they are."""
    usual = Encoder.learn(schema, cells, Tails.of(usual_tails(schema, cells.numbers)))
    sizes = usual.numbers.distances(cells.numbers)
    tailed = np.sum(sizes > NEAR, axis=0) >= TAIL_CELLS
    tailed |= np.sum(sizes > OUTER, axis=0) >= max(TAIL_CELLS, len(sizes) / 50)
    tailed |= np.mean(sizes == 0, axis=0) > 0.5
    typed = Encoder.learn(
        schema, cells, tails_as_typed(schema, cells.numbers, np.flatnonzero(tailed))
    )
    first, second = (encoder.design(cells).Z for encoder in (usual, typed))
    return [first] if np.array_equal(first, second) else [first, second]


def _misses(designs: list[Array], y: Array, far: Mask) -> tuple[Array, Array]:
    """Held-out residuals, a far row's the smallest of any pilot, and what the other rows predict.

    Some pilots train without the far rows, which could spoil them. Others train with them, in
    case those rows share a cause.
    """
    both = [splits_over(usable, len(y)) for usable in (np.flatnonzero(~far), np.arange(len(y)))]
    runs = np.array([Pilot.fit(Z, y, s, robust=True).by_row(s) for Z in designs for s in both])
    best = np.median(np.abs(runs), axis=1).argmin()
    return runs[np.where(far, np.abs(runs).argmin(axis=0), best), np.arange(len(y))], y - runs[0]


def _are_slips(wild: Array, expected: Array, typical: float) -> bool:
    """Whether they are few, or mostly one code, or right but for one factor or a power of ten."""
    if len(wild) < 3 or 2 * len(np.unique(wild)) <= len(wild):
        return True
    factors = np.r_[10.0 ** np.arange(-6, 7), -1, wild @ expected / (wild @ wild)]
    fits = np.abs(np.outer(factors, wild) - expected).min(axis=0) < 3 * typical
    return bool(fits.mean() > 0.75)


def _has_a_zero_too_many(log_misses: Array, suspect: Mask) -> Mask:
    """The misses of about tenfold, where no other comes near and the usual one is far less.

    Prices are skewed enough to hide such a slip from `_beyond_a_gap`.
    """
    typical = typical_miss(np.append(log_misses[log_misses > 0], 0.0))
    tenfold = suspect & (np.abs(log_misses - np.log(10)) < 2.5 * typical)
    others = log_misses[~tenfold].max()
    return tenfold & (log_misses > max(others + np.log(1.5), 7 * typical))


def _beyond_a_gap(sizes: Array, suspect: Mask) -> Mask:
    """The largest of these log misses, if they stand further from the next than a tail allows.

    In a tail as heavy as a power law, k times the gap below the k-th largest is exponential, with
    one mean for every k. The gaps further down estimate that mean.
    """
    top = np.sort(sizes[np.isfinite(sizes)])[::-1]
    gaps = top[:-1] - top[1:]
    for k in np.flatnonzero(gaps[: len(sizes) // 4] > np.log(LEAST_RATIO))[::-1] + 1:
        count = min(TAIL_ROWS, (len(top) - k - 1) // 2)
        if count < 2:
            continue
        total = np.arange(k + 1, k + count + 1) @ gaps[k : k + count]
        chance = (total / (total + k * gaps[k - 1])) ** count
        # If most are not suspect, they belong to a group that is just harder to predict.
        if chance * k**3 < FALSE_ALARMS and suspect[sizes >= top[k - 1]].mean() > 0.5:
            return sizes >= top[k - 1]
    return np.zeros(len(sizes), dtype=bool)
