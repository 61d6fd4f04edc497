"""Two-class logistic regression with an L2, L1 or elastic-net penalty."""

from typing import Any

import numpy as np

from lib.linear import scaling
from lib.linear._solvers.grids import logistic_lams, sparse_lams, summed_strengths
from lib.linear._solvers.newton import newton, separable
from lib.linear._solvers.proximal_newton import proximal_newton
from lib.linear.decomposition import Decomposition, decompose
from lib.linear.errors import NoOptimumError
from lib.linear.labels import as_signs, two_classes
from lib.linear.logistic_results import LogisticFit, LogisticPath
from lib.validation import Array, as_lams, fraction, non_negative, same_length


def logistic(
    X: Any, y: Any, lam: float, l1_ratio: float = 0.0, *, standardize: bool = True
) -> LogisticFit:
    """Minimize the mean log loss + λ [ρ‖w‖₁ + (1−ρ)/2 ‖w‖₂²], with ρ = `l1_ratio`.

    y holds two labels of any type; the one that sorts last is the positive class. At λ = 0,
    classes that a plane separates have no optimum and raise a ValueError.
    """
    return logistic_path(X, y, [non_negative(lam, "lam")], l1_ratio, standardize=standardize)[0]


def logistic_path(
    X: Any, y: Any, lams: Any = None, l1_ratio: float = 0.0, *, standardize: bool = True
) -> LogisticPath:
    """`logistic` at each of `lams`, by default 100 descending values that suit the data."""
    features, classes = scaling.standardize(X, standardize), two_classes(y)
    signs, l1_ratio = as_signs(y, classes), fraction(l1_ratio, "l1_ratio")
    same_length(X=X, y=y)
    if l1_ratio == 0:
        parts = decompose(features)
        lams = logistic_lams(features, parts) if lams is None else as_lams(lams)
        solutions = _smooth_path(parts, signs, lams)
    else:
        target = (signs - signs.mean()) / 2
        lams = sparse_lams(features, target, l1_ratio) if lams is None else as_lams(lams)
        solutions = _sparse_path(features, signs, lams, l1_ratio)
    coefs, intercepts = features.restore(solutions[:, 1:], solutions[:, 0])
    return LogisticPath(lams, coefs, intercepts, classes, features.columns)


def _smooth_path(parts: Decomposition, signs: Array, lams: Array) -> Array:
    """A row (b, w) for each λ of an L2 penalty.

    The optimum lies in the span of the principal axes. Solving there keeps the Hessian small
    when p > n, and well conditioned when features are nearly dependent.
    """
    n, rank = parts.U.shape
    A = signs[:, None] * np.column_stack([np.ones(n), np.sqrt(n) * parts.U])
    theta = _intercept_only(signs, rank)
    solutions = np.empty((len(lams), rank + 1))
    for i in np.argsort(-lams):
        with np.errstate(over="ignore"):
            strengths = np.append(0.0, np.minimum(lams[i] / parts.curvature, 1e290))
        found = newton(A, strengths, theta) if lams[i] > 0 else _unpenalized(A, theta)
        if found is None:
            raise _too_small(lams[i])
        solutions[i] = theta = found
    weights = solutions[:, 1:] / np.sqrt(parts.curvature) @ parts.Vt
    return np.column_stack([solutions[:, 0], weights])


def _sparse_path(
    features: scaling.Standardized, signs: Array, lams: Array, l1_ratio: float
) -> Array:
    """A row (b, w) for each λ of a penalty with an L1 part."""
    n, p = features.Z.shape
    l1s, l2s = summed_strengths(lams, l1_ratio, n)
    theta, solutions = _intercept_only(signs, p), np.empty((len(lams), p + 1))
    for i in np.argsort(-lams):
        if lams[i] == 0:
            solutions[i] = _smooth_path(decompose(features), signs, np.zeros(1))[0]
            continue
        found = proximal_newton(features, signs, l1s[i], l2s[i], theta)
        if found is None:
            raise _too_small(lams[i])
        solutions[i] = theta = found
    return solutions


def _intercept_only(signs: Array, size: int) -> Array:
    return np.append(np.log(np.sum(signs > 0) / np.sum(signs < 0)), np.zeros(size))


def _unpenalized(A: Array, start: Array) -> Array | None:
    theta = newton(A, np.zeros(len(start)), start, steps=100)
    # Past a margin of 20 an example's pull can drown in round-off and fake convergence.
    if (theta is None or (A @ theta).max() > 20) and separable(A):
        raise NoOptimumError(
            "the classes in y are separable (wholly, or but for rows on the boundary), so with "
            "lam=0 the weights grow without limit; use a positive lam"
        )
    return theta


def _too_small(lam: float) -> NoOptimumError:
    return NoOptimumError(
        f"lam={lam:g} is too small to pin the weights down in float64: the classes are all but "
        "separable, or the columns of X all but dependent; use a larger lam, with standardize=True"
    )
