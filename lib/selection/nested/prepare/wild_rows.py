"""Find rows that only their target shows to be mistakes, and not the far end of a real tail.

Such a row must not be scored, so it cannot be judged inside the folds as a far-off cell is.
Dropping rows that a model misses would flatter it, so the tests are strict.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lib.selection.folds import Rows, Split
from lib.selection.nested.prepare.distances import (
    MOST_GROWTH,
    NEAR,
    TAIL_CELLS,
    centre_and_unit,
    distances,
)
from lib.selection.nested.prepare.encoding import Encoder, Tail, Tails, usual_tails
from lib.selection.nested.prepare.pilot import Pilot
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

Mask = NDArray[np.bool_]

LARGE_MISS = 6.0  # in typical misses
LEAST_RATIO = 2.0
TAIL_ROWS = 20
FALSE_ALARMS = 0.02
FOLDS = 5
# A cell is contradicted only if taking it as typed would add this share to the target's variance.
LEAST_HARM = 0.01
SLIPS = 10.0 ** -np.arange(1, 7)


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
    typical = _typical(misses[0])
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
    wild = suspect & apart
    return WildTargets(wild, _are_slips(y[wild], expected[0][wild], typical))


def contradicted_cells(schema: Schema, cells: Cells, y: Array) -> Mask:
    """The far cells that the target ignores, in columns whose other far cells it follows.

    In such a column a typo looks like one more step of the tail, and the folds would keep it. A
    cell is named only if it lies well past the others, or would fit with its decimal point moved.
    """
    centres, units = centre_and_unit(cells.numbers)
    far = np.abs(cells.numbers - centres) > 0.75 * NEAR * units
    far[:, [quantity.trusted for quantity in schema.quantities]] = False
    tailed, found = np.flatnonzero(far.sum(axis=0) > TAIL_CELLS), np.zeros(far.shape, dtype=bool)
    bulk = np.flatnonzero(~far[:, tailed].any(axis=1))
    if not len(tailed) or 2 * len(bulk) < len(y):
        return found
    encoder = Encoder.learn(schema, cells, _as_typed(schema, cells, tailed))
    features = encoder.apply(cells)
    design = encoder.design(cells[bulk])
    Z, splits = design.apply(features), _splits(bulk, len(y))
    pilot = Pilot.fit(Z, y, splits, robust=True)
    misses = pilot.by_row(splits)
    noticeable = LARGE_MISS / 2 * _typical(misses[bulk])
    for j in tailed:
        effects = pilot.weights[:, j].mean() * Z[:, j]
        telling = np.flatnonzero(far[:, j] & (np.abs(effects) > noticeable))
        shown = 1 + misses[telling] / effects[telling]  # the share of its effect that y shows
        followed, sizes = np.abs(shown - 1) < 0.5, np.abs(effects[telling])
        if len(telling) > TAIL_CELLS and followed.mean() >= 0.7:
            harmful = sizes**2 > LEAST_HARM * len(y) * y.var()
            within_reach = sizes < MOST_GROWTH * sizes[followed].max()  # The folds see the rest.
            slope = pilot.weights[:, j].mean() / design.scale[j]
            mended = misses[telling] + np.outer(1 - SLIPS, slope * features[telling, j])
            slipped = np.abs(mended).min(axis=0) < np.maximum(noticeable, sizes / 20)
            odd = slipped | (sizes > 1.5 * sizes[followed].max())
            found[telling, j] = harmful & within_reach & odd & (np.abs(shown) < 0.25)
    return found


def _designs(schema: Schema, cells: Cells) -> list[Array]:
    """With far cells treated as usual and, in columns that have several, as they are."""
    usual = Encoder.learn(schema, cells, Tails.of(usual_tails(schema, cells.numbers)))
    sizes = usual.numbers.distances(cells.numbers)
    tailed = np.sum(sizes > NEAR, axis=0) >= TAIL_CELLS
    tailed |= np.sum(sizes > 0.75 * NEAR, axis=0) >= max(TAIL_CELLS, len(sizes) / 50)
    tailed |= np.mean(sizes == 0, axis=0) > 0.5
    typed = Encoder.learn(schema, cells, _as_typed(schema, cells, np.flatnonzero(tailed)))
    first, second = (encoder.design(cells).Z for encoder in (usual, typed))
    return [first] if np.array_equal(first, second) else [first, second]


def _as_typed(schema: Schema, cells: Cells, columns: Rows) -> Tails:
    tails = usual_tails(schema, cells.numbers)
    for j in columns:
        tails[j] = Tail(np.inf, codes=tails[j].codes)
    return Tails.of(tails)


def _splits(usable: Rows, n: int) -> list[Split]:
    """Folds that test every row, and train on the `usable` ones."""
    tests = np.array_split(np.random.default_rng(0).permutation(n), FOLDS)
    return [(np.setdiff1d(usable, test), test) for test in tests]


def _misses(designs: list[Array], y: Array, far: Mask) -> tuple[Array, Array]:
    """Held-out residuals, a far row's the smallest of any pilot, and what the other rows predict.

    Some pilots train without the far rows, which could spoil them. Others train with them, in
    case those rows share a cause.
    """
    both = [_splits(usable, len(y)) for usable in (np.flatnonzero(~far), np.arange(len(y)))]
    runs = np.array([Pilot.fit(Z, y, s, robust=True).by_row(s) for Z in designs for s in both])
    best = np.median(np.abs(runs), axis=1).argmin()
    return runs[np.where(far, np.abs(runs).argmin(axis=0), best), np.arange(len(y))], y - runs[0]


def _typical(misses: Array) -> float:
    """The standard deviation, if they are normal."""
    return float(np.quantile(np.abs(misses), 0.68))


def _are_slips(wild: Array, expected: Array, typical: float) -> bool:
    """Whether they are few, or mostly one code, or right but for one factor or a power of ten."""
    if len(wild) < 3 or 2 * len(np.unique(wild)) <= len(wild):
        return True
    factors = np.r_[10.0 ** np.arange(-6, 7), -1, wild @ expected / (wild @ wild)]
    fits = np.abs(np.outer(factors, wild) - expected).min(axis=0) < 3 * typical
    return bool(fits.mean() > 0.75)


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
