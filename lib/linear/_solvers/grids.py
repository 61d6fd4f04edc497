"""The values of λ that a path takes when the caller names none."""

import numpy as np

from lib.linear.decomposition import Decomposition
from lib.linear.scaling import Standardized
from lib.validation import Array

COUNT = 100


def ridge_lams(features: Standardized, parts: Decomposition) -> Array:
    """From where every factor h/(h + λ) is under 0.001 to where every one is over 0.999.

    Eigenvalues under 10⁻⁹ of the smallest column's variance are not followed.
    """
    if parts.singular.size == 0:
        return np.geomspace(1e3, 1e-3, COUNT)
    flattest = max(parts.curvature[-1], 1e-9 * _spreads(features).min() ** 2)
    return np.geomspace(1e3 * parts.curvature[0], 1e-3 * flattest, COUNT)


def logistic_lams(features: Standardized, parts: Decomposition) -> Array:
    """For an L2 penalty on log loss, whose curvature is at most a quarter of squared loss's."""
    if parts.singular.size == 0:
        return np.geomspace(1e3, 1e-3, COUNT)
    return np.geomspace(1e2 * parts.curvature[0], 1e-6 * _spreads(features).min() ** 2, COUNT)


def sparse_lams(features: Standardized, target: Array, l1_ratio: float) -> Array:
    """From the λ that zeroes every weight down to 10⁻⁴ of it, or 10⁻² when p ≥ n.

    The grid goes further where an L2 term, or a column in small units, would still be held back.
    """
    n, p = features.Z.shape
    top = largest_slope(features, target)
    if top == 0:
        return np.geomspace(1.0, 1e-4, COUNT)
    spreads = _spreads(features)
    bottom = top * spreads.min() / spreads.max()
    if l1_ratio < 1:
        bottom = min(bottom, spreads.min() ** 2 / (1 - l1_ratio))
    return np.geomspace(top / l1_ratio, bottom * (1e-4 if n > p else 1e-2), COUNT)


def largest_slope(features: Standardized, target: Array) -> float:
    """The largest entry of the loss's gradient at w = 0, for a centred target."""
    return float(np.abs(target @ features.Z).max() / len(target))


def summed_strengths(lams: Array, l1_ratio: float, n: int) -> tuple[Array, Array]:
    """The L1 and L2 strengths, nλρ and nλ(1 − ρ), that go with a loss summed over n rows."""
    total = n * np.minimum(lams, 1e280)  # Far past where every weight is zero, short of overflow.
    return total * l1_ratio, total * (1 - l1_ratio)


def _spreads(features: Standardized) -> Array:
    return features.spread[features.spread > 0]
