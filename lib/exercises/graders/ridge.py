"""ridge(X, y, lam) -> coef, intercept. X is as given, not centred."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _, sentences
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape

SHAPES = [(30, 3, 0.5), (12, 5, 2.0), (16, 9, 0.3), (20, 1, 1.0), (25, 4, 0.0)]

LOST_N = _("Your penalty is n times too weak. The loss is a mean over the rows: where is its 1/n?")
PENALIZED_INTERCEPT = _(
    "You penalize the intercept. Adding a constant to y should move b and leave w as it is."
)
STANDARDIZED = _("You rescale the columns. This exercise takes X in the units given.")


def fit_ridge(
    X: Array,
    y: Array,
    lam: float,
    *,
    strength: Callable[[int], float] = lambda n: n,
    factor: float = 1.0,
    intercept: str = "free",
    standardize: bool = False,
    identity: Callable[[int], Array] = np.eye,
) -> tuple[Array, float]:
    """Ridge's weights and intercept, right or wrong as the settings say."""
    n, p = X.shape
    centre = X.mean(axis=0) if intercept in ("free", "mean of y") else np.zeros(p)
    scale = X.std(axis=0) if standardize else np.ones(p)
    design = (X - centre) / scale
    if intercept == "penalized":
        design = np.column_stack([design, np.ones(n)])
    penalty = factor * strength(n) * lam * identity(design.shape[1])
    target = y - y.mean() if intercept == "only y centred" else y
    solution = np.linalg.solve(design.T @ design + penalty, design.T @ target)
    coef = solution[:p] / scale
    intercepts = {"penalized": solution[-1], "none": 0.0, "mean of y": y.mean()}
    return coef, intercepts.get(intercept, y.mean() - X.mean(axis=0) @ coef)


def _case(table: Phrase, X: NDArray[np.number], y: NDArray[np.number], lam: float) -> Case:
    return Case(_("{inputs} and λ = {lam}", inputs=table, lam=lam), {"X": X, "y": y, "lam": lam})


def ridge_cases() -> list[Case]:
    return [_case(x_of_shape(n, p), *regression(n, p), lam) for n, p, lam in SHAPES]


def untidy_ridge() -> list[Untidy]:
    X, y = regression(14, 3)
    singular = _("XᵀX has no inverse here, but H + λI has one.")
    tables = [
        (
            _("X with a constant column"),
            np.c_[X, np.full(14, 3.0)],
            y,
            _("It has no spread to divide by, and counts for nothing."),
        ),
        (_("X with a repeated column"), np.c_[X, X[:, 0]], y, singular),
        (
            x_of_shape(5, 8),
            *regression(5, 8),
            sentences(_("There are more columns than rows."), singular),
        ),
        (x_of_shape(4, 4), *regression(4, 4), _("The rows are the examples, whatever the shape.")),
        (_("X of integers"), *counts(14, 3), WHOLE_NUMBERS),
    ]
    return [Untidy(_case(name, X, y, 0.4), hint) for name, X, y, hint in tables]


judge = Exercise(
    parts=(_("coef"), _("intercept")),
    cases=ridge_cases,
    untidy=untidy_ridge,
    model=fit_ridge,
    mistakes=[
        Mistake(LOST_N, strength=lambda n: 1),
        Mistake(
            "Your penalty is n² times too weak. The 1/n belongs to the loss, not to λ.",
            strength=lambda n: 1 / n,
        ),
        Mistake(
            "You average with n − 1, as np.cov does. The loss has n.", strength=lambda n: n - 1
        ),
        Mistake("Your penalty is twice too strong. Both it and the loss carry a ½.", factor=2),
        Mistake("Your penalty is half as strong as λ. Differentiate (λ/2)‖w‖² again.", factor=0.5),
        Mistake("λ has no effect on your fit: this is plain least squares.", factor=1e-9),
        Mistake(PENALIZED_INTERCEPT, intercept="penalized"),
        Mistake("Your fit has no intercept: it is forced through the origin.", intercept="none"),
        Mistake(
            "Your intercept is the mean of y, which suits centred columns. "
            "What should the fit predict at the mean of X as given?",
            intercept="mean of y",
        ),
        Mistake(
            "You solve for w as if there were no intercept, and add one afterwards. "
            "What does solving for b first do to the columns of X?",
            intercept="afterwards",
        ),
        Mistake(
            "You centre y but not X. What does solving for b first do to the columns of X?",
            intercept="only y centred",
        ),
        Mistake(
            "You add the penalty to every entry of the matrix. It belongs on the diagonal alone.",
            identity=lambda p: np.ones((p, p)),
        ),
        Mistake(STANDARDIZED, standardize=True),
    ],
)
