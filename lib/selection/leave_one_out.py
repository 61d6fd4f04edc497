"""Ridge's leave-one-out and generalized cross-validation errors, from a single SVD."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.linear import Decomposition, decompose
from lib.linear.scaling import regression
from lib.validation import EPSILON, Array, as_lams

# Rows are scored in blocks that fit in the processor's cache.
BLOCK = 512


def ridge_leave_one_out(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, standardize: bool = True
) -> Array:
    """The mean of ((y_i − ŷ_i) / (1 − S_ii))² for each λ, where S is the smoother matrix.

    This is exactly the error of n refits that each omit a row and keep nλ and the scaling of the
    features as they are on all rows. To learn the scaling again in each refit, use
    `cross_validate` with `folds=n`.

    At λ = 0 a row of leverage S_ii = 1 makes the formula 0/0, as every row does when p ≥ n − 1.
    It then gets the limit as λ → 0, which is the error of the minimum-norm refit.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    lams : shape (m,)
        Values of λ, each zero or more, in any order.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Array
        The estimated mean squared error at each λ, shape (m,).

    Raises
    ------
    ValueError
        When X has only one row.

    Examples
    --------
    >>> from lib import selection
    >>> X, y = [[0], [1], [2], [3]], [0, 2, 1, 3]
    >>> selection.ridge_leave_one_out(X, y, [0, 1e9]).round(3)  # A line, and the mean.
    array([1.327, 2.222])
    """
    parts, target, lams = _prepare(X, y, lams, standardize)
    U, components = parts.U, parts.U.T @ target
    residuals, slack = _least_squares_remainder(parts, target - U @ components)
    # The penalty withholds a share λ/(h + λ) of each component. Adding that to what least
    # squares leaves, instead of subtracting S_ii from 1, keeps every digit when λ is tiny.
    withheld = lams / (parts.curvature[:, None] + lams)

    def summed_squares(rows: NDArray[np.intp], shares: Array) -> Array:
        axes = U[rows]
        errors = axes @ (components[:, None] * shares)
        errors += residuals[rows, None]
        divisors = np.square(axes) @ shares
        divisors += slack[rows, None]
        errors /= divisors
        return np.einsum("ij,ij->j", errors, errors)

    total = np.zeros(len(lams))
    free, pinned = np.flatnonzero(slack > 0), np.flatnonzero(slack == 0)
    for start in range(0, len(free), BLOCK):
        total += summed_squares(free[start : start + BLOCK], withheld)
    if len(pinned):
        total += summed_squares(pinned, _relative_shares(parts, lams))
    return total / len(target)


def ridge_gcv(X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, standardize: bool = True) -> Array:
    """Generalized cross-validation for each λ: mean((y − ŷ)²) / (1 − trace(S)/n)².

    It is leave-one-out with every leverage replaced by their mean. The trace counts the intercept.
    Where λ = 0 fits every row exactly, the result is the limit as λ → 0.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    lams : shape (m,)
        Values of λ, each zero or more, in any order.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Array
        The estimated mean squared error at each λ, shape (m,).

    Raises
    ------
    ValueError
        When X has only one row.

    Examples
    --------
    >>> from lib import selection
    >>> X, y = [[0], [1], [2], [3]], [0, 2, 1, 3]
    >>> selection.ridge_gcv(X, y, [0, 1e9]).round(3)  # A line, and the mean.
    array([1.8  , 2.222])
    """
    parts, target, lams = _prepare(X, y, lams, standardize)
    n, rank = parts.U.shape
    components = parts.U.T @ target
    if rank == n - 1:
        withheld, unexplained = _relative_shares(parts, lams), 0.0
    else:
        withheld = lams / (parts.curvature[:, None] + lams)
        unexplained = np.sum((target - parts.U @ components) ** 2)
    squared_residuals = unexplained + components**2 @ withheld**2
    return n * squared_residuals / (n - 1 - rank + withheld.sum(axis=0)) ** 2


def _prepare(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, standardize: bool
) -> tuple[Decomposition, Array, Array]:
    problem, lams = regression(X, y, standardize), as_lams(lams)
    if len(problem.target) < 2:
        raise ValueError("X has one row; leaving one out needs at least two")
    return decompose(problem.features), problem.target, lams


def _relative_shares(parts: Decomposition, lams: Array) -> Array:
    """λ/(h + λ) divided by its largest value, for ratios in which a common factor cancels."""
    return (parts.curvature[-1] + lams) / (parts.curvature[:, None] + lams)


def _least_squares_remainder(parts: Decomposition, residuals: Array) -> tuple[Array, Array]:
    """Each row's residual and 1 − S_ii at λ = 0, both exactly zero where the leverage is 1."""
    U = parts.U
    n, rank = U.shape
    if rank == n - 1:
        return np.zeros(n), np.zeros(n)
    slack = 1 - 1 / n - np.einsum("ij,ij->i", U, U)
    close = np.flatnonzero(slack < 1e-3)
    if len(close):
        # The subtraction lost digits here. 1 − S_ii is also the squared length of what the
        # features cannot fit of row i's indicator, which two projections find accurately.
        unfitted = np.zeros((n, len(close)))
        unfitted[close, np.arange(len(close))] = 1.0
        for _ in range(2):
            unfitted -= unfitted.mean(axis=0)
            unfitted -= U @ (U.T @ unfitted)
        condition = parts.singular[0] * np.linalg.norm(U[close] / parts.singular, axis=1)
        round_off = np.minimum(EPSILON * max(16 * np.sqrt(n), 4 * n) * condition, 1e-8)
        unfitted *= np.linalg.norm(unfitted, axis=0) > round_off
        residuals[close], slack[close] = residuals @ unfitted, np.sum(unfitted**2, axis=0)
    return residuals, slack
