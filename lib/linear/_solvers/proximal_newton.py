"""Log loss with an L1 part in its penalty: Newton's method, where each step is an elastic net."""

import numpy as np
from scipy.special import expit

from lib import penalties
from lib.linear._solvers import active_set
from lib.linear._solvers.newton import MAX_STEPS, advance, settled
from lib.linear._solvers.signed_system import Indices
from lib.linear._solvers.squares import TOLERANCE, Squares
from lib.linear.scaling import Standardized
from lib.validation import EPSILON, Array


def proximal_newton(
    features: Standardized, signs: Array, l1: float, l2: float, start: Array
) -> Array | None:
    """The (b, w) that minimizes Σ log loss + l1 ‖w‖₁ + (l2/2) ‖w‖₂²; None if it does not settle."""

    def penalty(theta: Array) -> float:
        return l1 * penalties.l1(theta[1:]) + l2 * penalties.l2(theta[1:])

    Z, theta, landed = features.Z, start, False
    working = theta[1:] != 0
    for _ in range(MAX_STEPS):
        margins = signs * (Z @ theta[1:] + theta[0])
        pull = expit(-margins)
        noise = 8 * EPSILON * np.sqrt(len(Z)) * np.linalg.norm(pull) * features.spread
        wanting = np.abs((signs * pull) @ Z) > l1 * (1 + TOLERANCE) + noise
        if landed and not (wanting & ~working).any():
            return theta
        working |= wanting
        goal = _model_minimum(features, working.nonzero()[0], signs, margins, l1, l2, theta)
        if goal is None:
            return None
        step = goal - theta
        change = signs * (Z @ step[1:] + step[0])
        landed = settled(margins, change)
        theta = goal if landed else advance(theta, step, margins, change, penalty)
    return None


def _model_minimum(
    features: Standardized,
    working: Indices,
    signs: Array,
    margins: Array,
    l1: float,
    l2: float,
    theta: Array,
) -> Array | None:
    """Minimize the penalty plus the loss's second-order expansion: weighted least squares."""
    pull = expit(-margins)
    doubt = np.maximum(expit(margins), 1e-8)  # The floor keeps a hopeless example's target finite.
    curvature = pull * doubt
    if not curvature.any():
        return None
    Z, w, root = features.Z[:, working], theta[1:][working], np.sqrt(curvature)
    centre = curvature @ Z / curvature.sum()
    shift = signs @ pull / curvature.sum()
    A = root[:, None] * (Z - centre)
    b = A @ w + signs * np.sqrt(pull / doubt) - root * shift
    goal = np.zeros(len(theta))
    if working.size:
        round_off = features.round_off[working] + 4 * EPSILON * np.sqrt(sum(A.shape))
        gram = A.T @ A if len(A) > working.size else None
        loss = Squares(A, b, np.linalg.norm(A, axis=0), float(np.linalg.norm(b)), round_off, gram)
        found = active_set.minimize(loss, l1, l2, w)
        if found is None:
            return None
        goal[1:][working] = found
    goal[0] = theta[0] + shift - centre @ (goal[1:][working] - w)
    return goal
