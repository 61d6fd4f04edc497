"""Ordinary least squares."""

from numpy.typing import ArrayLike

from lib.linear.results import Fit
from lib.linear.ridge import ridge


def least_squares(X: ArrayLike, y: ArrayLike, *, standardize: bool = True) -> Fit:
    """Minimize ‖y − Xw − b‖².

    When many w do so (p ≥ n, or dependent columns), this is the one of smallest norm.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    standardize
        Whether that norm is measured on the unit-variance scale, or in the units of X.

    Returns
    -------
    Fit
        `coef`, shape (p,), in the units of X, and `intercept`.

    Examples
    --------
    >>> from lib import linear
    >>> linear.least_squares([[0, 0], [1, 1], [2, 2]], [1, 5, 9]).coef.round(3)  # Twins share.
    array([2., 2.])
    """
    return ridge(X, y, 0.0, standardize=standardize)
