"""minimum_norm_error(X, v, sigma) -> missed signal, fitted noise, of the minimum-norm fit."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape

# The exercise's own rule: a smaller share of the largest singular value counts as zero.
CUTOFF = 1e-6


def _terms(
    X: Array,
    v: Array,
    sigma: float,
    *,
    centre: bool = False,
    missed: Callable[[Array, Array, int], float] = lambda v, seen, n: np.sum((v - seen) ** 2),
    variances: Callable[[Array, int], Array] = lambda s, n: 1 / s**2,
    total: Callable[[Array], float] = np.sum,
    noise: Callable[[float], float] = lambda sigma: sigma**2,
    floor: bool = False,
) -> tuple[float, float]:
    s, axes = np.linalg.svd(X - X.mean(axis=0) if centre else X, full_matrices=False)[1:]
    curved = s > CUTOFF * s[0]
    seen = axes[curved].T @ (axes[curved] @ v)
    fitted = noise(sigma) * total(variances(s[curved], len(X)))
    return missed(v, seen, len(X)), fitted + floor * sigma**2


def _case(table: Phrase, X: NDArray[np.number], sigma: float = 0.7) -> Case:
    v = np.random.default_rng(X.shape[1]).normal(1, 1, X.shape[1])
    description = _("{table} and σ = {sigma}", table=table, sigma=sigma)
    return Case(description, {"X": X, "v": v, "sigma": sigma})


def _cases() -> list[Case]:
    shapes = [(4, 9, 0.5), (7, 10, 2.0), (3, 20, 0.3)]
    return [_case(x_of_shape(n, p), regression(n, p)[0], sigma) for n, p, sigma in shapes]


def _untidy() -> list[Untidy]:
    tall, wide = regression(9, 3)[0], regression(4, 9)[0]
    flat = _("A direction with no curvature adds no noise, and the fit misses all of v along it.")
    # Its smallest singular value is above the cutoff, and its smallest curvature below it.
    faint = tall * [1, 1, 0.001]
    small = _("A small curvature is not a zero one. The cutoff is for s, and not for s².")
    relative = _("The cutoff is a share of the largest singular value, and not a fixed number.")
    return [
        Untidy(_case(x_of_shape(9, 3), tall), _("With more rows than columns, XXᵀ is singular.")),
        Untidy(_case(x_of_shape(4, 4), regression(4, 4)[0]), _("Each direction counts once.")),
        Untidy(_case(_("X with a repeated column"), np.c_[tall, tall[:, 0]]), flat),
        Untidy(_case(_("X with a repeated row"), np.vstack([wide, wide[0]])), flat),
        Untidy(_case(_("X with one faint column"), faint), small),
        Untidy(_case(_("X in tiny units"), wide * 1e-8), relative),
        Untidy(_case(x_of_shape(4, 9), wide, 0.0), _("Without noise, signal is still missed.")),
        Untidy(_case(_("X of integers"), counts(4, 9)[0]), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("the missed signal"), _("the fitted noise")),
    cases=_cases,
    untidy=_untidy,
    model=_terms,
    mistakes=[
        Mistake(
            "You return the signal that the fit keeps. Which part of v do the rows not see?",
            missed=lambda v, seen, n: seen @ seen,
        ),
        Mistake(
            "Your missed signal is a length. The error is a squared length.",
            missed=lambda v, seen, n: np.sum((v - seen) ** 2) ** 0.5,
        ),
        Mistake(
            "You average the missed signal over the weights. A squared length is a sum.",
            missed=lambda v, seen, n: np.mean((v - seen) ** 2),
        ),
        Mistake(
            "The share 1 − n/p is an average over Gaussian tables. Use the rows of this X.",
            missed=lambda v, seen, n: v @ v * (1 - n / len(v)),
        ),
        Mistake(
            "You find no missed signal. Many weights fit these rows exactly: is v the shortest?",
            missed=lambda v, seen, n: 0.0,
        ),
        Mistake(
            "Your fitted noise is n times too large. With h = s²/n, is there an n left over?",
            variances=lambda s, n: n / s**2,
        ),
        Mistake(
            "Your fitted noise is n times too small. The curvature is s²/n, not s², and the "
            "directions' variances are added, not averaged.",
            variances=lambda s, n: 1 / (n * s**2),
        ),
        Mistake(
            "You divide by the singular values. That scales a standard deviation, not a variance.",
            variances=lambda s, n: 1 / s,
        ),
        Mistake(
            "You invert the sum of the curvatures, which hides the flat directions. "
            "Each direction has a variance of its own.",
            total=lambda each: 1 / np.sum(1 / each),
        ),
        Mistake("`sigma` is a standard deviation, and a variance is wanted.", noise=lambda s: s),
        Mistake("Your fitted noise does not depend on `sigma`.", noise=lambda s: 1.0),
        Mistake("You add the new row's own noise, which is no error in the weights.", floor=True),
        Mistake("You centre X. This model has no intercept, so take X as given.", centre=True),
    ],
)
