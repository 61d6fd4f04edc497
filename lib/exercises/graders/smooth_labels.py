"""smooth_labels(labels, classes, epsilon) -> targets of shape (len(labels), classes).

`epsilon` is the amount of smoothing, which the book writes α.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _


def _smooth_labels(
    labels: NDArray[np.int64],
    classes: int,
    epsilon: float,
    *,
    shares: Callable[[float, int], tuple[float, float]] = lambda e, k: (1 - e, e / (k - 1)),
    marked: Callable[[NDArray[np.bool_]], NDArray[np.bool_]] = lambda own: own,
) -> Array:
    return np.where(marked(labels[:, None] == np.arange(classes)), *shares(epsilon, classes))


def _case(labels: list[int], classes: int, epsilon: float) -> Case:
    arguments = {"labels": np.array(labels), "classes": classes, "epsilon": epsilon}
    description = _(
        "labels {labels}, {k} classes and α = {alpha}", labels=labels, k=classes, alpha=epsilon
    )
    return Case(description, arguments)


def _cases() -> list[Case]:
    return [
        _case([0, 2, 1, 2], 3, 0.1),
        _case([1, 0, 1], 2, 0.3),
        _case([3, 0, 4, 1, 2, 0], 5, 0.2),
        _case([2, 0, 1, 1], 3, 0.0),
    ]


def _untidy() -> list[Untidy]:
    absent = _("Do you count the classes from the labels? A batch need not hold every class.")
    return [
        Untidy(_case([3, 0], 5, 0.2), absent),
        Untidy(_case([2, 1, 2], 3, 0.1), absent),
        Untidy(_case([1], 4, 0.1), _("One label still gets a row of its own.")),
    ]


judge = Exercise(
    parts=(_("the result"),),
    cases=_cases,
    untidy=_untidy,
    model=_smooth_labels,
    mistakes=[
        Mistake(
            "That is the other convention, which shares α among all k classes. "
            "Here the true class gets none of it back.",
            shares=lambda e, k: (1 - e + e / k, e / k),
        ),
        Mistake(
            "Your rows sum to less than 1. Among how many classes is α shared?",
            shares=lambda e, k: (1 - e, e / k),
        ),
        Mistake(
            "Each wrong class gets the whole of α, so rows can sum to more than 1.",
            shares=lambda e, k: (1 - e, e),
        ),
        Mistake(
            "The true class gets a wrong class's share on top of its own, so rows sum to over 1.",
            shares=lambda e, k: (1 - e + e / (k - 1), e / (k - 1)),
        ),
        Mistake(
            "The true class still has 1. Where does the wrong classes' share come from?",
            shares=lambda e, k: (1, e / (k - 1)),
        ),
        Mistake(
            "The wrong classes get nothing. Where does α go? If you did assign it, "
            "check that the array holds floats.",
            shares=lambda e, k: (1 - e, 0),
        ),
        Mistake(
            "Your targets are cut down to whole numbers. Is the array's dtype that of the labels?",
            shares=lambda e, k: (int(1 - e), 0),
        ),
        Mistake(
            "Every row gets 1 − α at every label of the batch. An index such as [:, labels] picks "
            "whole columns, and each row needs only its own entry.",
            marked=lambda own: np.broadcast_to(own.any(axis=0), own.shape),
        ),
    ],
)
