"""The lasso by subgradient descent: for teaching, since it never lands on zero."""

import numpy as np
from numpy.typing import ArrayLike

from lib.linear.gradient_descent import gradient_descent
from lib.validation import Array, as_examples, non_negative


def subgradient_descent(
    X: ArrayLike, y: ArrayLike, lam: float, step_size: float, steps: int
) -> Array:
    """Repeat w ← w − η(∇L + λ sign w) from w = 0, for L = ‖y − Xw‖²/(2n).

    Parameters
    ----------
    X, y : shapes (n, p) and (n,)
        Used as given: nothing is centred or scaled, and there is no intercept.
    lam
        The penalty's strength λ, zero or more.
    step_size
        η, above zero. Keep it under 2 divided by the largest curvature.
    steps
        How many steps to take, zero or more.

    Returns
    -------
    Array
        Every iterate, the start first: shape (steps + 1, p).

    Raises
    ------
    ValueError
        When the steps diverge.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> iterates = linear.subgradient_descent(X, y, lam=2.0, step_size=0.5, steps=3)
    >>> iterates[:, 1]  # It hops across the optimum, 0.
    array([ 0.   ,  0.5  , -0.25 ,  1.375])
    """
    (X, y), lam = as_examples(X, y), non_negative(lam, "lam")
    n, p = X.shape

    def subgradient(w: Array) -> Array:
        return X.T @ (X @ w - y) / n + lam * np.sign(w)

    return gradient_descent(subgradient, np.zeros(p), step_size, steps)
