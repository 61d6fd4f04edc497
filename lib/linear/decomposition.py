"""The singular value decomposition of the centred features, which serves every λ at once."""

from dataclasses import dataclass

import numpy as np

from lib.linear._solvers.svd_routes import centred_svd
from lib.linear.scaling import Standardized
from lib.validation import Array


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Z = `U` diag(`singular`) `Vt`, with shapes (n, r), (r,) and (r, p), where r is the rank.

    The singular values descend. Directions that hold only round-off are left out.
    """

    U: Array
    singular: Array
    Vt: Array

    @property
    def curvature(self) -> Array:
        """The eigenvalues h of the Hessian ZᵀZ/n that are not zero."""
        return self.singular**2 / len(self.U)


def decompose(features: Standardized) -> Decomposition:
    """The thin SVD of `features.Z`, by the fastest route that is accurate for it.

    Parameters
    ----------
    features
        The centred table, from `standardize`.

    Returns
    -------
    Decomposition
        `U`, `singular` and `Vt`, for the directions that hold more than round-off.

    Examples
    --------
    >>> from lib import linear
    >>> twins = linear.standardize([[0, 0], [1, 1], [2, 2]])
    >>> linear.decompose(twins).curvature.round(3)
    array([2.])
    """
    varies = features.spread > 0
    n, p = features.Z.shape
    if not varies.any():
        return Decomposition(np.zeros((n, 0)), np.zeros(0), np.zeros((0, p)))
    Z = features.Z if varies.all() else features.Z[:, varies]
    U, singular, varying_axes = centred_svd(Z, features.spread[varies], features.round_off[varies])
    Vt = np.zeros((len(singular), p))
    Vt[:, varies] = varying_axes
    return Decomposition(U, singular, Vt)
