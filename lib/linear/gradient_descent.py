"""Plain gradient descent, for teaching."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib.linear._solvers.divergence import refuse_divergence
from lib.validation import Array, as_count, as_vector, positive


def gradient_descent(
    gradient: Callable[[Array], Array], start: ArrayLike, step_size: float, steps: int
) -> Array:
    """Repeat w ← w − η ∇J(w).

    Parameters
    ----------
    gradient
        Maps w to ∇J(w), both of shape (p,).
    start : shape (p,)
        The first w.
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
    >>> linear.gradient_descent(lambda w: w, [8.0], step_size=0.5, steps=3)[:, 0]
    array([8., 4., 2., 1.])
    """
    w, step_size = as_vector(start, "start"), positive(step_size, "step_size")
    iterates = [w]
    for _ in range(as_count(steps, "steps", least=0)):
        w = w - step_size * gradient(w)
        iterates.append(w)
        refuse_divergence(iterates, step_size)
    return np.array(iterates)
