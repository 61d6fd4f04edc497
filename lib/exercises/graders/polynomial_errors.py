"""polynomial_errors(x, y, x_test, y_test, degree) -> training RMSE, test RMSE."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _, sentences
from lib.exercises.samples import WHOLE_NUMBERS

Rows = tuple[NDArray[np.number], NDArray[np.number]]


def _polynomial_errors(
    x: Array,
    y: Array,
    x_test: Array,
    y_test: Array,
    degree: int,
    *,
    powers: Callable[[int], range] = lambda degree: range(degree + 1),
    fitted_to: str = "training",
    order: int = 1,
    count: Callable[[int, int, int], int] = lambda rows, training_rows, parameters: rows,
    size: Callable[[Array, int], float] = lambda errors, count: (np.sum(errors**2) / count) ** 0.5,
) -> tuple[float, float]:
    exponents = np.array(powers(degree))
    training, test = (x[:, None] ** exponents, y), (x_test[:, None] ** exponents, y_test)
    both = np.vstack([training[0], test[0]]), np.r_[y, y_test]
    sources = {"training": (training, training), "each": (training, test), "both": (both, both)}
    sizes = []
    for (A, targets), source in zip((training, test), sources[fitted_to], strict=True):
        theta = np.linalg.lstsq(*source)[0][::order]
        sizes.append(size(A @ theta - targets, count(len(A), len(x), len(theta))))
    return sizes[0], sizes[1]


def _sample(n: int) -> tuple[Array, Array]:
    """Unsorted, uncentred points on a curve that no polynomial of low degree follows."""
    rng = np.random.default_rng(n)
    x = rng.uniform(-1, 2, n)
    return x, 4 + 3 * np.sin(2.5 * x) + rng.standard_normal(n)


def _case(training: Rows, test: Rows, degree: int) -> Case:
    (x, y), (x_test, y_test) = training, test
    return Case(
        _(
            "degree {degree}, x of length {n} and x_test of length {n_test}",
            degree=degree,
            n=len(x),
            n_test=len(x_test),
        ),
        {"x": x, "y": y, "x_test": x_test, "y_test": y_test, "degree": degree},
    )


def _cases() -> list[Case]:
    shapes = [(12, 20, 2), (15, 9, 1), (10, 25, 3)]
    return [_case(_sample(n), _sample(n_test), degree) for n, n_test, degree in shapes]


def _untidy() -> list[Untidy]:
    training, test = _sample(14), _sample(8)
    x, y, x_test, y_test = (np.round(2 * values).astype(np.int64) for values in training + test)
    return [
        Untidy(_case(training, test, 0), _("A polynomial of degree 0 is an intercept alone.")),
        Untidy(
            _case(training, _sample(1), 2), _("One test row is enough: nothing is fitted to it.")
        ),
        Untidy(
            _case((np.round(training[0]), training[1]), test, 2),
            _("Some values of x are repeated here, and every row counts."),
        ),
        Untidy(
            _case((x, y), (x_test, y_test), 2), sentences(_("These are integers."), WHOLE_NUMBERS)
        ),
    ]


judge = Exercise(
    parts=(_("training RMSE"), _("test RMSE")),
    cases=_cases,
    untidy=_untidy,
    model=_polynomial_errors,
    mistakes=[
        Mistake(
            "You fit a second polynomial to the test set, which gives another training error. "
            "Score the first one on both sets.",
            fitted_to="each",
        ),
        Mistake(
            "You fit to both sets together. The test rows must have no part in the fit.",
            fitted_to="both",
        ),
        Mistake(
            "Your polynomial is one degree too low. How many parameters has degree d?",
            powers=range,
        ),
        Mistake(
            "Your polynomial is one degree too high. Its last power should be the degree itself.",
            powers=lambda degree: range(degree + 2),
        ),
        Mistake(
            "Your polynomial has no intercept: it is forced through the origin.",
            powers=lambda degree: range(1, degree + 1),
        ),
        Mistake(
            "You predict with the parameters in reverse order. Some NumPy functions list the "
            "highest power first, and others the lowest.",
            order=-1,
        ),
        Mistake(
            "You return mean squared errors. An RMSE has the units of y.",
            size=lambda errors, count: errors @ errors / count,
        ),
        Mistake(
            "You return mean absolute errors. The root comes last, after the mean of the squares.",
            size=lambda errors, count: np.abs(errors).sum() / count,
        ),
        Mistake(
            "You divide by the number of rows after taking the root. The mean belongs inside it.",
            size=lambda errors, count: np.sqrt(errors @ errors) / count,
        ),
        Mistake(
            "You take the standard deviation of the errors, which ignores their mean. "
            "On the test set that mean need not be zero.",
            size=lambda errors, count: np.sqrt(errors.var() * len(errors) / count),
        ),
        Mistake(
            "You halve the squared errors. An RMSE has no ½.",
            size=lambda errors, count: np.sqrt(errors @ errors / (2 * count)),
        ),
        Mistake(
            "You sum over the rows, so a larger set looks worse. Where is the mean?",
            count=lambda rows, training_rows, parameters: 1,
        ),
        Mistake(
            "You divide both sums by the number of training rows. The test set has its own size.",
            count=lambda rows, training_rows, parameters: training_rows,
        ),
        Mistake(
            "You subtract the number of parameters from the number of rows, as an estimate of σ "
            "would. An RMSE takes a plain mean.",
            count=lambda rows, training_rows, parameters: rows - parameters,
        ),
    ],
)
