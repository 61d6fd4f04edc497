"""The elastic net: squared loss with a blend of the L1 and L2 penalties."""

from typing import Any

import numpy as np

from lib.linear._solvers.grids import sparse_lams
from lib.linear._solvers.squares import compress
from lib.linear._solvers.squares_path import verified_path
from lib.linear.decomposition import decompose
from lib.linear.results import Fit, Path
from lib.linear.ridge import ridge_path, ridge_weights
from lib.linear.scaling import regression
from lib.validation import as_lams, fraction, non_negative


def elastic_net(
    X: Any, y: Any, lam: float, l1_ratio: float = 0.5, *, standardize: bool = True
) -> Fit:
    """Minimize ‖y − Xw − b‖²/(2n) + λ [ρ‖w‖₁ + (1−ρ)/2 ‖w‖₂²], with ρ = `l1_ratio`.

    ρ = 1 is `lasso` and ρ = 0 is `ridge`. In between, the balance depends on the units of y:
    scale y to unit variance if ρ is meant as one.
    """
    return elastic_net_path(X, y, [non_negative(lam, "lam")], l1_ratio, standardize=standardize)[0]


def elastic_net_path(
    X: Any, y: Any, lams: Any = None, l1_ratio: float = 0.5, *, standardize: bool = True
) -> Path:
    """`elastic_net` at each of `lams`, by default 100 values that descend from `lam_max`."""
    l1_ratio = fraction(l1_ratio, "l1_ratio")
    if l1_ratio == 0:
        return ridge_path(X, y, lams, standardize=standardize)
    problem = regression(X, y, standardize)
    features, target = problem.features, problem.target
    lams = sparse_lams(features, target, l1_ratio) if lams is None else as_lams(lams)
    weights, penalized = np.empty((len(lams), len(features.mean))), lams > 0
    if penalized.any():
        weights[penalized] = verified_path(
            compress(problem), len(target), lams[penalized], l1_ratio
        )
    if not penalized.all():
        weights[~penalized] = ridge_weights(decompose(features), target, np.zeros(1))
    return problem.path(lams, weights)
