"""augmentation_terms(copies, chances) -> means of shape (n, p), covariance of shape (p, p).

`copies[k, i]` is row i under the k-th transform, which is drawn with probability `chances[k]`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS


def _equal(chances: Array) -> Array:
    return np.full(len(chances), 1 / len(chances))


def _terms(
    copies: Array,
    chances: Array,
    *,
    in_means: Callable[[Array], Array] = lambda chances: chances,
    in_covariance: Callable[[Array], Array] = lambda chances: chances,
    centre: Callable[[Array, Array], Array | float] = lambda copies, means: means,
    divisor: Callable[[int], int] = lambda n: n,
    kept: Callable[[Array], Array] = lambda covariance: covariance,
) -> tuple[Array, Array]:
    means = np.tensordot(in_means(chances), copies, axes=1)
    deviations = copies - centre(copies, means)
    total = np.einsum("k,kij,kil->jl", in_covariance(chances), deviations, deviations)
    return means, kept(total / divisor(len(means)))


def _copies(transforms: int, n: int, p: int) -> Array:
    """Rows away from zero, each moved by transforms that do not average to the identity."""
    rng = np.random.default_rng([transforms, n, p])
    rows = 1 + rng.standard_normal((n, p))
    return rows @ (np.eye(p) + rng.standard_normal((transforms, p, p)))


def _case(copies: Array | NDArray[np.int64], chances: list[float]) -> Case:
    kind = _("integer copies") if copies.dtype == np.int64 else _("copies")
    description = _(
        "{kind} of shape {shape} and chances {chances}",
        kind=kind,
        shape=copies.shape,
        chances=chances,
    )
    return Case(description, {"copies": copies, "chances": np.array(chances)})


def _cases() -> list[Case]:
    return [
        _case(_copies(3, 5, 4), [0.6, 0.3, 0.1]),
        _case(_copies(2, 6, 3), [0.25, 0.75]),
        _case(_copies(4, 2, 5), [0.1, 0.2, 0.3, 0.4]),
    ]


def _untidy() -> list[Untidy]:
    whole = np.round(3 * _copies(2, 4, 3)).astype(np.int64)
    return [
        Untidy(
            _case(_copies(3, 3, 3), [0.5, 0.3, 0.2]),
            _("The axes are transforms, rows and features, whatever their lengths."),
        ),
        Untidy(
            _case(_copies(3, 4, 2), [0.7, 0.0, 0.3]),
            _("A transform that is never drawn counts for nothing."),
        ),
        Untidy(_case(_copies(1, 4, 2), [1.0]), _("With one transform the copies do not vary.")),
        Untidy(_case(_copies(3, 1, 2), [0.5, 0.3, 0.2]), _("One row still gets a row of means.")),
        Untidy(
            _case(_copies(3, 4, 1), [0.5, 0.3, 0.2]),
            _(
                "With one feature, Σ is a 1 × 1 matrix, "
                "although np.cov then returns a single number."
            ),
        ),
        Untidy(_case(whole, [0.3, 0.7]), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("means"), _("covariance")),
    cases=_cases,
    untidy=_untidy,
    model=_terms,
    mistakes=[
        Mistake(
            "You treat the transforms as equally likely. Both results are expectations.",
            in_means=_equal,
            in_covariance=_equal,
        ),
        Mistake("Your means ignore the chances. A likelier copy counts for more.", in_means=_equal),
        Mistake(
            "Your covariance ignores the chances. It is an expectation, as the means are.",
            in_covariance=_equal,
        ),
        Mistake(
            "Your covariance ignores the chances, both in its centre and in its average.",
            in_covariance=_equal,
            centre=lambda copies, means: copies.mean(axis=0),
        ),
        Mistake(
            "Your covariance ignores the chances and divides by k − 1, as np.cov does unless told "
            "otherwise. These are all the possible copies, and not a sample.",
            in_covariance=lambda chances: np.full(len(chances), 1 / (len(chances) - 1)),
            centre=lambda copies, means: copies.mean(axis=0),
        ),
        Mistake(
            "Each chance enters your covariance squared. Do you weight both factors of δδᵀ?",
            in_covariance=np.square,
        ),
        Mistake(
            "You also divide Σ by the number of transforms. The chances already add up to 1.",
            in_covariance=lambda chances: chances / len(chances),
        ),
        Mistake(
            "You correct Σ as if the copies were a sample, as np.cov does unless told otherwise. "
            "They are all the possible copies, with their exact chances.",
            in_covariance=lambda chances: chances / (1 - chances @ chances),
        ),
        Mistake(
            "You subtract one mean from all the rows, so Σ also holds the differences between "
            "rows. Each row has its own mean copy.",
            centre=lambda copies, means: means.mean(axis=0),
        ),
        Mistake(
            "You measure the deviations from the first copy. They must average to zero.",
            centre=lambda copies, means: copies[0],
        ),
        Mistake(
            "You do not subtract the mean copies. Copies that are all alike should give Σ = 0.",
            centre=lambda copies, means: 0.0,
        ),
        Mistake(
            "Your Σ is n times too large. It is the mean of the rows' matrices, not their sum.",
            divisor=lambda n: 1,
        ),
        Mistake("You divide Σ by n − 1. The loss is a mean over n rows.", divisor=lambda n: n - 1),
        Mistake(
            "Your Σ is half as large as it should be. The penalty's ½ stays outside it.",
            divisor=lambda n: 2 * n,
        ),
        Mistake(
            "You keep only the variances, which describes independent noise. "
            "A transform moves several features together.",
            kept=lambda covariance: np.diag(covariance.diagonal()),
        ),
    ],
)
