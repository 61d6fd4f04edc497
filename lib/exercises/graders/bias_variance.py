"""bias_variance(predictions, truth, noise) -> squared bias, variance, test MSE. A fit is a row."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _, sentences
from lib.exercises.samples import WHOLE_NUMBERS


def _bias_variance(
    predictions: Array,
    truth: Array,
    noise: float,
    *,
    bias_term: Callable[[Array], Array] = lambda errors: errors.mean(axis=0) ** 2,
    scatter: Callable[[Array, Array], Array] = lambda fits, truth: fits.var(axis=0),
    over_inputs: Callable[[Array], float] = np.mean,
    noise_term: Callable[[float], float] = lambda noise: noise**2,
    total_from: str = "parts",
) -> tuple[float, float, float]:
    errors = predictions - truth
    bias_squared = over_inputs(bias_term(errors))
    variance = over_inputs(scatter(predictions, truth))
    totals = {"parts": bias_squared + variance, "errors": float(np.mean(errors**2)), "nothing": 0.0}
    return bias_squared, variance, totals[total_from] + noise_term(noise)


def _table(fits: int, inputs: int) -> tuple[Array, Array]:
    """Predictions whose bias and scatter differ from input to input, and the truth."""
    rng = np.random.default_rng([fits, inputs])
    truth = 3 + 2 * rng.standard_normal(inputs)
    scatter = np.linspace(0.5, 2, inputs) * rng.standard_normal((fits, inputs))
    return truth + np.linspace(-1.5, 2.5, inputs) + scatter, truth


def _case(predictions: NDArray[np.number], truth: NDArray[np.number], noise: float) -> Case:
    return Case(
        _("predictions of shape {shape} and σ = {noise}", shape=predictions.shape, noise=noise),
        {"predictions": predictions, "truth": truth, "noise": noise},
    )


def _cases() -> list[Case]:
    return [_case(*_table(8, 5), 0.5), _case(*_table(4, 9), 2.0), _case(*_table(30, 3), 0.3)]


def _untidy() -> list[Untidy]:
    predictions, truth = (np.round(values).astype(np.int64) for values in _table(7, 4))
    return [
        Untidy(_case(*_table(5, 5), 0.5), _("Each row is one fit, whatever the shape.")),
        Untidy(_case(*_table(6, 1), 0.5), _("A single input still has a bias and a variance.")),
        Untidy(_case(*_table(1, 6), 0.5), _("A single fit is its own average.")),
        Untidy(_case(*_table(6, 4), 0.0), _("With no noise, the other two terms remain.")),
        Untidy(_case(predictions, truth, 2), sentences(_("These are integers."), WHOLE_NUMBERS)),
    ]


_IN_ONE_PART = [
    Mistake(
        "You average the bias over the inputs before squaring it, so that too high at one input "
        "cancels too low at another.",
        bias_term=lambda errors: np.full(errors.shape[1], errors.mean() ** 2),
    ),
    Mistake(
        "Your squared bias uses each fit's distance from the truth, which includes the variance. "
        "The bias belongs to the average fit.",
        bias_term=lambda errors: np.mean(errors**2, axis=0),
    ),
    Mistake(
        "You average each fit's errors over the inputs. The bias is an average over the fits, "
        "at one input.",
        bias_term=lambda errors: errors.mean(axis=1) ** 2,
    ),
    Mistake("You do not square the bias.", bias_term=lambda errors: errors.mean(axis=0)),
    Mistake(
        "You take the size of the bias. The decomposition needs its square.",
        bias_term=lambda errors: np.abs(errors.mean(axis=0)),
    ),
    Mistake(
        "Your variance measures how each fit changes from input to input. It should measure how "
        "the fits differ at one input.",
        scatter=lambda fits, truth: fits.var(axis=1),
    ),
    Mistake(
        "You take one variance of the whole table, which counts the shape of the curve as "
        "scatter. Each input has its own average prediction.",
        scatter=lambda fits, truth: np.full(len(truth), fits.var()),
    ),
    Mistake(
        "You take one variance of all the errors, which counts the change in the bias from input "
        "to input as scatter. Each input has its own average prediction.",
        scatter=lambda fits, truth: np.full(len(truth), (fits - truth).var()),
    ),
    Mistake(
        "You measure the scatter around the truth, which includes the bias. "
        "The variance does not involve the truth.",
        scatter=lambda fits, truth: np.mean((fits - truth) ** 2, axis=0),
    ),
    Mistake(
        "Your variance divides by R − 1. Here every expectation is a plain mean of the R rows.",
        scatter=lambda fits, truth: fits.var(axis=0, ddof=1),
    ),
    Mistake(
        "You return a standard deviation. The three terms are all in squared units.",
        scatter=lambda fits, truth: fits.std(axis=0),
    ),
    Mistake("You sum over the inputs. Each term is a mean over them.", over_inputs=np.sum),
]

judge = Exercise(
    parts=(_("squared bias"), _("variance"), _("test MSE")),
    cases=_cases,
    untidy=_untidy,
    model=_bias_variance,
    mistakes=[
        *_IN_ONE_PART,
        # An answer that does not add up its parts keeps the mistake out of its test MSE.
        *(Mistake(each.hint, **each.settings, total_from="errors") for each in _IN_ONE_PART),
        Mistake(
            "Your third number is the noise alone. The expected test MSE is the whole error.",
            total_from="nothing",
        ),
        Mistake(
            "Your test MSE leaves out the noise. A fit is scored against new observations, "
            "not against the truth.",
            noise_term=lambda noise: 0.0,
        ),
        Mistake(
            "You add the noise as it is given. It is a standard deviation, and the other terms "
            "are in squared units.",
            noise_term=lambda noise: noise,
        ),
    ],
)
