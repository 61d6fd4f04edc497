"""Plain gradient descent, for teaching."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lib.linear._solvers.divergence import refuse_divergence
from lib.validation import Array, as_count, as_vector, positive


def gradient_descent(
    gradient: Callable[[Array], Array], start: Any, step_size: float, steps: int
) -> Array:
    """Repeat w ← w − η ∇J(w). Returns every iterate, `start` first: shape (steps + 1, p)."""
    w, step_size = as_vector(start, "start"), positive(step_size, "step_size")
    iterates = [w]
    for _ in range(as_count(steps, "steps", least=0)):
        w = w - step_size * gradient(w)
        iterates.append(w)
        refuse_divergence(iterates, step_size)
    return np.array(iterates)
