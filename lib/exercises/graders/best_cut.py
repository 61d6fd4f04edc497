"""best_cut(x, first, second, l2, min_weight) -> the greatest gain of an allowed cut, or 0."""

import operator
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _


def _best_cut(
    x: Array,
    first: Array,
    second: Array,
    l2: float,
    min_weight: float,
    *,
    share: float = 0.5,
    parent: float = 1,
    child_l2: float = 1,
    parent_l2: float = 1,
    curvature: Callable[[Array], float] = np.sum,
    weight: Callable[[Array], float] = np.sum,
    sides: Callable[[Iterable[bool]], bool] = all,
    reaches: Callable[[float, float], bool] = operator.ge,
    position: Callable[[Array], Array] = np.asarray,
) -> float:
    def drop(rows: NDArray[np.bool_], strength: float) -> float:
        return float(share * first[rows].sum() ** 2 / (curvature(second[rows]) + strength * l2))

    places, best = position(x), 0.0
    for threshold in np.unique(places)[:-1]:
        left = places <= threshold
        if sides(reaches(weight(second[rows]), min_weight) for rows in (left, ~left)):
            children = drop(left, child_l2) + drop(~left, child_l2)
            best = max(best, children - parent * drop(left | ~left, parent_l2))
    return best


def _case(
    x: Sequence[float],
    first: Sequence[float],
    second: Sequence[float],
    l2: float,
    min_weight: float,
) -> Case:
    arrays = {"x": np.array(x), "first": np.array(first), "second": np.array(second)}
    description = _(
        "x {x}, first {first}, second {second}, l2 {l2} and min_weight {min_weight}",
        x=x,
        first=first,
        second=second,
        l2=str(l2),
        min_weight=str(min_weight),
    )
    return Case(description, {**arrays, "l2": l2, "min_weight": min_weight})


def _cases() -> list[Case]:
    # Sums of eighths are exact, so a side can reach min_weight exactly.
    x = [0.3, -1.2, 2.5, 0.9, -0.4, 1.6]
    second = [0.25, 0.125, 0.25, 0.125, 0.25, 0.125]
    low_outlier = [0.4, -0.9, 0.5, 0.3, 0.2, 0.6]
    high_outlier = [0.4, 0.3, -0.9, 0.5, 0.2, 0.6]
    return [
        _case(x, [0.5, -0.8, 0.4, 0.7, -0.3, 0.2], second, 1.0, 0.0),
        _case(x, low_outlier, second, 0.1, 0.3),
        _case(x, high_outlier, second, 0.1, 0.3),
        _case(x, low_outlier, second, 0.1, 0.375),
        _case(x, high_outlier, [1.0] * 6, 0.0, 2.0),
    ]


def _untidy() -> list[Untidy]:
    ones = [1.0] * 4
    return [
        Untidy(
            _case([1.0, 2.0, 2.0, 3.0], [-1.0, -2.0, 2.0, 1.5], ones, 0.0, 0.0),
            _("No threshold can part two rows with the same x."),
        ),
        Untidy(
            _case([1.0, 2.0, 3.0, 4.0], ones, ones, 2.0, 1.0),
            _("With an L2 penalty every gain can be negative. Return 0 then."),
        ),
        Untidy(
            _case([1.0, 2.0, 3.0, 4.0], [-1.0, -1.0, 1.0, 1.0], ones, 1.0, 3.0),
            _("There may be no allowed cut. Return 0 then."),
        ),
        Untidy(_case([1.0], [2.0], [1.0], 1.0, 0.0), _("A single row cannot be cut.")),
        Untidy(
            _case([3, 1, 2], [2, -1, 0], [1, 1, 1], 1, 1),
            _("The arrays may hold integers, and the gain may still be a fraction."),
        ),
    ]


judge = Exercise(
    parts=(_("the gain"),),
    cases=_cases,
    untidy=_untidy,
    model=_best_cut,
    mistakes=[
        Mistake("Your gain is twice the chapter's, like the one that XGBoost reports.", share=1),
        Mistake("You leave out what the leaf achieved before it was cut.", parent=0),
        Mistake("You leave out the L2 penalty.", child_l2=0, parent_l2=0),
        Mistake("The uncut leaf has the L2 penalty too.", parent_l2=0),
        Mistake("You divide by a count of rows. That is h only for squared loss.", curvature=len),
        Mistake("You compare min_weight with a count of rows. What does it limit?", weight=len),
        Mistake("You allow cuts with too light a side. Both must reach min_weight.", sides=any),
        Mistake("A side whose h equals min_weight is allowed.", reaches=operator.gt),
        Mistake(
            "You cut the rows in the order given. They are not sorted by x.",
            position=lambda x: np.arange(len(x)),
        ),
    ],
)
