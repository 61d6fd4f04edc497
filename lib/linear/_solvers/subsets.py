"""What the two searches for a subset share: the greedy order, and the fit on a chosen few."""

import numpy as np
from scipy.linalg import solve_triangular

from lib.linear._solvers.gram_schmidt import GramSchmidt
from lib.linear._solvers.squares import Squares
from lib.linear.results import SubsetFit
from lib.linear.scaling import Regression
from lib.validation import as_count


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


def as_subset_size(k: int, problem: Regression) -> int:
    """A whole number from 0 to the number of columns."""
    size, p = as_count(k, "k", least=0), problem.features.Z.shape[1]
    if size > p:
        raise ValueError(f"k is {size}, but X has only {p} columns")
    return size
