"""Let the inner folds decide, column by column, whether far cells are mistakes or a real tail.

Cells that stand apart from their column are gaps, and a tail that thins out gradually is capped.
Any other treatment must predict clearly better. Only training rows are consulted.
"""

import numpy as np
from numpy.typing import NDArray

from lib.selection.folds import Split
from lib.selection.nested.fit.doubts import Doubt, Option, find_doubts
from lib.selection.nested.prepare.distances import REACH
from lib.selection.nested.prepare.encoding import Encoder, Tails, usual_tails
from lib.selection.nested.prepare.pilot import Pilot
from lib.selection.nested.prepare.table import Cells, Schema
from lib.validation import Array

# A change must save this share of the held-out loss, and as much as this many rows' average loss.
LEAST_SAVING, LEAST_ROWS_SAVED = 0.01, 8
STEADY = 2.0  # standard errors


def choose_tails(
    schema: Schema, cells: Cells, y: Array, splits: list[Split], two_class: bool
) -> Tails:
    """The treatment of every quantity, from these training rows and their inner `splits`."""
    tails = usual_tails(schema, cells.numbers)
    encoder = Encoder.learn(schema, cells, Tails.of(tails))
    doubts = find_doubts(schema, encoder.numbers, tails, cells.numbers, y)
    if not doubts:
        return encoder.numbers.tails
    search = _Search(encoder.design(cells).Z, y, splits, two_class, doubts)
    # Columns with related tails may have to change together, so start from both ends.
    chosen, loss = search.improve([doubt.usual for doubt in doubts])
    other, other_loss = search.improve([doubt.alternatives[-1] for doubt in doubts])
    if other_loss < loss * (1 - search.margin):
        chosen = other
    for doubt, option in zip(doubts, chosen, strict=True):
        tails[doubt.place] = option.tail
    return Tails.of(tails)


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
            trusting = option.tail.limit > REACH
            if (
                self._may_trust(own, usual, no_tail, far)
                if trusting
                else self._may_blank(own, usual)
            ):
                losses[option] = own.mean()
        close = [o for o in losses if losses[o] <= min(losses.values()) * (1 + self.margin)]
        best = close[-1] if close else doubt.usual
        after = self._refit(without, best)
        return float(self._losses(after).mean()), best, after

    def _may_trust(self, own: Array, usual: Array, no_tail: Array, far: NDArray[np.bool_]) -> bool:
        """If the far rows gain. The near part of a tail speaks for the part not yet seen."""
        saving = max((other - own)[far].sum() for other in (usual, no_tail))
        harmless = own.sum() <= usual.sum() * (1 + self.margin / 2)
        return bool(harmless and saving > self.margin * usual.sum())

    def _may_blank(self, own: Array, usual: Array) -> bool:
        """One row can show that a tail is real, but not that the rest of a tail is false."""
        savings = np.sort(usual - own)[:-1]
        return bool(
            savings.sum() > max(self.margin * usual.sum(), STEADY * np.linalg.norm(savings))
        )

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
