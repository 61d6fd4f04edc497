"""Find targets that are mistakes, and not the far end of a real tail.

A wild feature can be judged inside each fold. A wild target cannot: its row must not be scored
either. Dropping rows that a model misses would flatter it, so the test is strict.
"""

import numpy as np
from numpy.typing import NDArray

from lib.selection.nested.prepare.distances import NEAR, distances
from lib.selection.nested.prepare.encoding import Encoder, Tail, Tails, usual_tails
from lib.selection.nested.prepare.pilot import Pilot
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

LARGE_MISS = 6.0  # in typical misses
LEAST_RATIO = 2.0
TAIL_ROWS = 20
FALSE_ALARMS = 0.02
FOLDS = 5


def wild_targets(schema: Schema, cells: Cells, y: Array) -> NDArray[np.bool_]:
    """Which targets are far from the rest, unexplained by their rows, and missed by far the most.

    A positive target is judged on a log scale too, on which a slipped decimal point stands out
    even from a skewed column, and on which a model may explain what it otherwise cannot.
    """
    scales = [y, np.log(y)] if y.min() > 0 else [y]
    far = np.any([distances(values) > NEAR for values in scales], axis=0)
    if not far.any():
        return far
    as_typed = [Tail(np.inf, codes=quantity.codes) for quantity in schema.quantities]
    designs = [
        Encoder.learn(schema, cells, Tails.of(tails)).design(cells).Z
        for tails in (usual_tails(schema, cells.numbers), as_typed)
    ]
    if np.array_equal(designs[0], designs[1]):
        del designs[1]
    misses = [_misses(designs, values, far) for values in scales]
    # The prediction goes less than half of the way from the median to the target.
    offsets = [values - np.median(values) for values in scales]
    unexplained = np.all(
        [miss * to > to**2 / 2 for miss, to in zip(misses, offsets, strict=True)], axis=0
    )
    large = np.abs(misses[0]) > LARGE_MISS * np.quantile(np.abs(misses[0]), 0.68)
    suspect, apart = far & large & unexplained, np.zeros(len(y), dtype=bool)
    for side in (1, -1):
        # Rows at the median, as in a target that is mostly zero, are no part of a tail.
        sizes = [
            np.where((side * v > 0) & (offsets[0] != 0), side * v, np.nan)
            for v in (*misses, *offsets)
        ]
        for place, size in enumerate(sizes):
            on_log_scale = place % len(scales) == 1
            apart |= _beyond_a_gap(size if on_log_scale else np.log(size), suspect)
    return suspect & apart


def _misses(designs: list[Array], y: Array, far: NDArray[np.bool_]) -> Array:
    """Held-out residuals. A far row gets the smallest that any of the pilots gives it.

    Some pilots train without the far rows, which could spoil them. Others train with them, in
    case those rows share a cause.
    """
    tests = np.array_split(np.random.default_rng(0).permutation(len(y)), FOLDS)
    runs = np.empty((2 * len(designs), len(y)))
    for i, usable in enumerate((np.flatnonzero(~far), np.arange(len(y)))):
        splits = [(np.setdiff1d(usable, test), test) for test in tests]
        for j, Z in enumerate(designs):
            held_out = Pilot.fit(Z, y, splits, robust=True).held_out(splits)
            runs[2 * j + i, np.concatenate(tests)] = held_out
    best = np.median(np.abs(runs), axis=1).argmin()
    return runs[np.where(far, np.abs(runs).argmin(axis=0), best), np.arange(len(y))]


def _beyond_a_gap(sizes: Array, suspect: NDArray[np.bool_]) -> NDArray[np.bool_]:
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
