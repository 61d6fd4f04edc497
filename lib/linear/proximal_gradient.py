"""The lasso by proximal gradient descent (ISTA), for teaching."""

import numpy as np
from numpy.typing import ArrayLike

from lib.linear._solvers.divergence import refuse_divergence
from lib.penalties import soft_threshold
from lib.validation import Array, as_count, as_examples, non_negative, positive


def proximal_update(X: Array, y: Array, w: Array, lam: float, step_size: float) -> Array:
    """A gradient step on the loss alone, and then a soft threshold.

    Parameters
    ----------
    X, y : shapes (n, p) and (n,)
        Used as given: nothing is centred or scaled, and there is no intercept.
    w : shape (p,)
        The current weights, which are left unchanged.
    lam
        The penalty's strength λ, zero or more.
    step_size
        η, above zero. Keep it under 2 divided by the largest curvature.

    Returns
    -------
    Array
        The new weights, shape (p,).

    Examples
    --------
    >>> import numpy as np
    >>> from lib.linear.proximal_gradient import proximal_update
    >>> X = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    >>> y = X @ [3, 1]
    >>> proximal_update(X, y, np.zeros(2), lam=2.0, step_size=0.5)
    array([0.5, 0. ])
    """
    gradient = X.T @ (X @ w - y) / len(y)
    return soft_threshold(w - step_size * gradient, step_size * lam)


def proximal_gradient(
    X: ArrayLike, y: ArrayLike, lam: float, step_size: float, steps: int
) -> Array:
    """From w = 0, take a gradient step on L = ‖y − Xw‖²/(2n), then soft-threshold by ηλ.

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
    >>> linear.proximal_gradient(X, y, lam=2.0, step_size=0.5, steps=50)[-1].round(3)
    array([1., 0.])
    """
    (X, y), lam = as_examples(X, y), non_negative(lam, "lam")
    step_size = positive(step_size, "step_size")
    iterates: list[Array] = [np.zeros(X.shape[1])]
    for _ in range(as_count(steps, "steps", least=0)):
        iterates.append(proximal_update(X, y, iterates[-1], lam, step_size))
        refuse_divergence(iterates, step_size)
    return np.array(iterates)
