"""keras_to_glmnet(l1, l2, y) -> glmnet's lambda and alpha, for a mean squared error."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression


def _convert(
    l1: float,
    l2: float,
    y: Array,
    *,
    a: float = 2,
    l2_factor: float = 2,
    spread: Callable[[Array], float] = np.std,
    l1_power: int = 0,
    l2_power: int = 1,
    rows_power: int = 0,
    share: Callable[[float, float], float] = lambda theirs, ours: theirs,
) -> tuple[float, float]:
    lasso, ridge, s = l1 / a, l2_factor * l2 / a, spread(y)
    glmnet_lasso = lasso * s**l1_power
    strength = glmnet_lasso + ridge * s**l2_power
    alpha = share(glmnet_lasso / strength, lasso / (lasso + ridge))
    return strength * len(y) ** rows_power, alpha


def _case(l1: float, l2: float, y: NDArray[np.number]) -> Case:
    description = _("l1 = {l1}, l2 = {l2} and {count} targets", l1=l1, l2=l2, count=len(y))
    return Case(description, {"l1": l1, "l2": l2, "y": y})


def _cases() -> list[Case]:
    settings = [(0.6, 0.1, 8, 3.0), (0.02, 0.3, 15, 0.1), (3.0, 0.05, 30, 40.0)]
    return [_case(l1, l2, units * regression(n, 3)[1]) for l1, l2, n, units in settings]


def _untidy() -> list[Untidy]:
    y = regression(12, 3)[1]
    return [
        Untidy(_case(0.0, 0.3, y), _("With no L1 penalty, the model is ridge.")),
        Untidy(_case(0.3, 0.0, y), _("With no L2 penalty, the model is the lasso.")),
        Untidy(_case(3e-6, 1e-6, y), _("The rule is the same for a weak penalty.")),
        Untidy(_case(1, 2, counts(12, 3)[1]), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("lambda"), _("alpha")),
    cases=_cases,
    untidy=_untidy,
    model=_convert,
    mistakes=[
        Mistake(
            "Your penalty is twice too strong. Keras's mean squared error has no ½: what is a?",
            a=1,
        ),
        Mistake(
            "Your penalty is four times too strong. Keras's loss is twice glmnet's: "
            "what must you do to its whole objective?",
            a=0.5,
        ),
        Mistake(
            "You take l1 and l2 for λρ and λ(1 − ρ). With this loss, that holds for only one.",
            a=1,
            l2_factor=1,
        ),
        Mistake(
            "Your L2 part is half as strong as it should be. glmnet's has a ½, and Keras's none.",
            l2_factor=1,
        ),
        Mistake(
            "Your L2 part does not depend on y. What does glmnet do to a numeric target?",
            l2_power=0,
        ),
        Mistake(
            "You divide the L2 part by s. glmnet does that itself, and your setting must undo it.",
            l2_power=-1,
        ),
        Mistake("You scale the L1 part by s too, but a lasso needs no conversion.", l1_power=1),
        Mistake(
            "Your standard deviation divides by n − 1, as R's sd does. glmnet's divides by n.",
            spread=lambda y: np.std(y, ddof=1),
        ),
        Mistake("You scale by the variance of y. s is its standard deviation.", spread=np.var),
        Mistake("Your lambda grows with n. Both libraries average the loss.", rows_power=1),
        Mistake("Your lambda falls with n. Both libraries average the loss.", rows_power=-1),
        Mistake(
            "Your alpha is the book's ρ. Rescaling only the L2 part changes the mixture too.",
            share=lambda theirs, ours: ours,
        ),
        Mistake(
            "Your alpha is the share of L2. In glmnet, alpha = 1 is the lasso.",
            share=lambda theirs, ours: 1 - theirs,
        ),
    ],
)
