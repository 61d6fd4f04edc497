"""ridge(X, y, lam) -> coef, intercept; and effective_dof(X, lam). X is as given, not centred."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import svdvals

from lib.notebook.exercises.attempts import Case
from lib.notebook.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.notebook.exercises.samples import WHOLE_NUMBERS, counts, regression
from lib.validation import Array

SHAPES = [(30, 3, 0.5), (12, 5, 2.0), (6, 9, 0.3), (20, 1, 1.0), (25, 4, 0.0)]

LOST_N = "Your penalty is n times too weak. The loss is a mean over the rows: where is its 1/n?"
PENALIZED_INTERCEPT = (
    "You penalize the intercept. Adding a constant to y should move b and leave w as it is."
)
UNSQUARED = "You use singular values as they are. How do the eigenvalues of H depend on them?"
STANDARDIZED = "You rescale the columns. This exercise takes X in the units given."


def fit_ridge(
    X: Array,
    y: Array,
    lam: float,
    *,
    strength: Callable[[int], float] = lambda n: n,
    factor: float = 1.0,
    intercept: str = "free",
    standardize: bool = False,
) -> tuple[Array, float]:
    """Ridge's weights and intercept, right or wrong as the settings say."""
    n, p = X.shape
    centre = X.mean(axis=0) if intercept in ("free", "mean of y") else np.zeros(p)
    scale = X.std(axis=0) if standardize else np.ones(p)
    design = (X - centre) / scale
    if intercept == "penalized":
        design = np.column_stack([design, np.ones(n)])
    penalty = factor * strength(n) * lam * np.eye(design.shape[1])
    solution = np.linalg.solve(design.T @ design + penalty, design.T @ y)
    coef = solution[:p] / scale
    intercepts = {"penalized": solution[-1], "none": 0.0, "mean of y": y.mean()}
    return coef, intercepts.get(intercept, y.mean() - X.mean(axis=0) @ coef)


def _ridge_cases() -> list[Case]:
    cases = []
    for n, p, lam in SHAPES:
        X, y = regression(n, p)
        cases.append(Case(f"X of shape {X.shape} and λ = {lam:g}", {"X": X, "y": y, "lam": lam}))
    return cases


def _untidy_ridge() -> list[Untidy]:
    X, y = regression(14, 3)
    singular = "XᵀX has no inverse here, but H + λI has one."
    tables = [
        (
            "X with a constant column",
            np.c_[X, np.full(14, 3.0)],
            y,
            "It has no spread to divide by, and counts for nothing.",
        ),
        ("X with a repeated column", np.c_[X, X[:, 0]], y, singular),
        ("X of shape (5, 8)", *regression(5, 8), f"There are more columns than rows. {singular}"),
        ("X of shape (4, 4)", *regression(4, 4), "The rows are the examples, whatever the shape."),
        ("X of integers", *counts(14, 3), WHOLE_NUMBERS),
    ]
    return [
        Untidy(Case(f"{name} and λ = 0.4", {"X": X, "y": y, "lam": 0.4}), hint)
        for name, X, y, hint in tables
    ]


RIDGE = Exercise(
    parts=("coef", "intercept"),
    cases=_ridge_cases,
    untidy=_untidy_ridge,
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
        Mistake(STANDARDIZED, standardize=True),
    ],
)


def _effective_dof(
    X: Array,
    lam: float,
    *,
    divisor: Callable[[int], int] = lambda n: n,
    spectrum: Callable[[Array], Array] = lambda X: svdvals(X) ** 2,
    total: Callable[[Array], float] = np.sum,
    centre: Callable[[Array], Array | float] = lambda X: X.mean(axis=0),
    standardize: bool = False,
) -> float:
    centred = X - centre(X)
    curvature = spectrum(centred / X.std(axis=0) if standardize else centred) / divisor(len(X))
    return total(curvature / (curvature + lam))


def _without_y(case: Case) -> Case:
    return Case(case.description, {name: case.arguments[name] for name in ("X", "lam")})


def _dof_cases() -> list[Case]:
    # The exercise promises λ > 0. A wide X, whose spectrum has zeros, is among the untidy cases.
    return [
        _without_y(case)
        for case, (n, p, lam) in zip(_ridge_cases(), SHAPES, strict=True)
        if lam > 0 and p < n
    ]


def _untidy_dof() -> list[Untidy]:
    return [Untidy(_without_y(untidy.case), untidy.hint) for untidy in _untidy_ridge()]


EFFECTIVE_DOF = Exercise(
    parts=("the result",),
    cases=_dof_cases,
    untidy=_untidy_dof,
    model=_effective_dof,
    mistakes=[
        Mistake(
            "You do not centre X. The intercept takes up the columns' means, so adding a constant "
            "to a column should change nothing.",
            centre=lambda X: 0.0,
        ),
        Mistake("You subtract one mean from all of X. Each column has its own.", centre=np.mean),
        Mistake(
            "You centre the rows of X. It is the columns that need mean zero.",
            centre=lambda X: X.mean(axis=1, keepdims=True),
        ),
        Mistake(
            "Your curvatures are n times too large. H belongs to the mean loss: where is its 1/n?",
            divisor=lambda n: 1,
        ),
        Mistake("You average with n − 1, as np.cov does. H has n.", divisor=lambda n: n - 1),
        Mistake(UNSQUARED, spectrum=svdvals),
        Mistake(UNSQUARED, spectrum=lambda X: svdvals(X) * np.sqrt(len(X))),
        Mistake(
            "You use the diagonal of H. That is its spectrum only if the columns are uncorrelated.",
            spectrum=lambda X: (X**2).sum(axis=0),
        ),
        Mistake("You count the intercept. Count the weights alone.", total=lambda f: f.sum() + 1),
        Mistake(
            "You count what the penalty removes, not what it leaves. At λ = 0 the result is p.",
            total=lambda f: (1 - f).sum(),
        ),
        Mistake("You average the factors. At λ = 0 the result should be p.", total=np.mean),
        Mistake("You square the factors. Each direction counts once.", total=lambda f: f @ f),
        Mistake(STANDARDIZED, standardize=True),
    ],
)
