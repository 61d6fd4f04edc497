"""Let the inner folds decide, column by column, whether far cells are mistakes or a real tail.

They are gaps unless the target says otherwise. If it follows them all the way, they are kept. If it
levels off, they are capped. Only training rows are consulted.
"""

from dataclasses import dataclass, replace

import numpy as np

from lib.selection.folds import Split
from lib.selection.nested.prepare.distances import REACH, tail_weight
from lib.selection.nested.prepare.encoding import Encoder, NumberEncoder, Tail, Tails, usual_tails
from lib.selection.nested.prepare.pilot import Pilot
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

# In units from the median. A column with cells beyond NEAR has a tail.
NEAR, CAP = 4.0, 4.0
# A change must save this share of the held-out loss, and as much as this many rows' average loss.
LEAST_SAVING, LEAST_ROWS_SAVED = 0.01, 8
# A kept tail may run on past its farthest cell, as far as one such sample in e^this would.
ALLOWANCE = 3.5
MOST_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class Option:
    """One way to treat a column, and the feature that results."""

    tail: Tail
    feature: Array


@dataclass(frozen=True, eq=False)
class Doubt:
    """A column with far cells. An alternative must do clearly better than the `reference`."""

    place: int
    usual: Option
    reference: Option
    alternatives: list[Option]


def choose_tails(
    schema: Schema, cells: Cells, y: Array, splits: list[Split], two_class: bool
) -> Tails:
    """The treatment of every quantity, from these training rows and their inner `splits`."""
    tails = usual_tails(schema)
    encoder = Encoder.learn(schema, cells, Tails.of(tails))
    places = _doubtful(encoder.numbers, cells.numbers, y)
    if not places:
        return encoder.numbers.tails
    doubts = [_doubt(place, cells.numbers[:, place], tails[place]) for place in places]
    search = _Search(encoder.design(cells).Z, y, splits, two_class, doubts)
    # Columns with related tails may have to change together, so start from both ends.
    chosen, loss = search.improve([doubt.usual for doubt in doubts])
    other, other_loss = search.improve([doubt.alternatives[-1] for doubt in doubts])
    for doubt, option in zip(
        doubts, other if other_loss < loss * (1 - search.margin) else chosen, strict=True
    ):
        tails[doubt.place] = option.tail
    return Tails.of(tails)


def _doubtful(usual: NumberEncoder, numbers: Array, y: Array) -> list[int]:
    """The columns with a tail or a code; of many, those that go most with the target as typed."""
    far = (usual.distances(numbers) > NEAR) | usual.tails.coded(numbers)
    places = np.flatnonzero(far.any(axis=0) & (usual.tails.limits == REACH))
    typed = np.where(np.isnan(numbers), usual.medians, numbers)[:, places]
    strength = np.abs((y - y.mean()) @ _standard(typed))
    return np.sort(places[np.argsort(-strength, kind="stable")[:MOST_COLUMNS]]).tolist()


def _doubt(place: int, column: Array, usual: Tail) -> Doubt:
    def option(tail: Tail) -> Option:
        encoder = NumberEncoder.learn(column[:, np.newaxis], Tails.of([tail]))
        return Option(tail, _standard(encoder.apply(column[:, np.newaxis]))[:, 0])

    def sizes(tail: Tail) -> Array:
        encoder = NumberEncoder.learn(column[:, np.newaxis], Tails.of([tail]))
        return np.sort(np.nan_to_num(encoder.distances(column[:, np.newaxis])[:, 0]))[::-1]

    far, tails = sizes(usual), []
    if far[0] > NEAR:
        limits = _limits(far)
        tails += [replace(usual, limit=limit, cap=CAP) for limit in limits if far[0] > REACH]
        tails += [replace(usual, limit=limit) for limit in limits]
    if coded := np.isin(column, usual.codes).any():
        tails.append(Tail(_limits(sizes(Tail(np.inf)))[-1]))
    # With no wild cell to judge by, the nearer part of the tail speaks for the part yet unseen.
    reference = usual if coded or far[0] > REACH else replace(usual, limit=NEAR - 1)
    return Doubt(place, option(usual), option(reference), [option(tail) for tail in tails])


def _limits(far: Array) -> list[float]:
    """Where a tail with these descending distances may end: at a gap, or past them all."""
    gaps = np.flatnonzero((far[:-1] > REACH) & (far[:-1] > 2 * far[1:]) & (far[1:] > NEAR))
    limits = []
    for first in (*(gaps[::-1][:3] + 1), 0):
        growth = np.clip(np.exp(ALLOWANCE * tail_weight(far[first:], 10)), 2, 100)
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
        if any(
            not np.array_equal(a.feature, b.feature) for a, b in zip(options, start, strict=True)
        ):
            pilot = self._pilot(options)
        return options, self._loss(pilot.residuals)

    def _pilot(self, options: list[Option]) -> Pilot:
        for doubt, option in zip(self.doubts, options, strict=True):
            self.Z[:, doubt.place] = option.feature
        return Pilot.fit(self.Z, self.y, self.splits)

    def _best(
        self, doubt: Doubt, now: Option, pilot: Pilot, residuals: Array
    ) -> tuple[float, Option, Array]:
        without = residuals + np.outer(pilot.weights[:, doubt.place], now.feature)
        needed = self._loss(self._refit(without, doubt.reference)) * (1 - self.margin)
        losses = [self._loss(self._refit(without, option)) for option in doubt.alternatives]
        # Among near ties take the last, which changes the fewest cells.
        good = [
            o
            for o, loss in zip(doubt.alternatives, losses, strict=True)
            if loss < min(needed, min(losses) * (1 + self.margin))
        ]
        best = good[-1] if good else doubt.usual
        after = self._refit(without, best)
        return self._loss(after), best, after

    def _refit(self, residuals: Array, option: Option) -> Array:
        """What is left once each split has fitted a line in the feature to its training rows."""
        shares = self.training / self.training.sum(axis=1, keepdims=True)
        x = option.feature - (shares @ option.feature)[:, np.newaxis]
        residuals = residuals - np.sum(shares * residuals, axis=1, keepdims=True)
        slopes = np.sum(shares * x * residuals, axis=1) / (np.sum(shares * x * x, axis=1) + 1e-14)
        return residuals - slopes[:, np.newaxis] * x

    def _loss(self, residuals: Array) -> float:
        if self.two_class:  # A probability levels off at 0 and 1, where a line runs on.
            residuals = np.clip(residuals, self.y - 1, self.y)
        return float(np.mean(residuals[self.testing] ** 2))
