"""sgd_spread(x, y, step_size, batch_size) -> the stationary variance of SGD's one weight."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression


def _spread(
    x: Array,
    y: Array,
    step_size: float,
    batch_size: int,
    *,
    centre: bool = False,
    fitted: bool = True,
    ddof: int = 0,
    noise: Callable[[Array, Array], float] | None = None,
    overshoot: float = 1,
    curvature_noise: Callable[[Array], float] | None = None,
    batch_powers: tuple[int, int] = (1, 1),
    power: float = 1,
) -> float:
    if centre:
        x, y = x - x.mean(), y - y.mean()
    h = np.mean(x**2)
    residuals = y - x * (x @ y) / (x @ x) if fitted else y
    of_gradient = noise(x, residuals) if noise else np.var(x * residuals, ddof=ddof)
    of_curvature = curvature_noise(x) if curvature_noise else np.var(x**2, ddof=ddof)
    added = step_size * of_gradient / batch_size ** batch_powers[0]
    removed = h * (2 - overshoot * step_size * h)
    removed -= step_size * of_curvature / batch_size ** batch_powers[1]
    return float(abs(added / removed) ** power)


def _case(x: NDArray[np.number], y: NDArray[np.number], step: float, batch: int) -> Case:
    return Case(
        _(
            "{n} rows, step_size = {step} and batch_size = {batch}",
            n=len(x),
            step=step,
            batch=batch,
        ),
        {"x": x, "y": y, "step_size": step, "batch_size": batch},
    )


def _cases() -> list[Case]:
    tables = [(regression(8, 2), 0.2, 2), (regression(15, 2), 0.3, 4), (regression(30, 2), 0.1, 3)]
    return [_case(X[:, 0], y, step, batch) for (X, y), step, batch in tables]


def _untidy() -> list[Untidy]:
    X, y = regression(6, 2)
    whole_X, whole_y = counts(10, 2)
    return [
        Untidy(_case(X[:, 0], y, 0.1, 1), _("A batch may hold a single row.")),
        Untidy(_case(X[:, 0], y, 0.1, 9), _("With replacement, a batch may outnumber the rows.")),
        Untidy(
            _case(X[:, 0], 2 * X[:, 0], 0.1, 2), _("If every row is fitted, SGD comes to rest.")
        ),
        Untidy(_case(whole_X[:, 0], whole_y, 0.02, 3), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the variance"),),
    cases=_cases,
    untidy=_untidy,
    model=_spread,
    mistakes=[
        Mistake(
            "That is the formula for additive noise. The curvature varies from batch to batch too.",
            curvature_noise=lambda x: 0,
        ),
        Mistake(
            "That is the limit for small steps. Keep every term in η².",
            curvature_noise=lambda x: 0,
            overshoot=0,
        ),
        Mistake(
            "You use the mean of x⁴. How far does one row's curvature stray from its mean?",
            curvature_noise=lambda x: np.mean(x**4),
        ),
        Mistake("You use the variance of x. One row's curvature is x².", curvature_noise=np.var),
        Mistake(
            "You take the residuals' size to be unrelated to x. Use each row's own gradient.",
            noise=lambda x, residuals: np.mean(x**2) * np.mean(residuals**2),
        ),
        Mistake(
            "You use the residuals' mean square. A row's gradient also has a factor x.",
            noise=lambda x, residuals: np.mean(residuals**2),
        ),
        Mistake("You measure the gradients' noise at w = 0. Measure it at w*.", fitted=False),
        Mistake("You centre the data, but this model has no intercept.", centre=True),
        Mistake(
            "Your variances divide by n − 1. The batches are drawn from these very rows.", ddof=1
        ),
        Mistake("Your result does not depend on the batch size.", batch_powers=(0, 0)),
        Mistake("A batch averages its rows' curvatures as well.", batch_powers=(1, 0)),
        Mistake("That is the standard deviation. Return the variance.", power=0.5),
    ],
)
