"""The guard that the teaching solvers share."""

import numpy as np

from lib.validation import Array


def refuse_divergence(iterates: list[Array], step_size: float) -> None:
    """Raise once the iterates overflow, or swing back and forth a million times their first move.

    On a convex, smooth objective a stable step never moves further than the one before it.
    """
    diverged = not np.abs(iterates[-1]).max() < 1e150
    if len(iterates) > 2 and not diverged:
        move, previous = iterates[-1] - iterates[-2], iterates[-2] - iterates[-3]
        first = np.abs(iterates[1] - iterates[0]).max()
        diverged = bool(np.abs(move).max() > 1e6 * first > 0 and move @ previous < 0)
    if diverged:
        raise ValueError(
            f"the descent diverged at step {len(iterates) - 1}: step_size={step_size:g} is too "
            "large; the step size must be under 2 divided by the objective's largest curvature"
        )
