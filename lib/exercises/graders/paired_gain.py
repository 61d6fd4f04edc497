"""paired_gain(scores, baseline) -> mean gain, its standard error over the data sets (the rows)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS

UNPAIRED = _(
    "You treat the method and the baseline as independent. A hard data set lowers both scores: "
    "when should you subtract?"
)
SPLITS_ALONE = _(
    "Your standard error comes from how the splits differ, which speaks of these tables alone. "
    "Which numbers show how the gain varies between data sets?"
)


def _paired_gain(
    scores: Array,
    baseline: Array,
    *,
    gain: Callable[[Array], float] = np.mean,
    samples: Callable[[Array, Array], list[Array]] = lambda a, b: [np.mean(a - b, axis=1)],
    ddof: int = 1,
    error: Callable[[float, int, int], float] = lambda variance, k, cells: (variance / k) ** 0.5,
    scale: float = 1,
) -> tuple[float, float]:
    scores, baseline = scale * scores, scale * baseline
    independent = samples(scores, baseline)
    variance = sum(each.var(axis=-1, ddof=ddof).mean() for each in independent)
    return gain(scores - baseline), error(variance, independent[0].shape[-1], scores.size)


def _study(sets: int, splits: int) -> tuple[Array, Array]:
    """Accuracies in which the data sets differ in difficulty, and in what the method gains."""
    rng = np.random.default_rng([sets, splits])
    baseline = rng.uniform(60, 85, (sets, 1)) + rng.normal(0, 2, (sets, splits))
    return baseline + rng.normal(2, 2, (sets, 1)) + rng.normal(0, 1, (sets, splits)), baseline


def _case(kind: Phrase, scores: NDArray[np.number], baseline: NDArray[np.number]) -> Case:
    # Translators: {kind} is "scores", "losing scores", "equal scores" or "integer scores"
    description = _("{kind} of shape {shape}", kind=kind, shape=scores.shape)
    return Case(description, {"scores": scores, "baseline": baseline})


def _cases() -> list[Case]:
    ahead = [_case(_("scores"), *_study(*shape)) for shape in [(6, 10), (8, 3), (3, 5)]]
    return [*ahead, _case(_("losing scores"), *_study(5, 4)[::-1])]


def _untidy() -> list[Untidy]:
    scores, baseline = (each.round().astype(np.int64) for each in _study(4, 7))
    return [
        Untidy(
            _case(_("scores"), *_study(4, 4)), _("The rows are the data sets, whatever the shape.")
        ),
        Untidy(_case(_("scores"), *_study(5, 1)), _("One split of each data set is enough.")),
        Untidy(
            _case(_("equal scores"), baseline, baseline.copy()), _("Equal gains have no spread.")
        ),
        Untidy(_case(_("integer scores"), scores, baseline), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the gain"), _("the standard error")),
    cases=_cases,
    untidy=_untidy,
    model=_paired_gain,
    mistakes=[
        Mistake(
            "Your gain has the wrong sign. A higher score is better.", gain=lambda d: -d.mean()
        ),
        Mistake(
            "Your gain is never negative, but a method can lose.", gain=lambda d: abs(d.mean())
        ),
        Mistake(
            "You count every split as independent, but splits of one data set share its rows and "
            "its gain. How many independent numbers are there?",
            samples=lambda a, b: [np.ravel(a - b)],
        ),
        Mistake(
            "You average over the data sets first. The rows are the data sets, and each should "
            "give one number.",
            samples=lambda a, b: [np.mean(a - b, axis=0)],
        ),
        Mistake(SPLITS_ALONE, samples=lambda a, b: [a - b]),
        Mistake(
            "You add a term for the luck of the splits. The spread of the data sets' mean gains "
            "includes it already.",
            samples=lambda a, b: [np.mean(a - b, axis=1), (a - b) / a.shape[1] ** 0.5],
        ),
        Mistake("You multiply by 100, but the scores are in per cent already.", scale=100),
        Mistake(UNPAIRED, samples=lambda a, b: [a.mean(axis=1), b.mean(axis=1)]),
        Mistake(UNPAIRED, samples=lambda a, b: [a.ravel(), b.ravel()]),
        Mistake(
            "Your variance divides by the number of values, as NumPy's does by default. "
            "Their mean was estimated from them, so one fewer is wanted.",
            ddof=0,
        ),
        Mistake(
            "That is the standard deviation of one data set's gain. Their mean varies less.",
            error=lambda variance, k, cells: variance**0.5,
        ),
        Mistake(
            "That is the variance of the mean. A standard error is in the units of the scores.",
            error=lambda variance, k, cells: variance / k,
        ),
        Mistake(
            "You divide the standard deviation by the count. It is the variance that falls so.",
            error=lambda variance, k, cells: variance**0.5 / k,
        ),
        Mistake(
            "You divide by the root of the number of scores. How many values is your spread from?",
            error=lambda variance, k, cells: (variance / cells) ** 0.5,
        ),
        Mistake(
            "That is a margin of 1.96 standard errors. Return one standard error.",
            error=lambda variance, k, cells: 1.96 * (variance / k) ** 0.5,
        ),
    ],
)
