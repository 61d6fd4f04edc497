"""logistic_cost(theta, X, y, lam) -> cost, gradient; theta[0] is the intercept."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape

# A setting of this type gives two factors from n: one for the cost and one for the gradient.
Factors = Callable[[int], tuple[float, float]]


def _logistic_cost(
    theta: Array,
    X: Array,
    y: Array,
    lam: float,
    *,
    loss: Factors = lambda n: (1, 1),
    penalty: Factors = lambda n: (1, 1),
    penalize_intercept: tuple[bool, bool] = (False, False),
    signs: Callable[[Array], Array] = lambda y: 2 * y - 1,
    chain_rule: bool = True,
) -> tuple[float, Array]:
    n = len(y)
    design = np.column_stack([np.ones(n), X])
    margins = signs(y) * (design @ theta)
    in_cost, in_gradient = (np.r_[theta[0] * wrongly, theta[1:]] for wrongly in penalize_intercept)
    mean_loss = np.mean(np.logaddexp(0, -margins))
    errors = -np.exp(-np.logaddexp(0, margins)) * (signs(y) if chain_rule else 1)
    slope = design.T @ errors / n
    return (
        loss(n)[0] * mean_loss + penalty(n)[0] * lam / 2 * (in_cost @ in_cost),
        loss(n)[1] * slope + penalty(n)[1] * lam * in_gradient,
    )


def _cases() -> list[Case]:
    cases = []
    for n, p, lam in [(30, 3, 0.5), (12, 5, 2.0), (20, 1, 1.0), (25, 4, 0.0)]:
        X, y = regression(n, p)
        theta = np.r_[0.8, np.linspace(-0.6, 0.5, p)]
        arguments = {"theta": theta, "X": X, "y": (y > np.median(y)).astype(float), "lam": lam}
        description = _(
            "X of shape {shape}, {count} parameters and λ = {lam}",
            shape=X.shape,
            count=p + 1,
            lam=lam,
        )
        cases.append(Case(description, arguments))
    return cases


def _untidy() -> list[Untidy]:
    X = regression(9, 3)[0]
    y = np.array([0, 0, 1, 0, 0, 0, 0, 1, 0])
    tables = [
        (_("2 ones among 9 labels"), X, y * 1.0, _("Each row counts once, whatever its class.")),
        (_("labels that are all 0"), X, np.zeros(9), _("The cost is defined even for one class.")),
        (_("labels that are all 1"), X, np.ones(9), _("The cost is defined even for one class.")),
        (
            x_of_shape(3, 5),
            regression(3, 5)[0],
            y[:3] * 1.0,
            _("The rows are the examples, whatever the shape."),
        ),
        (_("X and y of integers"), counts(9, 3)[0], y, WHOLE_NUMBERS),
        (
            _("scores in the thousands"),
            np.r_[X, -X] * 2000,
            np.r_[y, y] * 1.0,
            _(
                "Here exp can overflow, and a probability rounds to 0 or 1. "
                "Which forms of the loss and of the sigmoid are safe for any score?"
            ),
        ),
    ]
    untidy = []
    for name, features, labels, hint in tables:
        theta = np.r_[-0.7, np.linspace(0.4, -0.3, features.shape[1])]
        arguments = {"theta": theta, "X": features, "y": labels, "lam": 0.3}
        description = _("{inputs} and λ = {lam}", inputs=name, lam=0.3)
        untidy.append(Untidy(Case(description, arguments), hint))
    return untidy


judge = Exercise(
    parts=(_("cost"), _("gradient")),
    cases=_cases,
    untidy=_untidy,
    model=_logistic_cost,
    mistakes=[
        Mistake(
            "You penalize the intercept, theta[0]. Only the weights belong in the penalty.",
            penalize_intercept=(True, True),
        ),
        Mistake(
            "Your gradient penalizes the intercept, though your cost rightly does not.",
            penalize_intercept=(False, True),
        ),
        Mistake(
            "Your cost penalizes the intercept, though your gradient rightly does not.",
            penalize_intercept=(True, False),
        ),
        Mistake(
            "Your margins use y as it is, so every row of class 0 has a margin of zero. "
            "Which sign should such a row's score get?",
            signs=lambda y: y,
        ),
        Mistake(
            "Your margins have the wrong sign: a correct row's should be positive.",
            signs=lambda y: 1 - 2 * y,
        ),
        Mistake(
            "Your gradient stops at the derivative with respect to the margin. "
            "How does the margin change with the score, in each class?",
            chain_rule=False,
        ),
        Mistake("You sum the loss over the rows. Where is its 1/n?", loss=lambda n: (n, n)),
        Mistake("Your cost is a mean, but your gradient lost its 1/n.", loss=lambda n: (1, n)),
        Mistake("Your gradient is a mean, but your cost lost its 1/n.", loss=lambda n: (n, 1)),
        Mistake("The log loss in your cost has the wrong sign.", loss=lambda n: (-1, 1)),
        Mistake(
            "The loss's gradient has the wrong sign: it should point uphill.",
            loss=lambda n: (1, -1),
        ),
        Mistake(
            "You divide the penalty by n, as in the λ/2m convention. Only the loss is a mean.",
            penalty=lambda n: (1 / n, 1 / n),
        ),
        Mistake("Your penalty is twice too strong. It carries a ½.", penalty=lambda n: (2, 2)),
        Mistake("The penalty in your cost lost its ½.", penalty=lambda n: (2, 1)),
        Mistake(
            "The penalty in your gradient is twice too strong. Differentiate (λ/2)‖w‖² again.",
            penalty=lambda n: (1, 2),
        ),
        Mistake("The penalty is in your cost but not in your gradient.", penalty=lambda n: (1, 0)),
        Mistake("The penalty is in your gradient but not in your cost.", penalty=lambda n: (0, 1)),
        Mistake("λ has no effect on your cost or your gradient.", penalty=lambda n: (0, 0)),
    ],
)
