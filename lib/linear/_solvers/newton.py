"""Newton's method for log loss with an L2 penalty, and the test for separable classes.

Row i of `A` is example i times its sign ±1, so that Aθ holds the margins and the mean log loss
is mean(log(1 + exp(−Aθ))).
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack
from scipy.optimize import linprog
from scipy.special import expit

from lib.validation import Array

# The log loss's curvature changes by a factor of at most exp(d) when a margin moves by d. So a
# full step that moves none by more than SAFE descends, and one under SETTLED leaves an error of
# about SETTLED².
SAFE = 0.5
SETTLED = 1e-5
MAX_STEPS = 1000


def newton(A: Array, strengths: Array, start: Array, steps: int = MAX_STEPS) -> Array | None:
    """Minimize the mean log loss + ½ Σ strengths_j θ_j². None if θ does not settle."""
    n, size = A.shape
    theta, strengths = start, strengths * n
    for _ in range(steps):
        margins = A @ theta
        pull = expit(-margins)
        weighted = A * np.sqrt(pull * expit(margins))[:, None]
        hessian = weighted.T @ weighted
        hessian.flat[:: size + 1] += strengths
        downhill = pull @ A - strengths * theta
        _, step, singular = lapack.dposv(hessian, downhill)
        if singular:
            return None
        change = A @ step
        if settled(margins, change):
            return theta + step
        theta = advance(theta, step, margins, change, lambda t: strengths @ t**2 / 2)
    return None


def settled(margins: Array, change: Array) -> bool:
    """Whether a full Newton step that changes the margins so little lands on the optimum."""
    return bool((np.abs(change) <= SETTLED + 1e-8 * np.abs(margins)).all())


def advance(
    theta: Array, step: Array, margins: Array, change: Array, penalty: Callable[[Array], float]
) -> Array:
    """Halve the step until it lowers the summed log loss plus `penalty`, or is sure to."""
    reach, share = np.abs(change).max(), 1.0
    if reach > SAFE:
        before = np.logaddexp(0, -margins).sum() + penalty(theta)
        while share * reach > SAFE:
            loss = np.logaddexp(0, -margins - share * change).sum()
            if loss + penalty(theta + share * step) <= before * (1 + 1e-14):
                break
            share /= 2
    return theta + share * step


def separable(A: Array) -> bool:
    """Whether some θ makes one margin positive and none negative, so that no optimum exists."""
    # Such a θ can be scaled until the mean margin is 1; without one, the mean stays at 0.
    mean = A.mean(axis=0)
    limits = np.append(np.zeros(len(A)), 1.0)
    result = linprog(-mean, A_ub=np.vstack([-A, mean]), b_ub=limits, bounds=(None, None))
    return bool(result.success and -result.fun > 0.5)
