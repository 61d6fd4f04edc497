"""Ridge from the Hessian alone, where the penalty makes that as accurate as an SVD."""

from collections.abc import Callable

import numpy as np

from lib.linear._solvers.svd_routes import GRAM_CONDITION_LIMIT, in_like_units
from lib.linear.decomposition import Decomposition
from lib.linear.scaling import Regression
from lib.validation import EPSILON, Array

# Up to this condition number of H + λI, one Newton step restores the digits that forming H loses.
CONDITION_LIMIT = 1e6


def by_hessian(
    problem: Regression, lams: Array, shrink: Callable[[Decomposition, Array, Array], Array]
) -> Array | None:
    """The weights by `shrink`, which is `ridge_weights`; None if the SVD is needed.

    Dependent columns, such as a full set of indicators, make H singular, but not H + λI.
    """
    features, target = problem.features, problem.target
    (n, p), varies = features.Z.shape, features.spread > 0
    if n <= p or lams.min() == 0 or not varies.any() or not in_like_units(features.spread[varies]):
        return None
    Z = features.Z
    h, axes = np.linalg.eigh((Z.T @ Z / n)[np.ix_(varies, varies)])
    h = np.maximum(h[::-1], EPSILON * h[-1])
    condition = (h[0] + lams) / (h[-1] + lams)
    if condition.max() > CONDITION_LIMIT:
        return None
    Vt = np.zeros((len(h), p))
    Vt[:, varies] = axes.T[::-1]
    # A problem with one row for each axis has the same Hessian and gradient, so the same weights.
    singular = np.sqrt(len(h) * h)
    small_target = Vt @ (target @ Z / n) / h * singular
    weights = shrink(Decomposition(np.eye(len(h)), singular, Vt), small_target, lams)
    rough = condition > GRAM_CONDITION_LIMIT
    w, lam = weights[rough], lams[rough, None]
    downhill = (target - w @ Z.T) @ Z / n - lam * w
    weights[rough] += (downhill @ Vt.T / (h + lam)) @ Vt
    return weights
