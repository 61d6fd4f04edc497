"""effective_dof(X, lam) -> a number. X is as given, not centred."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import svdvals

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.graders.ridge import SHAPES, STANDARDIZED, ridge_cases, untidy_ridge
from lib.exercises.phrases import _
from lib.exercises.samples import regression, x_of_shape

UNSQUARED = _("You use singular values as they are. How do the eigenvalues of H depend on them?")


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
    # The exercise promises λ > 0. One column waits for the untidy cases, since it breaks np.cov.
    return [
        _without_y(case)
        for case, (_n, p, lam) in zip(ridge_cases(), SHAPES, strict=True)
        if lam > 0 and p > 1
    ]


def _untidy_dof() -> list[Untidy]:
    one_column = Untidy(
        Case(
            _("{inputs} and λ = {lam}", inputs=x_of_shape(20, 1), lam=1),
            {"X": regression(20, 1)[0], "lam": 1.0},
        ),
        _("With one column H is still a matrix, although np.cov returns a single number."),
    )
    return [*(Untidy(_without_y(each.case), each.hint) for each in untidy_ridge()), one_column]


judge = Exercise(
    parts=(_("the result"),),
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
