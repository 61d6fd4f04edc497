"""early_stopping(validation_losses, patience) -> the index of the epoch to restore."""

import operator
from collections.abc import Callable, Sequence

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _

CURVES = [
    ([9, 7, 5, 6, 7, 8, 9], 2),
    ([9, 5, 6, 7, 4, 8, 9, 9], 2),  # a new best comes one epoch too late
    ([9, 5, 6, 7, 4, 8, 9, 9], 3),  # and here just in time
    ([9, 7, 8, 6, 7, 5, 6, 4, 7, 8, 1], 2),  # setbacks that are not in a row
    ([9, 4, 8, 7, 6, 5, 3, 6, 7, 8], 3),  # falling again, but no new best
    ([9, 5, 5, 5, 6, 7, 3], 2),  # ties
    ([2, 3, 4, 1], 1),
    ([9, 8, 7, 6], 2),  # patience never runs out
    ([9, 6, 7, 8], 5),
]

LAST = _("You return the epoch at which training stops. Whose weights should be restored?")
PREVIOUS = _("You compare each loss with the one before. Which loss must an epoch beat?")


def _early_stopping(
    validation_losses: Array,
    patience: int,
    *,
    extra_patience: float = 0,
    beats: Callable[[float, float], bool] = operator.lt,
    rival: str = "best",
    resets: bool = True,
    answer: Callable[[int, int, bool], int] = lambda best, last, stopped: best,
    report: Callable[[Array, int], float] = lambda losses, epoch: epoch,
) -> float:
    best = waited = 0
    for epoch, loss in enumerate(validation_losses[1:], start=1):
        improved = beats(loss, validation_losses[best if rival == "best" else epoch - 1])
        if improved if rival == "previous, as best" else beats(loss, validation_losses[best]):
            best = epoch
        if improved:
            waited = 0 if resets else waited
            continue
        waited += 1
        if waited >= patience + extra_patience:
            return report(validation_losses, answer(best, epoch, True))
    return report(validation_losses, answer(best, len(validation_losses) - 1, False))


def _case(losses: Sequence[float], patience: int) -> Case:
    arguments = {"validation_losses": np.array(losses, dtype=float), "patience": patience}
    description = _("losses {losses} and patience {patience}", losses=losses, patience=patience)
    return Case(description, arguments)


def _cases() -> list[Case]:
    return [_case(losses, patience) for losses, patience in CURVES]


def _untidy() -> list[Untidy]:
    return [
        Untidy(
            _case([4e12, 3e12, 2e12, 5e12], 2), _("Start from the first loss, or from infinity.")
        ),
        Untidy(_case([0.5, 0.4999999, 0.4999998, 0.6], 1), _("Any fall counts, however small.")),
        Untidy(_case([1, 0, 2, -1, -3, -2], 2), _("A loss can be zero or negative.")),
        Untidy(_case([5, 3, 4, 3, 6], 4), _("Of two equal losses, the first is the best.")),
        Untidy(_case([7], 1), _("A single epoch is the best one.")),
    ]


judge = Exercise(
    parts=(_("the epoch"),),
    cases=_cases,
    untidy=_untidy,
    model=_early_stopping,
    mistakes=[
        Mistake(
            LAST,
            answer=lambda best, last, stopped: last,
        ),
        Mistake(
            LAST,
            answer=lambda best, last, stopped: last if stopped else best,
        ),
        Mistake(
            "If patience never runs out you return the last epoch, which may not be the best.",
            answer=lambda best, last, stopped: best if stopped else last,
        ),
        Mistake(
            "You count epochs from 1. Return an index into the losses.",
            answer=lambda best, last, stopped: best + 1,
        ),
        Mistake(
            "You take the lowest loss of the whole curve, even from epochs after training stopped.",
            extra_patience=np.inf,
        ),
        Mistake(
            "You return the best loss. Return the index of its epoch.",
            # An epoch that is counted from 1 can lie past the end.
            report=lambda losses, epoch: losses.take(epoch, mode="clip"),
        ),
        Mistake("You wait one epoch longer than the patience allows.", extra_patience=1),
        Mistake("You stop one epoch before the patience has run out.", extra_patience=-1),
        Mistake("You count a tie as progress. A new best must be lower.", beats=operator.le),
        Mistake(PREVIOUS, rival="previous"),
        Mistake(PREVIOUS, rival="previous, as best"),
        Mistake(
            "Your count of bad epochs survives a new best. They must be in a row.", resets=False
        ),
    ],
)
