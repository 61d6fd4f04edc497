"""The lasso by proximal gradient descent (ISTA), for teaching."""

from typing import Any

import numpy as np

from lib.linear._solvers.divergence import refuse_divergence
from lib.penalties import soft_threshold
from lib.validation import Array, as_count, as_examples, non_negative, positive


def proximal_update(X: Array, y: Array, w: Array, lam: float, step_size: float) -> Array:
    """A gradient step on the loss alone, and then a soft threshold."""
    gradient = X.T @ (X @ w - y) / len(y)
    return soft_threshold(w - step_size * gradient, step_size * lam)


def proximal_gradient(X: Any, y: Any, lam: float, step_size: float, steps: int) -> Array:
    """From w = 0, take a gradient step on L = ‖y − Xw‖²/(2n), then soft-threshold by ηλ.

    X and y are used as given, with no intercept. Returns every iterate: shape (steps + 1, p).
    """
    (X, y), lam = as_examples(X, y), non_negative(lam, "lam")
    step_size = positive(step_size, "step_size")
    iterates: list[Array] = [np.zeros(X.shape[1])]
    for _ in range(as_count(steps, "steps", least=0)):
        iterates.append(proximal_update(X, y, iterates[-1], lam, step_size))
        refuse_divergence(iterates, step_size)
    return np.array(iterates)
