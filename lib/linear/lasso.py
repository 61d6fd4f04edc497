"""The lasso: squared loss with an L1 penalty."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from lib.linear._solvers import homotopy
from lib.linear._solvers.grids import largest_slope
from lib.linear._solvers.squares import compress, is_optimal, unsolved
from lib.linear.elastic_net import elastic_net_path
from lib.linear.results import Fit, Path
from lib.linear.scaling import regression
from lib.validation import fraction, non_negative


class Event(NamedTuple):
    """As λ falls past `lam`, column number `feature` (from 0) enters the model or leaves it."""

    lam: float
    feature: int
    enters: bool


@dataclass(frozen=True, eq=False)
class Knots(Path):
    """A `Path` with straight lines between its `lams`, which descend to 0.

    `events[i]` is what happens at `lams[i]`; the last knot, λ = 0, has no event.
    """

    events: tuple[Event, ...] = field(kw_only=True)


def lasso(X: Any, y: Any, lam: float, *, standardize: bool = True) -> Fit:
    """Minimize ‖y − Xw − b‖²/(2n) + λ‖w‖₁. Zeros are exact; λ = 0 gives `least_squares`.

    Of identical or opposite columns, which the objective cannot tell apart, the first takes all
    the weight.
    """
    return lasso_path(X, y, [non_negative(lam, "lam")], standardize=standardize)[0]


def lasso_path(X: Any, y: Any, lams: Any = None, *, standardize: bool = True) -> Path:
    """`lasso` at each of `lams`, by default 100 values that descend from `lam_max`."""
    return elastic_net_path(X, y, lams, l1_ratio=1.0, standardize=standardize)


def lasso_knots(X: Any, y: Any, *, standardize: bool = True) -> Knots:
    """The whole lasso path, exactly: every λ at which a feature enters or leaves, then 0.

    Tied features each get a knot, at the same λ. When least squares has many solutions, the
    path ends at one of smallest L1 norm.
    """
    problem = regression(X, y, standardize)
    loss, n = compress(problem), len(problem.target)
    knots = list(homotopy.knots(loss))
    l1s, weights = np.array([k.l1 for k in knots]), np.array([k.weights for k in knots])
    optimal = is_optimal(loss, weights, l1s, 0.0)
    if not optimal.all() or l1s[-1] > 0:
        raise unsolved(l1s[-1 if optimal.all() else optimal.argmin()] / n)
    events = [Event(float(k.l1 / n), k.feature, k.enters) for k in knots if k.feature is not None]
    path = problem.path(l1s / n, weights)
    return Knots(path.lams, path.coefs, path.intercepts, path.columns, events=tuple(events))


def lam_max(X: Any, y: Any, l1_ratio: float = 1.0, *, standardize: bool = True) -> float:
    """The smallest λ at which every weight is zero: max |x_jᵀ(y − ȳ)| / (nρ), for centred x_j.

    With y coded 0 and 1, it holds for `logistic` too.
    """
    problem, l1_ratio = regression(X, y, standardize), fraction(l1_ratio, "l1_ratio")
    if l1_ratio == 0:
        raise ValueError("l1_ratio is 0, and no finite L2 penalty makes the weights zero")
    return largest_slope(problem.features, problem.target) / l1_ratio
