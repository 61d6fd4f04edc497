"""The exact search for the k columns that fit best, over many partial subsets at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import qr

from lib.linear._solvers.squares import Squares
from lib.validation import Array

BATCH_FLOATS = 500_000


class Nodes(NamedTuple):
    """Partial subsets that have decided on the same leading columns, one per last-axis entry.

    `R` is the triangular factor of the undecided columns and y, with the chosen ones projected
    out. `chosen` flags the decided columns, and `needed` counts those still to choose. An
    undecided column no longer than its `noise` is dependent: that is its own round-off, and what
    it inherits from the chosen columns that explain it.
    """

    R: Array
    noise: Array
    chosen: NDArray[np.bool_]
    needed: NDArray[np.intp]

    def only(self, which: NDArray[np.bool_]) -> "Nodes":
        return Nodes(*(part.compress(which, axis=-1) for part in self))


def best_columns(loss: Squares, order: list[int], k: int) -> list[int]:
    """The best k of the columns in `order`, whose first k must be independent."""
    table = np.column_stack([loss.A[:, order] / loss.lengths[order], loss.b])
    places = _search(qr(table, mode="raw")[1], k, loss.round_off[order])
    return [order[place] for place in places]


def _search(R: Array, k: int, round_off: Array) -> list[int]:
    """The best k columns of R for its last."""
    best, best_error = list(range(k)), np.sum(R[k:, -1] ** 2)
    stack = [Nodes(R[:, :, None], round_off[:, None], np.zeros((0, 1), dtype=bool), np.array([k]))]
    while stack:
        nodes = stack.pop()
        last = nodes.only(nodes.needed == 1)
        if last.needed.size:
            errors = _errors_with_one_more(last.R, last.noise)
            column, node = np.unravel_index(errors.argmin(), errors.shape)
            if errors[column, node] < best_error * (1 - 1e-12):
                best_error = errors[column, node]
                best = [*last.chosen[:, node].nonzero()[0], len(last.chosen) + int(column)]
        # No subset below a node beats the fit on all of its undecided columns.
        undecided = nodes.R.shape[1] - 1
        bound = np.sum(nodes.R[undecided:, -1] ** 2, axis=0)
        nodes = nodes.only((nodes.needed > 1) & (bound < best_error * (1 - 1e-12)))
        if nodes.needed.size:
            children = _branch(nodes)
            count = children.needed.size
            if children.R.size > BATCH_FLOATS and count > 1:
                front = np.arange(count) < count // 2
                stack += [children.only(~front), children.only(front)]
            else:
                stack.append(children)
    return best


def _branch(nodes: Nodes) -> Nodes:
    """Take the next column where it adds a direction, and skip it where enough others remain."""
    take = nodes.only(np.abs(nodes.R[0, 0]) > nodes.noise[0])
    skip = nodes.only(nodes.needed < nodes.R.shape[1] - 1)
    rows, columns, taken = len(nodes.R), nodes.R.shape[1] - 1, take.needed.size
    R = np.zeros((min(rows, columns), columns, taken + skip.needed.size))
    R[: rows - 1, :, :taken] = take.R[1:, 1:]
    R[:, :, taken:] = _triangular(skip.R[:, 1:])[: len(R)]
    chosen = np.vstack([np.hstack([take.chosen, skip.chosen]), np.arange(R.shape[2]) < taken])
    inherited = take.R[0, 1:-1] * (take.noise[0] / take.R[0, 0])
    noise = np.hstack([np.sqrt(take.noise[1:] ** 2 + inherited**2), skip.noise[1:]])
    return Nodes(R, noise, chosen, np.concatenate([take.needed - 1, skip.needed]))


def _triangular(R: Array) -> Array:
    """Rotate away, in place, the entries just under the diagonal."""
    for i in range(len(R) - 1):
        upper, lower = R[i, i:], R[i + 1, i:]
        length = np.sqrt(upper[0] ** 2 + lower[0] ** 2)
        empty = length == 0
        cos, sin = (upper[0] + empty) / (length + empty), lower[0] / (length + empty)
        upper[:], lower[:] = cos * upper + sin * lower, cos * lower - sin * upper
    return R


def _errors_with_one_more(R: Array, noise: Array) -> Array:
    columns, y = R[:, :-1], R[:, -1:]
    squares = np.sum(columns**2, axis=0)
    slopes = np.sum(columns * y, axis=0) / np.maximum(squares, noise**2)
    return np.where(squares > noise**2, np.sum((y - slopes * columns) ** 2, axis=0), np.inf)
