"""Ridge regression: squared loss with an L2 penalty."""

from typing import Any

import numpy as np

from lib.linear._solvers.grids import ridge_lams
from lib.linear._solvers.normal_equations import by_hessian
from lib.linear.decomposition import Decomposition, decompose
from lib.linear.results import Fit, Path
from lib.linear.scaling import regression
from lib.validation import Array, as_lams, non_negative


def ridge(X: Any, y: Any, lam: float, *, standardize: bool = True) -> Fit:
    """Minimize ‖y − Xw − b‖²/(2n) + (λ/2)‖w‖₂². At λ = 0 this is `least_squares`.

    With `standardize` the penalty acts on features scaled to unit variance. Either way the
    coefficients come back in the units of X.
    """
    return ridge_path(X, y, [non_negative(lam, "lam")], standardize=standardize)[0]


def ridge_path(X: Any, y: Any, lams: Any = None, *, standardize: bool = True) -> Path:
    """`ridge` at each of `lams`, from one SVD.

    The default is 100 descending values that reach past the Hessian's eigenvalues on both sides.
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
    """Scale each component of the least-squares solution by h/(h + λ); shape (len(lams), p)."""
    unpenalized = parts.U.T @ target / parts.singular
    factors = parts.curvature / (parts.curvature + lams[:, np.newaxis])
    return (factors * unpenalized) @ parts.Vt
