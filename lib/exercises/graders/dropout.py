"""dropout(activations, rate, rng), in training.

Right answers may draw different masks from the same generator, so the masks' statistics are
judged and not their entries.
"""

from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import (
    Answer,
    Array,
    Case,
    Hint,
    Recognized,
    advising,
    attempt,
    require_form,
)
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS

SHAPE = (200, 100)
# A right answer strays this many standard errors about once in 500 million tries.
STANDARD_ERRORS = 6
RESULT = _("the result")
ONE_ROW = _("A batch can be one row, and a ReLU leaves many zeros.")


def judge(function: Answer) -> None:
    """Raise a Hint unless `function` is inverted dropout with masks drawn from its `rng`."""
    activations = np.random.default_rng(0).standard_normal(SHAPE)

    def factors(rate: float, seed: int) -> Array:
        """What the function multiplied each activation by."""
        arguments = {"activations": activations, "rate": rate, "rng": np.random.default_rng(seed)}
        description = _("activations of shape {shape} and rate {rate}", shape=SHAPE, rate=rate)
        case = Case(description, arguments)
        [[result]] = attempt(function, [case], [RESULT])
        require_form(RESULT, result, SHAPE, case)
        if rate and np.unique(result).size == 2:
            raise Recognized(
                "You return the mask. Return the activations after it has acted on them."
            )
        return result / activations

    for rate in (0.2, 0.7):
        first = factors(rate, seed=1)
        _judge_mask(first == 0, rate)
        _judge_scale(first[first != 0], rate)
        if not np.array_equal(first, factors(rate, seed=1)):
            raise Recognized(
                "The same generator gives different masks. Draw from `rng` and nothing else."
            )
        if np.array_equal(first, factors(rate, seed=2)):
            raise Recognized(
                "Every call drops the same units. Draw from `rng`, and seed nothing inside."
            )
    if not np.allclose(factors(0.0, seed=1), 1):
        raise Recognized("At rate 0 the activations should come back unchanged.")
    _judge_independence([factors(0.3, seed) == 0 for seed in range(6)])
    whole = np.array([[0, 3, 1, 0, 2, 5, 1] * 9])
    for row, description, advice in [
        (whole * 1.0, _("one row of activations, some of them 0"), ONE_ROW),
        (whole, _("activations that are integers"), WHOLE_NUMBERS),
    ]:
        with advising(description, advice):
            _judge_entries(function, row, description)


def _judge_independence(masks: list[NDArray[np.bool_]]) -> None:
    """Independent draws make the number dropped vary: by row, by column and from call to call."""
    for counts in (masks[0].sum(axis=0), masks[0].sum(axis=1), np.sum(masks, axis=(1, 2))):
        if np.ptp(counts) == 0:
            raise Recognized("You drop a fixed number of units. Each needs its own random draw.")


def _judge_entries(function: Answer, activations: NDArray[np.number], description: Phrase) -> None:
    case = Case(
        description, {"activations": activations, "rate": 0.3, "rng": np.random.default_rng(1)}
    )
    [[result]] = attempt(function, [case], [RESULT])
    require_form(RESULT, result, activations.shape, case)
    kept = result != 0
    if not kept.any() or not np.allclose(result[kept] * (1 - 0.3), activations[kept]):
        raise Hint(
            _("For {case}, the survivors do not keep their expected values.", case=description)
        )


def _judge_mask(dropped: NDArray[np.bool_], rate: float) -> None:
    def share_is(expected: float) -> bool:
        error = np.sqrt(expected * (1 - expected) / dropped.size)
        return abs(dropped.mean() - expected) <= STANDARD_ERRORS * error

    if not dropped.any() or dropped.all():
        raise Recognized("You treat all the activations alike. Each needs its own random draw.")
    if (dropped == dropped[0]).all():
        raise Recognized("Every row loses the same units. Each example needs its own mask.")
    if (dropped == dropped[:, :1]).all():
        raise Recognized("You drop whole rows, which are examples. Drop units within each row.")
    if share_is(1 - rate):
        raise Recognized(
            "You keep a unit with probability `rate`. That is the chance of dropping it."
        )
    if share_is(NormalDist().cdf(rate)):
        raise Recognized(
            "You seem to compare the rate with a Gaussian draw. Which draw is even on 0 to 1?"
        )
    if not share_is(rate):
        share = f"{dropped.mean():.0%}"
        raise Hint(_("At rate {rate} you drop {share} of the activations.", rate=rate, share=share))


def _judge_scale(kept: Array, rate: float) -> None:
    def scale_is(expected: float) -> bool:
        return np.allclose(kept, expected, rtol=1e-5)

    if scale_is(1):
        raise Recognized(
            "You drop units without rescaling the rest, so the layer's mean output falls. "
            "What keeps each activation's expected value as it was?"
        )
    if scale_is(1 / rate):
        raise Recognized(
            "You rescale by the share that is dropped. Which share is left to carry the sum?"
        )
    if scale_is(1 - rate):
        raise Recognized(
            "You scale the survivors down. They have to make up for the dropped units."
        )
    if not scale_is(1 / (1 - rate)):
        factor = f"{kept.mean():.5g}"
        message = _(
            "At rate {rate} you multiply the survivors by {factor} on average. "
            "One fixed factor should keep each activation's expected value as it was.",
            rate=rate,
            factor=factor,
        )
        raise Hint(message)
