"""Three ways to choose λ from one set of measurements. Each returns one of `path.lams`."""

import numpy as np

from lib.inverse.filters import TikhonovPath
from lib.validation import Array, positive


def discrepancy_lam(path: TikhonovPath, sigma: float) -> float:
    """The largest λ whose misfit does not exceed `sigma`, the noise's standard deviation.

    Parameters
    ----------
    path
        From `tikhonov`, over a wide range of λ.
    sigma
        Positive, in the units of y.

    Returns
    -------
    float
        One of `path.lams`.

    Raises
    ------
    ValueError
        When no misfit is within `sigma`, or every one is.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import inverse
    >>> X, noise = inverse.blur(50, 2), np.random.default_rng(0).normal(0, 0.05, 50)
    >>> y = X @ np.sin(np.arange(50) / 4) + noise
    >>> path = inverse.tikhonov(X, y, [1e-8, 1e-6, 1e-4, 1e-2, 1])
    >>> inverse.discrepancy_lam(path, sigma=0.05)
    0.0001
    """
    fits = path.misfit <= positive(sigma, "sigma")
    if not fits.any():
        raise ValueError(
            f"the smallest misfit is {path.misfit.min():.3g}, above sigma = {sigma:.3g}; "
            "check sigma, or add smaller lams"
        )
    if fits.all():
        raise ValueError(
            f"every misfit is within sigma = {sigma:.3g}; check it, or add larger lams"
        )
    return float(path.lams[fits].max())


def gcv_lam(path: TikhonovPath) -> float:
    """The λ with the lowest generalized cross-validation score.

    Parameters
    ----------
    path
        From `tikhonov`, over a wide range of λ.

    Returns
    -------
    float
        One of `path.lams`.

    Raises
    ------
    ValueError
        When the lowest score is at an end of `path.lams`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import inverse
    >>> X, noise = inverse.blur(50, 2), np.random.default_rng(0).normal(0, 0.05, 50)
    >>> y = X @ np.sin(np.arange(50) / 4) + noise
    >>> path = inverse.tikhonov(X, y, [1e-8, 1e-6, 1e-4, 1e-2, 1])
    >>> inverse.gcv_lam(path)
    0.0001
    """
    return _inner_minimum(path.lams, path.gcv, "GCV is lowest")


def l_curve_corner(path: TikhonovPath) -> float:
    """The λ at which the L-curve turns most sharply.

    Parameters
    ----------
    path
        From `tikhonov`, over a wide range of λ.

    Returns
    -------
    float
        One of `path.lams`.

    Raises
    ------
    ValueError
        When the curve has no corner, or it lies at an end of `path.lams`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import inverse
    >>> X, noise = inverse.blur(50, 2), np.random.default_rng(0).normal(0, 0.05, 50)
    >>> y = X @ np.sin(np.arange(50) / 4) + noise
    >>> path = inverse.tikhonov(X, y, [1e-8, 1e-6, 1e-4, 1e-2, 1])
    >>> inverse.l_curve_corner(path)
    0.0001
    """
    if not np.any(path.bend > 0):
        raise ValueError("the L-curve has no corner within lams; widen them, or use another rule")
    return _inner_minimum(path.lams, -path.bend, "the L-curve bends most")


def _inner_minimum(lams: Array, scores: Array, finding: str) -> float:
    best = float(lams[np.argmin(scores)])
    if best in (lams.min(), lams.max()):
        end = "smallest" if best == lams.min() else "largest"
        raise ValueError(f"{finding} at the {end} of lams; widen them, or use another rule")
    return best
