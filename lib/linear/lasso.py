"""The lasso: squared loss with an L1 penalty."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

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


def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, standardize: bool = True) -> Fit:
    """Minimize ‖y − Xw − b‖²/(2n) + λ‖w‖₁. Zeros are exact; λ = 0 gives `least_squares`.

    Of identical or opposite columns, which the objective cannot tell apart, the first takes all
    the weight.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    lam
        The penalty's strength λ, zero or more.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Fit
        `coef`, shape (p,), in the units of X, and `intercept`.

    Raises
    ------
    NoOptimumError
        When the columns are so nearly dependent, and λ so small, that no optimum can be verified.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> linear.lasso(X, y, lam=2.0).coef.round(3)
    array([1., 0.])
    """
    return lasso_path(X, y, [non_negative(lam, "lam")], standardize=standardize)[0]


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, *, standardize: bool = True
) -> Path:
    """`lasso` at each of `lams`.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    lams : shape (m,), optional
        Values of λ, each zero or more; their order is kept. By default, 100 values that descend
        from `lam_max`.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Path
        `lams`, `coefs` of shape (m, p) in the units of X, and `intercepts`.

    Raises
    ------
    NoOptimumError
        When the columns are so nearly dependent, and λ so small, that no optimum can be verified.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> linear.lasso_path(X, y, [2.0, 0.5]).coefs.round(3)
    array([[1. , 0. ],
           [2.5, 0.5]])
    """
    return elastic_net_path(X, y, lams, l1_ratio=1.0, standardize=standardize)


def lasso_knots(X: ArrayLike, y: ArrayLike, *, standardize: bool = True) -> Knots:
    """The whole lasso path, exactly: every λ at which a feature enters or leaves, then 0.

    Tied features each get a knot, at the same λ. When least squares has many solutions, the
    path ends at one of smallest L1 norm.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    Knots
        A `Path` at the knots, with the `events` that happen there.

    Raises
    ------
    NoOptimumError
        When the columns are too nearly dependent for the path to be followed to λ = 0.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> [(round(e.lam, 3), e.feature) for e in linear.lasso_knots(X, y).events]
    [(3.0, 0), (1.0, 1)]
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


def lam_max(
    X: ArrayLike, y: ArrayLike, l1_ratio: float = 1.0, *, standardize: bool = True
) -> float:
    """The smallest λ at which every weight is zero: max |x_jᵀ(y − ȳ)| / (nρ), for centred x_j.

    With y coded 0 and 1, it holds for `logistic` too.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    l1_ratio
        The L1 share ρ of the penalty, above 0 and at most 1.
    standardize
        Whether the penalty acts on features scaled to unit variance, or on X in its own units.

    Returns
    -------
    float
        That λ.

    Raises
    ------
    ValueError
        When `l1_ratio` is 0: no finite L2 penalty makes the weights zero.

    Examples
    --------
    >>> from lib import linear
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]  # y = 3 x₀ + x₁
    >>> round(linear.lam_max(X, y), 3)
    3.0
    """
    problem, l1_ratio = regression(X, y, standardize), fraction(l1_ratio, "l1_ratio")
    if l1_ratio == 0:
        raise ValueError("l1_ratio is 0, and no finite L2 penalty makes the weights zero")
    return largest_slope(problem.features, problem.target) / l1_ratio
