"""Ridge regression as a linear smoother: its predictions are a fixed matrix times y."""

import numpy as np
from numpy.typing import ArrayLike

from lib import linear
from lib.validation import Array, as_lams, non_negative


def smoother_matrix(X: ArrayLike, X_new: ArrayLike, lam: float, standardize: bool = True) -> Array:
    """The matrix S, shape (m, n), for which `ridge(X, y, lam).predict(X_new)` is S @ y for any y.

    Parameters
    ----------
    X : shape (n, p)
        The training rows.
    X_new : shape (m, p)
        The rows to predict. A DataFrame's columns are matched by name.
    lam
        The penalty's strength λ, zero or more.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Array
        S. The intercept is included, so each row sums to 1.

    Examples
    --------
    >>> from lib import selection
    >>> selection.smoother_matrix([[0], [2]], [[2]], lam=1.0).round(3)
    array([[0.25, 0.75]])
    """
    features, lam = linear.standardize(X, standardize), non_negative(lam, "lam")
    Z_new = features.apply(X_new)
    parts, n = linear.decompose(features), len(features.Z)
    gains = parts.singular / (parts.singular**2 + n * lam)
    slopes = (Z_new @ parts.Vt.T * gains) @ parts.U.T
    # The slopes act on y − mean(y), and the intercept adds mean(y) back.
    return slopes + (1 - slopes.sum(axis=1, keepdims=True)) / n


def effective_dof(X: ArrayLike, lams: ArrayLike, *, standardize: bool = True) -> Array:
    """Ridge's effective degrees of freedom Σ h/(h + λ), shape (len(lams),).

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    lams : shape (m,)
        Values of λ, each zero or more, in any order.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Array
        One number for each λ. The intercept is not counted: the trace of the smoother matrix on X
        is one more.

    Examples
    --------
    >>> from lib import selection
    >>> X = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    >>> selection.effective_dof(X, [0, 1, 3]).round(3)
    array([2. , 1. , 0.5])
    """
    curvature = linear.decompose(linear.standardize(X, standardize)).curvature
    return np.sum(curvature / (curvature + as_lams(lams)[:, None]), axis=1)
