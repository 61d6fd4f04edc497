"""largest_score(H, w_true) -> the largest size of a score in the irrepresentable condition."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import regression


def _model(
    H: Array,
    w_true: Array,
    *,
    is_real: Callable[[Array], Array] = np.abs,
    signs: Callable[[Array], Array] = np.sign,
    fit: Callable[..., Array] = np.linalg.solve,
    combine: Callable[[Array, Array], Array] = np.matmul,
    largest: Callable[[Array], float] = lambda scores: np.abs(scores).max(),
    score_all: bool = False,
) -> float:
    real = is_real(w_true) > 0
    scored = ~real | score_all
    fitted = fit(H[np.ix_(real, real)], H[np.ix_(real, scored)])
    return largest(combine(signs(w_true[real]), fitted))


def _case(w_true: list[float], rows: int = 12) -> Case:
    H = np.corrcoef(regression(rows, len(w_true))[0].T)
    description = _(
        "w_true = {w_true} and the correlations of {rows} rows", w_true=w_true, rows=rows
    )
    return Case(description, {"H": H, "w_true": np.array(w_true)})


def _cases() -> list[Case]:
    return [
        _case([2.0, -0.5, 0.0, 0.0, 0.0]),
        _case([-1.5, -3.0, 0.4, 0.0, 0.0, 0.0]),
        _case([0.7, 2.0, 1.2, -4.0, 0.0, 0.0, 0.0, 0.0]),
    ]


def _untidy() -> list[Untidy]:
    return [
        Untidy(_case([0.0, 2.0, 0.0, -1.0, 3.0]), _("The real features need not come first.")),
        Untidy(_case([1e-9, -2.0, 0.0, 0.0]), _("A weight is real however small it is.")),
        Untidy(_case([-2.0, 0.0, 0.0]), _("There may be only one real feature.")),
        Untidy(
            _case([1.0, -2.0, 0.0, 0.0, 0.0, 0.0, 0.0], rows=5),
            _("With more features than rows, H has no inverse. Only the real block needs one."),
        ),
    ]


judge = Exercise(
    parts=(_("the result"),),
    cases=_cases,
    untidy=_untidy,
    model=_model,
    mistakes=[
        Mistake(
            "You use the true weights themselves. Does the penalty's slope depend on their size?",
            signs=lambda w: w,
        ),
        Mistake("You treat every real weight as positive. Their signs matter.", signs=np.ones_like),
        Mistake(
            "Features with negative weights are counted as useless, but they are real too.",
            is_real=lambda w: w,
        ),
        Mistake(
            "You use plain correlations. They are the least-squares weights only if the real "
            "features are uncorrelated.",
            fit=lambda block, cross: cross,
        ),
        Mistake(
            "You multiply by the real features' block of H. Least squares needs its inverse.",
            fit=np.matmul,
        ),
        Mistake(
            "You invert the real features' block entry by entry, which is not the matrix inverse.",
            fit=lambda block, cross: (1 / block) @ cross,
        ),
        Mistake(
            "That is the worst case over all signs. With the true signs, terms can cancel.",
            combine=lambda signs, fitted: np.abs(signs) @ np.abs(fitted),
        ),
        Mistake(
            "A large negative score breaks the condition too. Compare the scores by size.",
            largest=np.max,
        ),
        Mistake(
            "You take the size of the largest score, which can miss a large negative one.",
            largest=lambda scores: abs(scores.max()),
        ),
        Mistake(
            "You add up the scores' sizes, but each useless feature is tested on its own.",
            largest=lambda scores: np.abs(scores).sum(),
        ),
        Mistake(
            "Your result is never below 1. A real feature always scores ±1, so leave those out.",
            score_all=True,
        ),
    ],
)
