"""The columns whose far cells are in doubt, and the ways in which each could be treated."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lib.selection.nested.prepare.distances import (
    MOST_GROWTH,
    NEAR,
    OUTER,
    REACH,
    quantiles,
    tail_start,
    tail_weight,
)
from lib.selection.nested.prepare.encoding import NumberEncoder, Tail, Tails
from lib.selection.nested.prepare.table import Schema
from lib.validation import Array

# A kept tail may run on past its farthest cell, as far as one such sample in e^this would.
ALLOWANCE = 6.0
CELLS_FOR_TAIL_WEIGHT = 20
# Fewer capped cells than this cannot sway a large table, so any gain from blanking them is luck.
FEW_CELLS = 5
# In a normal column half of the cells lie within 0.6 units; within this, the unit is stretched.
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


def find_doubts(
    schema: Schema, usual: NumberEncoder, tails: list[Tail], numbers: Array, y: Array
) -> list[Doubt]:
    """Among these training rows, whose `tails` are as usual."""
    places = _doubtful(schema, usual, numbers, y)
    return [_doubt(place, numbers[:, [place]], tails[place]) for place in places]


def _doubtful(schema: Schema, usual: NumberEncoder, numbers: Array, y: Array) -> list[int]:
    """The columns with a tail or a code; of many, those that go most with the target."""
    distances = usual.distances(numbers)
    far = (distances > tail_start(distances)) | usual.tails.coded(numbers)
    settled = np.array([q.trusted or q.trend for q in schema.quantities], dtype=bool)
    places = np.flatnonzero((far.any(axis=0) | _is_split(distances)) & ~settled)
    versions = np.where(np.isnan(numbers), usual.medians, numbers), usual.apply(numbers)
    strength = sum(np.abs((y - y.mean()) @ _standard(cells[:, places])) for cells in versions)
    return np.sort(places[np.argsort(-strength, kind="stable")[:MOST_COLUMNS]]).tolist()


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
    if far[0] > (start := float(tail_start(far))):
        tails += [replace(usual, limit=limit, cap=np.inf) for limit in _limits(far)]
    if np.isin(column, usual.codes).any():
        tails.append(Tail(_limits(descending(Tail(np.inf)))[-1]))
    no_tail = replace(usual, limit=start * OUTER / NEAR)
    near = NumberEncoder.learn(column, Tails.of([usual])).distances(column) <= no_tail.limit
    rows = ~(near | np.isnan(column))[:, 0]
    return Doubt(place, rows, option(usual), option(no_tail), list(map(option, tails or [usual])))


def _limits(far: Array) -> list[float]:
    """Where a tail with these descending distances may end: at a gap, or past them all."""
    gaps = np.flatnonzero((far[:-1] > REACH) & (far[:-1] > 2 * far[1:]) & (far[1:] > NEAR))
    limits = []
    for first in (*(gaps[::-1][:3] + 1), 0):
        growth = np.exp(ALLOWANCE * tail_weight(far[first:], CELLS_FOR_TAIL_WEIGHT))
        # A short tail says little about its weight, so it is not trusted to go far.
        growth = np.clip(growth, 2, min(2 * NEAR * far[first] / tail_start(far), MOST_GROWTH))
        before_next = np.sqrt(far[first] * far[first - 1]) if first else np.inf
        limits.append(float(max(min(far[first] * growth, before_next), REACH)))
    return limits


def _standard(features: Array) -> Array:
    spread = features.std(axis=0)
    return (features - features.mean(axis=0)) / np.where(spread > 0, spread, 1.0)
