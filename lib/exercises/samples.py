"""Inputs on which every usual mistake changes the result."""

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array
from lib.exercises.phrases import Phrase, _

WHOLE_NUMBERS = _(
    "An array of integers cuts off the fractions stored in it, and so does one made from it by "
    "`copy` or `zeros_like`."
)


def x_of_shape(n: int, p: int) -> Phrase:
    return _("X of shape {shape}", shape=(n, p))


def regression(n: int, p: int) -> tuple[Array, Array]:
    """Correlated columns with unequal spreads, and means away from zero, as y's is."""
    rng = np.random.default_rng([n, p])
    standard = rng.standard_normal((n, p)) + rng.standard_normal((n, 1))
    X = standard * np.linspace(0.5, 2, p) + np.linspace(1, -2, p)
    return X, 5 + X @ rng.standard_normal(p) + rng.standard_normal(n)


def counts(n: int, p: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Such a table and target, as arrays of integers."""
    X, y = regression(n, p)
    return np.round(2 * X).astype(np.int64), np.round(y).astype(np.int64)
