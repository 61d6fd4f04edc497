"""A quick ridge fit, to judge whether a far cell agrees with the rest of its row."""

from dataclasses import dataclass

import numpy as np

from lib import linear
from lib.selection.folds import Rows, Split
from lib.validation import Array

LAMS = np.logspace(2, -4, 13)
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Pilot:
    """For each split, a row of `weights` and a row of `residuals` on all rows."""

    weights: Array
    residuals: Array

    @classmethod
    def fit(cls, Z: Array, y: Array, splits: list[Split], robust: bool = False) -> "Pilot":
        """At the λ of least held-out squared error, or with `robust` of least median error."""
        paths = [linear.ridge_path(Z[a], y[a], LAMS, standardize=False) for a, _ in splits]
        misses = np.hstack(
            [y[test] - path.predict(Z[test]) for path, (_, test) in zip(paths, splits, strict=True)]
        )
        errors = np.median(np.abs(misses), axis=1) if robust else np.mean(misses**2, axis=1)
        fits = [path[int(errors.argmin())] for path in paths]
        return cls(np.array([f.coef for f in fits]), np.array([y - f.predict(Z) for f in fits]))

    def by_row(self, splits: list[Split]) -> Array:
        """Each row's residual in the split that tests it."""
        held_out = np.full(self.residuals.shape[1], np.nan)
        for residuals, (_, test) in zip(self.residuals, splits, strict=True):
            held_out[test] = residuals[test]
        return held_out


def splits_over(usable: Rows, n: int) -> list[Split]:
    """Folds that test every row, and train on the `usable` ones."""
    tests = np.array_split(np.random.default_rng(0).permutation(n), FOLDS)
    return [(np.setdiff1d(usable, test), test) for test in tests]


def typical_miss(misses: Array) -> float:
    """The standard deviation, if they are normal."""
    return float(np.quantile(np.abs(misses), 0.68))
