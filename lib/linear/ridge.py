"""Ridge regression: squared loss with an L2 penalty."""

import numpy as np
from numpy.typing import ArrayLike

from lib.linear._solvers.grids import ridge_lams
from lib.linear._solvers.normal_equations import by_hessian
from lib.linear.decomposition import Decomposition, decompose
from lib.linear.results import Fit, Path
from lib.linear.scaling import regression
from lib.validation import Array, as_lams, non_negative


def ridge(X: ArrayLike, y: ArrayLike, lam: float, *, standardize: bool = True) -> Fit:
    """Minimize ‖y − Xw − b‖²/(2n) + (λ/2)‖w‖₂². At λ = 0 this is `least_squares`.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    lam
        The penalty's strength λ, zero or more.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Fit
        `coef`, shape (p,), in the units of X, and `intercept`.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> linear.ridge(X, y, lam=1.0).coef.round(3)
    array([1.5, 0.5])
    """
    return ridge_path(X, y, [non_negative(lam, "lam")], standardize=standardize)[0]


def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, *, standardize: bool = True
) -> Path:
    """`ridge` at each of `lams`, from one decomposition.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    lams : shape (m,), optional
        Values of λ, each zero or more; their order is kept. By default, 100 descending values that
        reach past the Hessian's eigenvalues on both sides.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Path
        `lams`, `coefs` of shape (m, p) in the units of X, and `intercepts`.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> linear.ridge_path(X, y, [3, 1, 0]).coefs[:, 0].round(3)
    array([0.75, 1.5 , 3.  ])
    """
    problem = regression(X, y, standardize)
    if lams is not None:
        lams = as_lams(lams)
        if (weights := by_hessian(problem, lams, ridge_weights)) is not None:
            return problem.path(lams, weights)
    parts = decompose(problem.features)
    lams = ridge_lams(problem.features, parts) if lams is None else lams
    return problem.path(lams, ridge_weights(parts, problem.target, lams))


def ridge_weights(parts: Decomposition, target: Array, lams: Array) -> Array:
    """Scale each component of the least-squares solution by h/(h + λ); shape (len(lams), p).

    Parameters
    ----------
    parts
        The decomposition of the centred features Z, from `decompose`.
    target : shape (n,)
        The centred y.
    lams : shape (m,)
        Values of λ, each zero or more, in any order.

    Returns
    -------
    Array
        A row of weights for each λ, in the units of Z.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import linear
    >>> from lib.linear.ridge import ridge_weights
    >>> parts = linear.decompose(linear.standardize([[-1], [1]]))
    >>> ridge_weights(parts, np.array([-2.0, 2.0]), np.array([0.0, 1.0])).round(3)
    array([[2.],
           [1.]])
    """
    unpenalized = parts.U.T @ target / parts.singular
    factors = parts.curvature / (parts.curvature + lams[:, np.newaxis])
    return (factors * unpenalized) @ parts.Vt
