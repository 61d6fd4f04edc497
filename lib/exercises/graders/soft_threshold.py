"""soft_threshold(value, threshold) -> an array like `value`."""

from typing import TypeVar

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS

Value = TypeVar("Value", float, Array)


def soft(value: Value, threshold: float) -> Value:
    return np.sign(value) * np.maximum(np.abs(value) - threshold, 0.0)


def _case(values: list[float], threshold: float) -> Case:
    arguments = {"value": np.array(values), "threshold": threshold}
    description = _(
        "value = {values} and threshold = {threshold}", values=values, threshold=threshold
    )
    return Case(description, arguments)


def _cases() -> list[Case]:
    values = [-3.0, -1.2, -0.4, 0.0, 0.1, 0.7, 2.5]
    return [_case(values, threshold) for threshold in (1.0, 0.3, 0.0, 5.0)]


def _untidy() -> list[Untidy]:
    return [
        Untidy(_case([2.0, -0.2, -3.0, 2.0, 0.9], 0.5), _("Each entry keeps its place.")),
        Untidy(
            _case([-1.5, 1.5, 4.0], 1.5), _("What is left of a value exactly at the threshold?")
        ),
        Untidy(_case([-3e-6, 5e-7, 2e-6], 1e-6), _("The rule is the same in any units.")),
        Untidy(_case([-3, 0, 1, 2], 0.5), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the result"),),
    cases=_cases,
    untidy=_untidy,
    model=lambda value, threshold, rule=soft: rule(value, threshold),
    mistakes=[
        Mistake(
            "That is hard thresholding: large values pass untouched. L1 shrinks them too.",
            rule=lambda v, t: v * (np.abs(v) > t),
        ),
        Mistake(
            "Negative values come out positive. Shrink the size, but keep the direction.",
            rule=lambda v, t: np.maximum(np.abs(v) - t, 0),
        ),
        Mistake(
            "Small values overshoot and change sign. Where should the shrinkage stop?",
            rule=lambda v, t: v - t * np.sign(v),
        ),
        Mistake(
            "Every negative value becomes zero. The rule treats both signs alike.",
            rule=lambda v, t: np.maximum(v - t, 0),
        ),
        Mistake(
            "Large negative values move away from zero. They should move toward it.",
            rule=lambda v, t: (v - t) * (np.abs(v) > t),
        ),
        Mistake(
            "You return the part that the threshold removes, not the part that is left.",
            rule=lambda v, t: np.clip(v, -t, t),
        ),
        Mistake(
            "That is ridge's scaling, which never reaches zero. L1 subtracts a fixed amount.",
            rule=lambda v, t: v / (1 + t),
        ),
        Mistake(
            "You shrink by half the threshold. With the ½ in this book's loss, no 2 is left over.",
            rule=lambda v, t: soft(v, t / 2),
        ),
        Mistake(
            "All entries come out the same size. np.max finds one largest entry; "
            "np.maximum compares entry by entry.",
            rule=lambda v, t: np.sign(v) * np.max(np.abs(v) - t),
        ),
    ],
)
