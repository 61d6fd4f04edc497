"""group_lam_max(X, y, groups) -> the smallest λ at which the group lasso keeps no group."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression


def _covariances(X: Array, y: Array) -> Array:
    return X.T @ (y - y.mean()) / len(y)


def _lam_max(
    X: Array,
    y: Array,
    groups: Array,
    *,
    gradient: Callable[[Array, Array], Array] = _covariances,
    norm: float = 2,
    power: int = 1,
    size_power: float = 0.5,
    pick: Callable[[list[float]], float] = max,
) -> float:
    c = gradient(X, y)
    blocks = [c[groups == label] for label in np.unique(groups)]
    return pick([np.linalg.norm(b, norm) ** power / len(b) ** size_power for b in blocks])


def _case(X: Array, y: Array, groups: list[int]) -> Case:
    arguments = {"X": X, "y": y, "groups": np.array(groups)}
    description = _("X of shape {shape} and groups = {groups}", shape=X.shape, groups=groups)
    return Case(description, arguments)


def _cases() -> list[Case]:
    return [
        _case(*regression(12, 5), [0, 0, 1, 1, 1]),
        _case(*regression(20, 9), [0, 0, 0, 0, 1, 1, 2, 2, 2]),
        _case(*regression(15, 6), [0, 1, 1, 2, 2, 2]),
    ]


def _untidy() -> list[Untidy]:
    X, y = regression(10, 4)
    X[:, 0] = 3
    whole_X, whole_y = counts(11, 4)
    whole = {"X": whole_X, "y": whole_y, "groups": np.array([0, 0, 1, 1])}
    return [
        Untidy(
            _case(*regression(14, 6), [1, 0, 1, 0, 1, 0]),
            _("The columns of a group need not be next to each other."),
        ),
        Untidy(
            _case(*regression(11, 5), [40, 40, 7, -2, -2]),
            _("The labels need not count up from zero."),
        ),
        Untidy(
            _case(*regression(4, 7), [0, 0, 0, 1, 1, 1, 1]),
            _("There are more columns than rows, but the gradient at zero needs no inverse."),
        ),
        Untidy(_case(X, y, [0, 1, 1, 1]), _("A constant column has a gradient of length zero.")),
        Untidy(Case(_("X and y of integers"), whole), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("λ"),),
    cases=_cases,
    untidy=_untidy,
    model=_lam_max,
    mistakes=[
        Mistake(
            "Your λ is n times too large. The loss is a mean: where is its 1/n?",
            gradient=lambda X, y: len(y) * _covariances(X, y),
        ),
        Mistake(
            "You divide by n − 1, as np.cov does. The loss is a mean over all n rows.",
            gradient=lambda X, y: _covariances(X, y) * len(y) / (len(y) - 1),
        ),
        Mistake(
            "You leave out the intercept. What is the residual when every weight is zero?",
            gradient=lambda X, y: X.T @ y / len(y),
        ),
        Mistake(
            "You standardize the columns. Here the penalty is on the weights of X as given.",
            gradient=lambda X, y: _covariances(X / X.std(axis=0), y),
        ),
        Mistake("You leave out the penalty weights, which favours large groups.", size_power=0),
        Mistake("You divide by a group's size. Its penalty weight is smaller.", size_power=1),
        Mistake(
            "You multiply by the penalty weight. A heavier penalty zeroes a group at a smaller λ.",
            size_power=-0.5,
        ),
        Mistake("You add up absolute values. A group is judged by its L2 length.", norm=1),
        Mistake("You use a squared length. The threshold applies to the length itself.", power=2),
        Mistake(
            "That is the lasso's answer, from the largest single entry. Use the whole group.",
            norm=np.inf,
            size_power=0,
        ),
        Mistake("That λ suits only the weakest group. Every group must be zero.", pick=min),
    ],
)
