"""Let the inner folds decide, column by column, whether far cells are mistakes or a real tail.

Cells that stand apart from their column are gaps, and a tail that thins out gradually is capped.
Any other treatment must predict clearly better. Only training rows are consulted.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lib.selection.folds import Split
from lib.selection.nested.prepare.distances import MOST_GROWTH, NEAR, REACH, quantiles, tail_weight
from lib.selection.nested.prepare.encoding import Encoder, NumberEncoder, Tail, Tails, usual_tails
from lib.selection.nested.prepare.pilot import Pilot
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

# A change must save this share of the held-out loss, and as much as this many rows' average loss.
LEAST_SAVING, LEAST_ROWS_SAVED = 0.01, 8
STEADY = 2.0  # standard errors
# A kept tail may run on past its farthest cell, as far as one such sample in e^this would.
ALLOWANCE = 6.0
# Fewer capped cells than this cannot sway a large table, so any gain from blanking them is luck.
FEW_CELLS = 5
TAIL_CELLS = 20
SPARSE_NEAR = 1.6
SPLIT = 0.1
MOST_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class Option:
    """One way to treat a column, and the standardized feature that results."""

    tail: Tail
    feature: Array


@dataclass(frozen=True, eq=False)
class Doubt:
    """A column with a tail or a code, which lie in the rows that are `far`.

    The `alternatives` run from the one that changes most cells to the one that changes none.
    `no_tail` is the column without even the near part of its tail.
    """

    place: int
    far: NDArray[np.bool_]
    usual: Option
    no_tail: Option
    alternatives: list[Option]


def choose_tails(
    schema: Schema, cells: Cells, y: Array, splits: list[Split], two_class: bool
) -> Tails:
    """The treatment of every quantity, from these training rows and their inner `splits`."""
    tails = usual_tails(schema, cells.numbers)
    encoder = Encoder.learn(schema, cells, Tails.of(tails))
    places = _doubtful(schema, encoder.numbers, cells.numbers, y)
    if not places:
        return encoder.numbers.tails
    doubts = [_doubt(place, cells.numbers[:, [place]], tails[place]) for place in places]
    search = _Search(encoder.design(cells).Z, y, splits, two_class, doubts)
    # Columns with related tails may have to change together, so start from both ends.
    chosen, loss = search.improve([doubt.usual for doubt in doubts])
    other, other_loss = search.improve([doubt.alternatives[-1] for doubt in doubts])
    if other_loss < loss * (1 - search.margin):
        chosen = other
    for place, option in zip(places, chosen, strict=True):
        tails[place] = option.tail
    return Tails.of(tails)


def _doubtful(schema: Schema, usual: NumberEncoder, numbers: Array, y: Array) -> list[int]:
    """The columns with a tail or a code; of many, those that go most with the target."""
    distances = usual.distances(numbers)
    far = (distances > _tail_start(distances)) | usual.tails.coded(numbers)
    far[0] |= _is_split(distances)
    settled = np.array([q.trusted or q.trend for q in schema.quantities], dtype=bool)
    places = np.flatnonzero(far.any(axis=0) & ~settled)
    versions = np.where(np.isnan(numbers), usual.medians, numbers), usual.apply(numbers)
    strength = sum(np.abs((y - y.mean()) @ _standard(cells[:, places])) for cells in versions)
    return np.sort(places[np.argsort(-strength, kind="stable")[:MOST_COLUMNS]]).tolist()


def _tail_start(distances: Array) -> Array:
    """In a column that is mostly one value, the few other cells show less of their tail."""
    sparse = 2 * np.sum(distances == 0, axis=0) > np.sum(distances >= 0, axis=0)
    return np.where(sparse, SPARSE_NEAR, NEAR)


def _is_split(distances: Array) -> NDArray[np.bool_]:
    """Whether so many cells are far off, as in other units, that they have stretched the unit."""
    middle = quantiles(distances, 0.5)
    return (middle > 0) & (middle < SPLIT)


def _doubt(place: int, column: Array, usual: Tail) -> Doubt:
    def option(tail: Tail) -> Option:
        encoder = NumberEncoder.learn(column, Tails.of([tail]))
        return Option(tail, _standard(encoder.apply(column))[:, 0])

    def descending(tail: Tail) -> Array:
        distances = NumberEncoder.learn(column, Tails.of([tail])).distances(column)
        return np.sort(np.append(distances[~np.isnan(distances)], 0.0))[::-1]

    far, tails = descending(usual), []
    if _is_split(far[:, np.newaxis])[0]:
        inner = np.argmax(far[: len(far) // 2 - 1] / far[1 : len(far) // 2])
        tails.append(replace(usual, limit=float(np.sqrt(far[inner] * far[inner + 1]))))
        tails.append(usual)
    if np.sum(far > REACH) >= min(FEW_CELLS, len(far) / 100):
        tails.append(replace(usual, limit=REACH))
    if far[0] > REACH:
        tails += [replace(usual, limit=limit) for limit in _limits(far)]
    if far[0] > (start := float(_tail_start(far))):
        tails += [replace(usual, limit=limit, cap=np.inf) for limit in _limits(far)]
    if np.isin(column, usual.codes).any():
        tails.append(Tail(_limits(descending(Tail(np.inf)))[-1]))
    no_tail = replace(usual, limit=0.75 * start)
    near = NumberEncoder.learn(column, Tails.of([usual])).distances(column) <= no_tail.limit
    rows = ~(near | np.isnan(column))[:, 0]
    return Doubt(place, rows, option(usual), option(no_tail), list(map(option, tails or [usual])))


def _limits(far: Array) -> list[float]:
    """Where a tail with these descending distances may end: at a gap, or past them all."""
    gaps = np.flatnonzero((far[:-1] > REACH) & (far[:-1] > 2 * far[1:]) & (far[1:] > NEAR))
    limits = []
    for first in (*(gaps[::-1][:3] + 1), 0):
        growth = np.clip(np.exp(ALLOWANCE * tail_weight(far[first:], TAIL_CELLS)), 2, MOST_GROWTH)
        before_next = np.sqrt(far[first] * far[first - 1]) if first else np.inf
        limits.append(float(max(min(far[first] * growth, before_next), REACH)))
    return limits


def _standard(features: Array) -> Array:
    spread = features.std(axis=0)
    return (features - features.mean(axis=0)) / np.where(spread > 0, spread, 1.0)


class _Search:
    """Changes one column at a time, holding a pilot's other weights still."""

    def __init__(
        self, Z: Array, y: Array, splits: list[Split], two_class: bool, doubts: list[Doubt]
    ) -> None:
        self.Z, self.y, self.splits, self.two_class, self.doubts = Z, y, splits, two_class, doubts
        self.training = np.array([np.isin(np.arange(len(y)), train) for train, _ in splits])
        self.testing = np.array([np.isin(np.arange(len(y)), test) for _, test in splits])
        self.pilots: dict[bytes, Pilot] = {}
        self.margin = min(max(LEAST_SAVING, LEAST_ROWS_SAVED / self.testing.sum()), 0.5)

    def improve(self, start: list[Option]) -> tuple[list[Option], float]:
        """The options after one pass over the columns, and their held-out loss."""
        options, pilot = list(start), self._pilot(start)
        residuals = pilot.residuals
        # The worst column first: one typo's loss would drown the differences in all the others.
        urgency = [
            self._best(d, o, pilot, residuals)[0] for d, o in zip(self.doubts, options, strict=True)
        ]
        for i in np.argsort(urgency, kind="stable"):
            _, option, after = self._best(self.doubts[i], options[i], pilot, residuals)
            if option is not options[i]:
                options[i], residuals = option, after
        return options, float(self._losses(self._pilot(options).residuals).mean())

    def _pilot(self, options: list[Option]) -> Pilot:
        features = np.column_stack([option.feature for option in options])
        if (key := features.tobytes()) not in self.pilots:
            self.Z[:, [doubt.place for doubt in self.doubts]] = features
            self.pilots[key] = Pilot.fit(self.Z, self.y, self.splits)
        return self.pilots[key]

    def _best(
        self, doubt: Doubt, now: Option, pilot: Pilot, residuals: Array
    ) -> tuple[float, Option, Array]:
        without = residuals + np.outer(pilot.weights[:, doubt.place], now.feature)
        usual, no_tail = (
            self._losses(self._refit(without, o)) for o in (doubt.usual, doubt.no_tail)
        )
        far, losses = np.broadcast_to(doubt.far, self.testing.shape)[self.testing], {}
        for option in doubt.alternatives:
            own = self._losses(self._refit(without, option))
            if option.tail.limit > REACH:
                # The near part of a tail also speaks for the part that is yet to be seen.
                saving = max((other - own)[far].sum() for other in (usual, no_tail))
                better = (
                    own.sum() <= usual.sum() * (1 + self.margin / 2)
                    and saving > self.margin * usual.sum()
                )
            else:
                # One row can show that a tail is real, but not that the rest of a tail is false.
                savings = np.sort(usual - own)[:-1]
                better = savings.sum() > max(
                    self.margin * usual.sum(), STEADY * np.linalg.norm(savings)
                )
            if better:
                losses[option] = own.mean()
        close = [o for o in losses if losses[o] <= min(losses.values()) * (1 + self.margin)]
        best = close[-1] if close else doubt.usual
        after = self._refit(without, best)
        return float(self._losses(after).mean()), best, after

    def _refit(self, residuals: Array, option: Option) -> Array:
        """What is left once each split has fitted a line in the feature to its training rows."""
        shares = self.training / self.training.sum(axis=1, keepdims=True)
        x = option.feature - (shares @ option.feature)[:, np.newaxis]
        residuals = residuals - np.sum(shares * residuals, axis=1, keepdims=True)
        slopes = np.sum(shares * x * residuals, axis=1) / (np.sum(shares * x * x, axis=1) + 1e-14)
        return residuals - slopes[:, np.newaxis] * x

    def _losses(self, residuals: Array) -> Array:
        if self.two_class:  # A probability levels off at 0 and 1, where a line runs on.
            residuals = np.clip(residuals, self.y - 1, self.y)
        return residuals[self.testing] ** 2
