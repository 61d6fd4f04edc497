"""tikhonov(X, y, lam, order) -> the signal, under a penalty on its differences of that order."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape

PAST_THE_END = _(
    "Your D has rows that run past an end of the signal, so it penalizes even a constant. "
    "How many differences do p samples have?"
)


def _differences(p: int, order: int) -> Array:
    return np.diff(np.eye(p), order, axis=0)


def _repeated(square: Callable[[int], Array]) -> Callable[[int, int], Array]:
    return lambda p, order: np.linalg.matrix_power(square(p), order)


def _square_stencil(p: int, order: int) -> Array:
    stencils = [{0: 1}, {0: -1, 1: 1}, {-1: 1, 0: -2, 1: 1}]
    return np.sum([entry * np.eye(p, k=k) for k, entry in stencils[order].items()], axis=0)


def _tikhonov(
    X: Array,
    y: Array,
    lam: float,
    order: int,
    *,
    count: Callable[[int, int], float] = lambda n, p: n,
    strength: Callable[[float], float] = lambda lam: lam,
    operator: Callable[[int, int], Array] = _differences,
    centre: bool = False,
    summed_target: bool = False,
) -> Array:
    n, p = X.shape
    if centre:
        X = X - X.mean(axis=0)
    D = operator(p, order)
    penalty = count(n, p) * strength(lam) * D.T @ D
    target = X.T @ y * (n if summed_target else 1)
    return np.linalg.solve(X.T @ X + penalty, target).astype(np.float64)


def _case(table: Phrase, X: Array, y: Array, lam: float, order: int) -> Case:
    arguments = {"X": X, "y": y, "lam": lam, "order": order}
    description = _("{table}, λ = {lam} and order {order}", table=table, lam=lam, order=order)
    return Case(description, arguments)


def _cases() -> list[Case]:
    settings = [(8, 8, 0.3, 1), (14, 6, 2.0, 2), (12, 5, 0.5, 0), (20, 7, 0.1, 1)]
    return [_case(x_of_shape(n, p), *regression(n, p), lam, order) for n, p, lam, order in settings]


def _untidy() -> list[Untidy]:
    X, y = regression(10, 6)
    X[:, 2] = 0
    whole_X, whole_y = counts(10, 5)
    whole = {"X": whole_X, "y": whole_y, "lam": 0.37, "order": 1}
    return [
        Untidy(
            _case(x_of_shape(5, 9), *regression(5, 9), 0.4, 2),
            _("There are more unknowns than measurements, so XᵀX alone has no inverse."),
        ),
        Untidy(
            _case(_("X with a column of zeros"), X, y, 0.4, 1),
            _("No measurement sees that sample, but the penalty ties it to its neighbours."),
        ),
        Untidy(Case(_("X of integers, λ = 0.37 and order 1"), whole), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the signal"),),
    cases=_cases,
    untidy=_untidy,
    model=_tikhonov,
    mistakes=[
        Mistake(
            "Your penalty is n times too weak. The loss is a mean: where is its 1/n?",
            count=lambda n, p: 1,
        ),
        Mistake(
            "Your signal is n times too large. Did you divide only one side of the equations by n?",
            summed_target=True,
        ),
        Mistake(
            "You take n to be the number of unknowns. The loss is a mean over the measurements.",
            count=lambda n, p: p,
        ),
        Mistake(
            "Your penalty has λ² in it. Whatever multiplies D is squared along with it.",
            strength=lambda lam: lam**2,
        ),
        Mistake(
            "Your penalty has (nλ)² in it. Whatever multiplies D is squared along with it.",
            count=lambda n, p: n**2,
            strength=lambda lam: lam**2,
        ),
        Mistake(
            "Your penalty is twice too strong. Both it and the loss carry a ½.",
            strength=lambda lam: 2 * lam,
        ),
        Mistake(
            "You penalize the size of w, whatever the order. That is right for order 0 alone.",
            operator=lambda p, order: np.eye(p),
        ),
        Mistake(
            "You always take first differences. Order 0 takes none, and order 2 takes them twice.",
            operator=lambda p, order: _differences(p, 1),
        ),
        Mistake(
            "Your differences wrap round. The last sample is not a neighbour of the first.",
            operator=_repeated(lambda p: np.roll(np.eye(p), 1, axis=1) - np.eye(p)),
        ),
        Mistake(PAST_THE_END, operator=_repeated(lambda p: np.eye(p, k=1) - np.eye(p))),
        Mistake(PAST_THE_END, operator=_repeated(lambda p: np.eye(p) - np.eye(p, k=-1))),
        Mistake(PAST_THE_END, operator=_square_stencil),
        Mistake(
            "For order 2 you subtract samples two apart, which still measures slope. "
            "Bending is the difference of the differences.",
            operator=lambda p, order: (
                np.eye(p)[order:] - np.eye(p)[:-order] if order else np.eye(p)
            ),
        ),
        Mistake(
            "You centre X. A forward model is used as given, and there is no intercept.",
            centre=True,
        ),
    ],
)
