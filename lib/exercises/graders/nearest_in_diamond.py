"""nearest_in_diamond(w_star, budget) -> the nearest point whose L1 norm is within the budget."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS


def _threshold(sizes: Array, budget: float) -> float:
    """The amount to take from each size, stopping at zero, so that their sum is the budget."""
    excess = np.cumsum(np.sort(sizes)[::-1]) - budget
    return float(np.max(excess / np.arange(1, len(sizes) + 1)))


def _shrunk(sizes: Array, budget: float) -> Array:
    return np.maximum(sizes - _threshold(sizes, budget), 0)


def _largest_first(sizes: Array, budget: float) -> Array:
    larger = (sizes > sizes[:, None]) @ sizes
    return np.clip(budget - larger, 0, sizes)


def _nearest(
    w_star: Array,
    budget: float,
    *,
    shrink: Callable[[Array, float], Array] = _shrunk,
    spent: Callable[[Array], float] = lambda w: np.abs(w).sum(),
    signed: bool = True,
    in_order: bool = True,
) -> Array:
    sizes = np.abs(w_star)
    if spent(w_star) <= budget:
        return w_star
    sizes = shrink(sizes if in_order else np.sort(sizes)[::-1], budget)
    return np.sign(w_star) * sizes if signed else sizes


def _case(values: list[float], budget: float) -> Case:
    arguments = {"w_star": np.array(values), "budget": budget}
    description = _("w_star = {values} and budget = {budget}", values=values, budget=budget)
    return Case(description, arguments)


def _cases() -> list[Case]:
    return [
        _case([3.0, 1.0], 3.0),
        _case([0.4, -3.0, 2.0], 2.0),
        _case([-1.2, 0.3, 4.0, -2.5, 0.9, 0.1], 4.5),
        _case([1.5, -6.0, 0.5], 0.7),
        _case([0.5, -0.2, 0.1], 2.0),
        _case([1.0, -0.8, 0.9], 2.0),
    ]


def _untidy() -> list[Untidy]:
    return [
        Untidy(_case([2.0, -2.0, 2.0, 0.5], 1.0), _("Weights of equal size are shrunk alike.")),
        Untidy(
            _case([0.0, 3.0, 0.0, -2.0], 4.0), _("A weight that is zero has nothing to give up.")
        ),
        Untidy(_case([1.5, -0.5], 2.0), _("A point on the rim is allowed.")),
        Untidy(_case([0.0, 0.0], 1.0), _("The origin is within every budget.")),
        Untidy(_case([-3.0], 1.2), _("With one weight, the diamond is an interval.")),
        Untidy(_case([900.0, -700.0, 40.0], 500.0), _("How large can the threshold need to be?")),
        Untidy(
            _case([8.0, -7.4, 7.2, -6.5, 4.0, -0.1], 0.5),
            _(
                "Each weight that reaches zero leaves more for the others to give up. "
                "Do you go on until the budget is met?"
            ),
        ),
        Untidy(_case([3, -2, 1], 2.5), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the result"),),
    cases=_cases,
    untidy=_untidy,
    model=_nearest,
    mistakes=[
        Mistake(
            "You scale every weight by one factor. That reaches the rim, but not at its nearest "
            "point, and it never makes a zero.",
            shrink=lambda sizes, t: sizes * t / sizes.sum(),
        ),
        Mistake(
            "That is the nearest point of the disc. The budget is on the L1 norm.",
            shrink=lambda sizes, t: sizes * min(1, t / np.sqrt(sizes @ sizes)),
        ),
        Mistake(
            "You limit each weight separately. The budget is for the sum of their sizes.",
            shrink=np.minimum,
        ),
        Mistake(
            "You use the budget as the threshold. A larger budget needs a smaller λ.",
            shrink=lambda sizes, t: np.maximum(sizes - t, 0),
        ),
        Mistake(
            "You share the excess among all the weights. One that stops at zero gives up less "
            "than its share, so your result is still over the budget. If you sort the sizes, "
            "do the largest come first?",
            shrink=lambda sizes, t: np.maximum(sizes - (sizes.sum() - t) / len(sizes), 0),
        ),
        Mistake(
            "Small weights cross zero, and their sizes grow again. Where should they stop?",
            shrink=lambda sizes, t: sizes - (sizes.sum() - t) / len(sizes),
        ),
        Mistake(
            "You spend the budget on the largest weights first. At the nearest point, every "
            "weight that survives has lost the same amount.",
            shrink=_largest_first,
        ),
        Mistake(
            "You push a point that is already inside out to the rim. Can λ be negative?",
            spent=lambda w: np.inf,
        ),
        Mistake(
            "You leave a point alone if it is inside the disc. It may be outside the diamond.",
            spent=lambda w: np.sqrt(w @ w),
        ),
        Mistake(
            "You test the budget with the sum of the weights, in which opposite signs cancel.",
            spent=np.sum,
        ),
        Mistake(
            "Your threshold never exceeds the budget. How large must it be to zero every weight?",
            shrink=lambda sizes, t: np.maximum(sizes - min(_threshold(sizes, t), t), 0),
        ),
        Mistake("Negative weights come out positive. Only their sizes shrink.", signed=False),
        Mistake(
            "Your sizes come out sorted. Each belongs in the place of its own weight.",
            in_order=False,
        ),
    ],
)
