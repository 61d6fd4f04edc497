"""elastic_net_step(X, y, w, j, lam, rho) -> the best value of w[j], with the others frozen."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.graders.soft_threshold import soft
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape

UNIT_CURVATURE = _("You take the loss's curvature to be 1. These columns are not standardized.")


def _step(
    X: Array,
    y: Array,
    w: Array,
    j: int,
    lam: float,
    rho: float,
    *,
    mean: bool = True,
    others: bool = True,
    own_part: Callable[[float], float] = lambda h: h,
    curvature: Callable[[Array], float] = lambda column: float(np.mean(column**2)),
    l1_share: Callable[[float], float] = lambda rho: rho,
    l2_share: Callable[[float], float] = lambda rho: 1 - rho,
    solve: Callable[..., float] = lambda c, h, l1, l2: soft(c, l1) / (h + l2),
) -> float:
    column, scale = X[:, j], 1 if mean else len(y)
    residual = y - X @ w if others else y - column * w[j]
    c = scale * (np.mean(column * residual) + own_part(float(np.mean(column**2))) * w[j])
    return solve(c, scale * curvature(column), lam * l1_share(rho), lam * l2_share(rho))


def _case(table: Phrase, X: Array, y: Array, j: int, lam: float, rho: float) -> Case:
    w = np.linspace(-1, 1.5, X.shape[1])
    arguments = {"X": X, "y": y, "w": w, "j": j, "lam": lam, "rho": rho}
    description = _("{table}, j = {j}, λ = {lam} and ρ = {rho}", table=table, j=j, lam=lam, rho=rho)
    return Case(description, arguments)


def _cases() -> list[Case]:
    X, y = regression(12, 4)
    settings = [(0, 0.5, 0.3), (3, 2.0, 0.8), (2, 1.5, 0.6), (1, 90.0, 0.7)]
    return [_case(x_of_shape(12, 4), X, y, j, lam, rho) for j, lam, rho in settings]


def _untidy() -> list[Untidy]:
    X, y = regression(10, 3)
    whole_X, whole_y = counts(10, 3)
    whole = {"X": whole_X, "y": whole_y, "w": np.array([1, 0, -2]), "j": 1, "lam": 0.4, "rho": 0.3}
    return [
        Untidy(_case(x_of_shape(10, 3), X, y, 2, 0.4, 1.0), _("With ρ = 1 this is the lasso.")),
        Untidy(_case(x_of_shape(10, 3), X, y, 0, 0.4, 0.0), _("With ρ = 0 this is ridge.")),
        Untidy(
            _case(x_of_shape(3, 6), *regression(3, 6), 5, 0.4, 0.3),
            _("The rows are the examples, whatever the shape."),
        ),
        Untidy(
            _case(_("X with one column"), *regression(8, 1), 0, 0.4, 0.3),
            _("There are no other weights here."),
        ),
        Untidy(Case(_("X, y and w of integers"), whole), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the weight"),),
    cases=_cases,
    untidy=_untidy,
    model=_step,
    mistakes=[
        Mistake(
            "Your penalty is n times too weak. The loss is a mean: where is its 1/n?", mean=False
        ),
        Mistake(
            "Your residual still has feature j's own part taken out. The best value of a weight "
            "cannot depend on its old value.",
            own_part=lambda h: 0,
        ),
        Mistake(
            "You fit feature j to y itself. The other weights already explain a part of y.",
            others=False,
        ),
        Mistake(
            "Your threshold uses all of λ. Only a share of the penalty is L1.",
            l1_share=lambda rho: 1,
        ),
        Mistake(
            "Your L2 term uses all of λ. It has only the share that L1 leaves.",
            l2_share=lambda rho: 1,
        ),
        Mistake(
            "The two shares are swapped. With ρ = 1 the penalty should be the lasso's.",
            l1_share=lambda rho: 1 - rho,
            l2_share=lambda rho: rho,
        ),
        Mistake(
            "You leave out the L2 term. What does it add to the parabola's curvature?",
            l2_share=lambda rho: 0,
        ),
        Mistake(
            "Your L2 term is half as strong as it should be. Differentiating w²/2 leaves no ½.",
            l2_share=lambda rho: (1 - rho) / 2,
        ),
        Mistake(UNIT_CURVATURE, curvature=lambda column: 1),
        Mistake(UNIT_CURVATURE, own_part=lambda h: 1),
        Mistake(UNIT_CURVATURE, curvature=lambda column: 1, own_part=lambda h: 1),
        Mistake(
            "You take the column's variance for the curvature. These columns are not centred.",
            curvature=lambda column: float(column.var()),
        ),
        Mistake(
            "You shrink the lasso's step as if the curvature were 1. Ridge's factor depends on "
            "the curvature too.",
            solve=lambda c, h, l1, l2: soft(c, l1) / h / (1 + l2),
        ),
        Mistake(
            "You divide the value by the curvature, but not the threshold. A steep direction has "
            "a low threshold.",
            solve=lambda c, h, l1, l2: soft(c / (h + l2), l1),
        ),
        Mistake(
            "Under a strong penalty your weight crosses zero. Where should the shrinkage stop?",
            solve=lambda c, h, l1, l2: (c - np.sign(c) * l1) / (h + l2),
        ),
        Mistake(
            "A negative weight comes out positive. Shrink the size, but keep the direction.",
            solve=lambda c, h, l1, l2: abs(soft(c, l1)) / (h + l2),
        ),
    ],
)
