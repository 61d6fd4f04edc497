"""Forward selection: the greedy stand-in for the best subset."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from lib.linear._solvers.gram_schmidt import GramSchmidt
from lib.linear._solvers.squares import Squares, compress
from lib.linear.results import Fit
from lib.linear.scaling import Regression, regression
from lib.validation import as_count


@dataclass(frozen=True, eq=False)
class SubsetFit(Fit):
    """A least-squares `Fit` on the columns numbered in `features`; the other weights are zero."""

    features: tuple[int, ...] = field(kw_only=True)


def forward_selection(X: Any, y: Any, k: int, *, standardize: bool = True) -> SubsetFit:
    """Add k features one by one, each time the one that lowers the squared error most.

    `features` lists them in order of entry, and is shorter than k if the rank of X is.
    The choice does not depend on the units of X, so `standardize` does not change it.
    """
    problem = regression(X, y, standardize)
    k = as_subset_size(k, problem)
    loss = compress(problem)
    return refit(problem, loss, greedy_order(loss, k))


def greedy_order(loss: Squares, k: int) -> list[int]:
    """Up to k independent columns, in the order that forward selection takes them."""
    steps = GramSchmidt(loss.A, loss.round_off * loss.lengths, min(k, len(loss.A)))
    residual = loss.b
    while steps.can_continue():
        usable = np.flatnonzero(steps.lengths)
        gains = np.abs(residual @ steps.rest)[usable] / steps.lengths[usable]
        first_of_best = np.argmax(gains >= gains.max() * (1 - 1e-12))
        direction = steps.take(int(usable[first_of_best]))
        residual = residual - direction * (direction @ residual)
    return steps.taken


def refit(problem: Regression, loss: Squares, chosen: list[int]) -> SubsetFit:
    """Least squares on the chosen columns, which must be independent."""
    weights = np.zeros(loss.A.shape[1])
    if chosen:
        Q, R = np.linalg.qr(loss.A[:, chosen])
        weights[chosen] = solve_triangular(R, loss.b @ Q)
    coef, intercept = problem.features.restore(weights, problem.target_mean)
    return SubsetFit(coef, float(intercept), 0.0, problem.features.columns, features=tuple(chosen))


def as_subset_size(k: Any, problem: Regression) -> int:
    """A whole number from 0 to the number of columns."""
    size, p = as_count(k, "k", least=0), problem.features.Z.shape[1]
    if size > p:
        raise ValueError(f"k is {size}, but X has only {p} columns")
    return size
