"""Best-subset selection, the L0 constraint, by an exact branch-and-bound search."""

from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import qr

from lib.linear._solvers.squares import compress
from lib.linear.forward_selection import SubsetFit, as_subset_size, greedy_order, refit
from lib.linear.scaling import regression
from lib.validation import Array

MAX_WORK = 150_000_000
BATCH_FLOATS = 500_000


class Nodes(NamedTuple):
    """Partial subsets that have decided on the same leading columns, one per last-axis entry.

    `R` is the triangular factor of the undecided columns and y, with the chosen ones projected
    out. `chosen` flags the decided columns, and `needed` counts those still to choose.
    """

    R: Array
    chosen: NDArray[np.bool_]
    needed: NDArray[np.intp]

    def only(self, which: NDArray[np.bool_]) -> "Nodes":
        return Nodes(self.R.compress(which, axis=-1), self.chosen[:, which], self.needed[which])


def best_subset(X: Any, y: Any, k: int, *, standardize: bool = True) -> SubsetFit:
    """The least-squares fit with the smallest error among those that use at most k features.

    The search is exact, and takes seconds at worst. It is refused when p times the number of
    subsets passes 150 million, which allows every k up to p = 25, k = 5 up to 52 and k = 3 up to
    173. The choice does not depend on the units of X, so `standardize` does not change it.
    """
    problem = regression(X, y, standardize)
    k, p = as_subset_size(k, problem), problem.features.Z.shape[1]
    if 1 < k < p and p * comb(p, k) > MAX_WORK:
        raise ValueError(
            f"choosing k={k} of {p} columns is past the limit of {MAX_WORK // p:,} subsets "
            "for that many columns; use forward_selection or lasso, or fewer columns"
        )
    loss = compress(problem)
    order = greedy_order(loss, k if k <= 1 else p)
    if k <= 1 or len(order) <= k:
        return refit(problem, loss, sorted(order))
    # Strong columns go first: leaving one out then ends a branch early.
    order += [j for j in range(p) if j not in order and loss.lengths[j] > 0]
    table = np.column_stack([loss.A[:, order] / loss.lengths[order], loss.b])
    places = _search(qr(table, mode="raw")[1], k, 10 * loss.round_off.max())
    return refit(problem, loss, sorted(order[place] for place in places))


def _search(R: Array, k: int, noise: float) -> list[int]:
    """The best k columns of R for its last; a column no longer than `noise` is dependent."""
    best, best_error = list(range(k)), np.sum(R[k:, -1] ** 2)
    stack = [Nodes(R[:, :, None], np.zeros((0, 1), dtype=bool), np.array([k]))]
    while stack:
        nodes = stack.pop()
        last = nodes.only(nodes.needed == 1)
        if last.needed.size:
            errors = _errors_with_one_more(last.R, noise)
            column, node = np.unravel_index(errors.argmin(), errors.shape)
            if errors[column, node] < best_error * (1 - 1e-12):
                best_error = errors[column, node]
                best = [*last.chosen[:, node].nonzero()[0], len(last.chosen) + int(column)]
        # No subset below a node beats the fit on all of its undecided columns.
        undecided = nodes.R.shape[1] - 1
        bound = np.sum(nodes.R[undecided:, -1] ** 2, axis=0)
        nodes = nodes.only((nodes.needed > 1) & (bound < best_error * (1 - 1e-12)))
        if nodes.needed.size:
            children = _branch(nodes, noise)
            count = children.needed.size
            if children.R.size > BATCH_FLOATS and count > 1:
                front = np.arange(count) < count // 2
                stack += [children.only(~front), children.only(front)]
            else:
                stack.append(children)
    return best


def _branch(nodes: Nodes, noise: float) -> Nodes:
    """Take the next column where it adds a direction, and skip it where enough others remain."""
    take = nodes.only(np.abs(nodes.R[0, 0]) > noise)
    skip = nodes.only(nodes.needed < nodes.R.shape[1] - 1)
    rows, columns, taken = len(nodes.R), nodes.R.shape[1] - 1, take.needed.size
    R = np.zeros((min(rows, columns), columns, taken + skip.needed.size))
    R[: rows - 1, :, :taken] = take.R[1:, 1:]
    R[:, :, taken:] = _triangular(skip.R[:, 1:])[: len(R)]
    chosen = np.vstack([np.hstack([take.chosen, skip.chosen]), np.arange(R.shape[2]) < taken])
    return Nodes(R, chosen, np.concatenate([take.needed - 1, skip.needed]))


def _triangular(R: Array) -> Array:
    """Rotate away, in place, the entries just under the diagonal."""
    for i in range(len(R) - 1):
        upper, lower = R[i, i:], R[i + 1, i:]
        length = np.sqrt(upper[0] ** 2 + lower[0] ** 2)
        empty = length == 0
        cos, sin = (upper[0] + empty) / (length + empty), lower[0] / (length + empty)
        upper[:], lower[:] = cos * upper + sin * lower, cos * lower - sin * upper
    return R


def _errors_with_one_more(R: Array, noise: float) -> Array:
    columns, y = R[:, :-1], R[:, -1:]
    squares = np.sum(columns**2, axis=0)
    slopes = np.sum(columns * y, axis=0) / np.maximum(squares, noise**2)
    return np.where(squares > noise**2, np.sum((y - slopes * columns) ** 2, axis=0), np.inf)
