"""follow_reward(pi0, reward, lam) -> the best distribution, and its KL divergence from pi0."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _, sentences
from lib.exercises.samples import WHOLE_NUMBERS


def _divergence(pi: Array, pi0: Array) -> float:
    return float(pi @ np.log(pi / pi0))


def _follow_reward(
    pi0: Array,
    reward: Array,
    lam: float,
    *,
    exponent: Callable[[Array, float], Array] = lambda reward, lam: reward / lam,
    start: Callable[[Array, float], Array | float] = lambda pi0, lam: pi0,
    divergence: Callable[[Array, Array], float] = _divergence,
    scale: Callable[[float], float] = lambda lam: 1.0,
) -> tuple[Array, float]:
    scores = np.where(pi0 > 0, exponent(reward, lam), -np.inf)
    pi = start(pi0, lam) * np.exp(scores - scores.max())
    pi /= pi.sum()
    used = pi > 0
    return pi, scale(lam) * divergence(pi[used], pi0[used])


def _case(inputs: Phrase, pi0: Array, reward: ArrayLike, lam: float) -> Case:
    description = _("{inputs} and λ = {lam}", inputs=inputs, lam=lam)
    return Case(description, {"pi0": pi0, "reward": reward, "lam": lam})


def _cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        _case(
            _("{count} answers", count=count),
            rng.dirichlet(np.full(count, 2)),
            rng.standard_normal(count),
            lam,
        )
        for count, lam in [(3, 0.5), (5, 2.0), (8, 0.7), (2, 3.0)]
    ]


def _untidy() -> list[Untidy]:
    full, holed = np.array([0.5, 0.3, 0.2]), np.array([0.7, 0.3, 0.0])
    reward = np.array([0.0, 1.0, 2.0])
    shift = _(
        "Adding a constant to every reward changes nothing. Which constant keeps exp in range?"
    )
    zero = _("An answer of probability zero adds nothing to the divergence.")
    rounded = _("Some probabilities round to zero here.")
    top = _("The top reward here belongs to an answer that pi0 rules out, so it must play no part.")
    inputs = [
        (_("rewards that are integers"), full, np.arange(3), 0.8, WHOLE_NUMBERS),
        (_("rewards near 2,000"), full, reward + 2000, 0.8, shift),
        (_("rewards near −2,000"), full, reward - 2000, 0.8, shift),
        (_("a zero in pi0"), holed, reward, 0.8, zero),
        (_("rewards 0, 1, 2"), full, reward, 0.001, sentences(rounded, zero)),
        (_("a zero in pi0, with a reward of 3,000"), holed, np.array([0.0, 1, 3000]), 0.8, top),
    ]
    return [Untidy(_case(name, pi0, r, lam), hint) for name, pi0, r, lam, hint in inputs]


judge = Exercise(
    parts=(_("the distribution"), _("the divergence")),
    cases=_cases,
    untidy=_untidy,
    model=_follow_reward,
    mistakes=[
        Mistake(
            "You multiply the reward by λ. A stronger penalty should make it count for less.",
            exponent=lambda reward, lam: reward * lam,
        ),
        Mistake("Your distribution does not depend on λ.", exponent=lambda reward, lam: reward),
        Mistake(
            "You favour low rewards. A reward is maximized, unlike a loss.",
            exponent=lambda reward, lam: -reward / lam,
        ),
        Mistake(
            "Your distribution ignores pi0. With equal rewards it should be pi0 itself.",
            start=lambda pi0, lam: 1.0,
        ),
        Mistake(
            "You divide the logarithm of pi0 by λ too. Only the reward is divided.",
            start=lambda pi0, lam: pi0 ** (1 / lam),
        ),
        Mistake(
            "Your divergence has its two distributions swapped. Average over the new one.",
            divergence=lambda pi, pi0: _divergence(pi0, pi),
        ),
        Mistake(
            "Your ratio is upside down. The divergence is never negative.",
            divergence=lambda pi, pi0: -_divergence(pi, pi0),
        ),
        Mistake(
            "You use logarithms to base 2. The book's are natural.",
            divergence=lambda pi, pi0: pi @ np.log2(pi / pi0),
        ),
        Mistake(
            "You take the mean of the divergence's terms. They are already weighted: add them up.",
            divergence=lambda pi, pi0: _divergence(pi, pi0) / len(pi),
        ),
        Mistake("You return the whole penalty. Leave out its λ.", scale=lambda lam: lam),
    ],
)
