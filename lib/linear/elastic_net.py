"""The elastic net: squared loss with a blend of the L1 and L2 penalties."""

from typing import Any

import numpy as np

from lib.linear._solvers import active_set, homotopy
from lib.linear._solvers.grids import sparse_lams, summed_strengths
from lib.linear._solvers.squares import Squares, compress, is_optimal, unsolved
from lib.linear.decomposition import decompose
from lib.linear.results import Fit, Path
from lib.linear.ridge import ridge_path, ridge_weights
from lib.linear.scaling import regression
from lib.validation import Array, as_lams, fraction, non_negative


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
        weights[penalized] = _solve(compress(problem), len(target), lams[penalized], l1_ratio)
    if not penalized.all():
        weights[~penalized] = ridge_weights(decompose(features), target, np.zeros(1))
    return problem.path(lams, weights)


def _solve(loss: Squares, n: int, lams: Array, l1_ratio: float) -> Array:
    """Take the fast route for every λ, verify them all, and solve again any that fail."""
    l1s, l2s = summed_strengths(lams, l1_ratio, n)
    if l1_ratio == 1:
        weights = homotopy.interpolate(loss, l1s)
    else:
        stops = summed_strengths(np.append(lams, _stops(loss, n, lams, l1_ratio)), l1_ratio, n)
        weights = active_set.warm_starts(loss, *stops, np.zeros(loss.A.shape[1]))[: len(lams)]
    for i in np.flatnonzero(~is_optimal(loss, weights, l1s, l2s)):
        w = active_set.repair(loss, l1s[i], l2s[i], weights[i])
        if w is None:
            raise unsolved(lams[i])
        weights[i] = w
    return weights


def _stops(loss: Squares, n: int, lams: Array, l1_ratio: float) -> Array:
    """More values of λ to pass through on the way down, when p ≥ n.

    Many weights then fit exactly, and a penalty below round-off cannot choose among them. Coming
    from above, the right columns are in place before it gets so small.
    """
    if loss.A.shape[1] < n:
        return np.zeros(0)
    stops = np.abs(loss.b @ loss.A).max() / (n * l1_ratio) * 100.0 ** -np.arange(1, 25)
    return stops[stops > lams.min()]
