"""kernel_ridge(X, y, X_new, lam, s) -> predictions, with the kernel exp(−‖x − x′‖/s)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression

SQUARED = _("You square the distance, as the Gaussian kernel does. This kernel takes it as it is.")


def _free_intercept(from_y: Array, from_ones: Array, y: Array) -> float:
    return float(from_y.sum() / from_ones.sum())


def _kernel_ridge(
    X: Array,
    y: Array,
    X_new: Array,
    lam: float,
    s: float,
    *,
    distance: Callable[[Array], Array] = lambda gaps: np.linalg.norm(gaps, axis=2),
    width: Callable[[float], float] = lambda s: s,
    multiple: Callable[[int], float] = lambda n: n,
    intercept: Callable[[Array, Array, Array], float] = _free_intercept,
    add_intercept: bool = True,
    standardize: bool = False,
) -> Array:
    n, scale = len(y), X.std(axis=0) if standardize else 1.0

    def kernel(rows: Array) -> Array:
        return np.exp(-distance((rows[:, None] - X) / scale) / width(s))

    system = kernel(X) + multiple(n) * lam * np.eye(n)
    from_y, from_ones = np.linalg.solve(system, np.column_stack([y, np.ones(n)])).T
    b = intercept(from_y, from_ones, y)
    predictions: Array = kernel(X_new) @ (from_y - b * from_ones) + b * add_intercept
    return predictions


def _case(X: ArrayLike, y: ArrayLike, X_new: ArrayLike, lam: float, s: float) -> Case:
    description = _(
        "X of shape {shape}, X_new of shape {new_shape}, λ = {lam} and s = {s}",
        shape=np.shape(X),
        new_shape=np.shape(X_new),
        lam=lam,
        s=s,
    )
    return Case(description, {"X": X, "y": y, "X_new": X_new, "lam": lam, "s": s})


def _drawn(n: int, m: int, p: int, lam: float, s: float) -> Case:
    X, y = regression(n + m, p)
    return _case(X[:n], y[:n], X[n:], lam, s)


def _cases() -> list[Case]:
    return [_drawn(12, 5, 2, 0.05, 1.5), _drawn(25, 7, 3, 0.01, 3.0), _drawn(6, 4, 9, 0.2, 5.0)]


def _untidy() -> list[Untidy]:
    X, y = regression(10, 3)
    whole_X, whole_y = counts(14, 2)
    return [
        Untidy(
            _case(np.tile(X, (2, 1)), np.r_[y, y + 1], X[:4], 0.1, 2.0),
            _(
                "Rows may repeat. "
                "Their distance is zero, and the kernel matrix alone has no inverse."
            ),
        ),
        Untidy(_drawn(8, 1, 1, 0.1, 0.7), _("X may have one column, and X_new one row.")),
        Untidy(_case(whole_X[:10], whole_y[:10], whole_X[10:], 0.03, 4.0), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the predictions"),),
    cases=_cases,
    untidy=_untidy,
    model=_kernel_ridge,
    mistakes=[
        Mistake(
            "You add λ to the diagonal. The objective has the mean loss: where does its n go?",
            multiple=lambda n: 1,
        ),
        Mistake(
            "Your penalty is twice too strong. The loss and the penalty each have a ½.",
            multiple=lambda n: 2 * n,
        ),
        Mistake(
            "You fit no intercept. Adding a constant to y should add it to every prediction.",
            intercept=lambda from_y, from_ones, y: 0.0,
        ),
        Mistake(
            "You take the mean of y as the intercept. That needs centred features, and a kernel's "
            "are not. What must the dual coefficients sum to?",
            intercept=lambda from_y, from_ones, y: y.mean(),
        ),
        Mistake(
            "You penalize the intercept, which is what adding 1 to the kernel does.",
            intercept=lambda from_y, from_ones, y: from_y.sum() / (1 + from_ones.sum()),
        ),
        Mistake("You find the intercept, but leave it out of the result.", add_intercept=False),
        Mistake(SQUARED, distance=lambda gaps: (gaps**2).sum(axis=2)),
        Mistake(SQUARED, distance=lambda gaps: (gaps**2).sum(axis=2), width=lambda s: 2 * s**2),
        Mistake(
            "You add up absolute differences. The distance here is the ordinary, Euclidean one.",
            distance=lambda gaps: np.abs(gaps).sum(axis=2),
        ),
        Mistake(
            "You multiply the distance by s. A larger s should make the kernel wider.",
            width=lambda s: 1 / s,
        ),
        Mistake("You divide by 2s², as the Gaussian kernel does.", width=lambda s: 2 * s**2),
        Mistake("You standardize the columns. Use them as they are given.", standardize=True),
    ],
)
