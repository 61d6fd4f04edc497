"""cap_far_off(train, new) -> `new`, held within 8 units of the median of `train`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _

REACH = 8
MERGED = _("You merge all equal values. Only the cells at the median count as one.")


def _cap(
    train: Array,
    new: Array,
    *,
    rows: Callable[[Array, Array], Array] = lambda train, new: train,
    middle: Callable[[Array], float] = np.median,
    distance: Callable[[Array], Array] = np.abs,
    counted: Callable[[Array], Array] = lambda d: np.r_[0, d[d != 0]],
    share: float = 0.75,
    spread: Callable[[Array], float] | None = None,
    limit: Callable[[Array, float, float], Array] = lambda x, m, r: np.clip(x, m - r, m + r),
) -> Array:
    known = rows(train, new)
    centre = middle(known)
    unit = spread(known) if spread else np.quantile(counted(distance(known - centre)), share)
    return limit(new, centre, REACH * unit)


def _case(column: Phrase, train: NDArray[np.number], new: NDArray[np.number]) -> Case:
    description = _("{column} of {count} training values", column=column, count=len(train))
    return Case(description, {"train": train, "new": new})


# Each column has 4k + 1 distances that count, so the usual definitions of a quartile agree.
def _cases() -> list[Case]:
    skewed = np.random.default_rng(0).lognormal(2, 0.8, 21)
    mistyped = np.array([12.5, 9.0, 1050.0, 11.0, 10.0, 7.5, 14.0, 10.5, 8.5])
    zeros = np.r_[np.zeros(13), 2.0, 2.0, 2.0, 2.0, 3.0, 5.0, 9.0, 14.0]
    new = np.array([900.0, 11.0, -700.0, 0.0, 25.0, 60.0, -12.0, 140.0])
    return [
        _case(_("a skewed column"), skewed, new),
        _case(_("a mistyped column"), mistyped, new),
        _case(_("a sparse column"), zeros, new),
    ]


def _untidy() -> list[Untidy]:
    small = np.array([4, 1, 500, 3, 2])
    tied = np.array([7.0, 7.0, 9.5, 7.0, 4.0, 7.0, 8.0, 1.0, 7.0])
    new = np.array([40.5, 3.25, -90.0])
    return [
        Untidy(_case(_("a tied column"), tied, new), _("The value that repeats need not be zero.")),
        Untidy(
            _case(_("a column"), small * 1e-5, new * 1e-5), _("The rule is the same in any units.")
        ),
        Untidy(_case(_("a column"), small / 2, new[:1]), _("One new value gives an array of one.")),
        Untidy(
            _case(_("a column"), small / 7, np.array([40, 1, -90])),
            _("The new values are integers here, and the limits are not."),
        ),
    ]


judge = Exercise(
    parts=(_("the result"),),
    cases=_cases,
    untidy=_untidy,
    model=_cap,
    mistakes=[
        Mistake(
            "You learn the limits from the new values, so one new row changes what happens to "
            "another. Which rows was the model fitted to?",
            rows=lambda train, new: new,
        ),
        Mistake(
            "The new values help to set your limits. That is a leak: they are the test rows.",
            rows=lambda train, new: np.r_[train, new],
        ),
        Mistake("You measure from the mean, which one mistyped cell can move.", middle=np.mean),
        Mistake("Your unit is a standard deviation, which far-off cells inflate.", spread=np.std),
        Mistake(
            "Your unit is the interquartile range. Take a quartile of the distances instead.",
            spread=lambda known: np.quantile(known, 0.75) - np.quantile(known, 0.25),
        ),
        Mistake("Your distances have signs. Cells below the median count too.", distance=np.array),
        Mistake("Your unit covers half of the cells, and should cover three quarters.", share=0.5),
        Mistake(
            "Your unit covers under 1% of the cells. np.percentile counts from 0 to 100.",
            share=0.0075,
        ),
        Mistake(
            "You count every cell that equals the median, which shrinks a sparse column's unit.",
            counted=lambda d: d,
        ),
        Mistake(
            "You leave out all the cells that equal the median. Together they count as one.",
            counted=lambda d: d[d != 0],
        ),
        Mistake(
            "You merge all equal distances. Only the cells at the median count as one.",
            counted=np.unique,
        ),
        Mistake(MERGED, rows=lambda train, new: np.unique(train)),
        Mistake(MERGED, distance=lambda offsets: np.abs(np.unique(offsets))),
        Mistake(
            "You cap only the high values. A cell can be far off on either side.",
            limit=lambda x, m, r: np.minimum(x, m + r),
        ),
        Mistake(
            "Your limits lie either side of zero. From where is distance measured?",
            limit=lambda x, m, r: np.clip(x, -r, r),
        ),
        Mistake(
            "You fill far-off cells with the median, as for a gap. Move them only to the limit.",
            limit=lambda x, m, r: np.where(np.abs(x - m) > r, m, x),
        ),
        Mistake(
            "You return distances in units. Return values on the column's own scale.",
            limit=lambda x, m, r: np.clip(x - m, -r, r) * REACH / r,
        ),
    ],
)
