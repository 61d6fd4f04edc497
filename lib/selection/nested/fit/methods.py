"""The five methods, each fitted to scaled features and tuned on inner folds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from lib import linear
from lib.selection.curves import DECADE, ValidationCurve, widened_curve
from lib.validation import Array

BASELINE, UNPENALIZED = "baseline", "unpenalized"
L1_RATIOS = {"ridge": 0.0, "lasso": 1.0, "elastic net": 0.5}
METHODS = (BASELINE, UNPENALIZED, *L1_RATIOS)

AnyPath = linear.Path | linear.LogisticPath


@dataclass(frozen=True, eq=False)
class Examples:
    """Scaled features `Z` and a target `y` = `shift` + `scale` × `scaled`.

    A number is scaled to unit variance, so that its units do not change the elastic net's blend.
    Two classes stay 0 and 1.
    """

    Z: Array
    scaled: Array
    shift: float
    scale: float
    two_class: bool

    @classmethod
    def of(cls, Z: Array, y: Array, two_class: bool) -> "Examples":
        """From training rows."""
        if two_class:
            return cls(Z, y, 0.0, 1.0, True)
        target = linear.standardize(y[:, np.newaxis])
        return cls(Z, target.Z[:, 0], float(target.mean[0]), float(target.scale[0]), False)

    def path(self, method: str, lams: ArrayLike) -> AnyPath:
        """The method's fits to the scaled target."""
        lams, l1_ratio = np.asarray(lams, dtype=float), L1_RATIOS.get(method, 0.0)
        if method == BASELINE:
            zeros, mean = (
                np.zeros((len(lams), self.Z.shape[1])),
                np.full(len(lams), self.scaled.mean()),
            )
            if self.two_class:
                return linear.LogisticPath(lams, zeros, logit(mean), np.array([0.0, 1.0]))
            return linear.Path(lams, zeros, mean)
        if not self.two_class:
            return linear.elastic_net_path(self.Z, self.scaled, lams, l1_ratio, standardize=False)
        return linear.logistic_path(self.Z, self.scaled, lams, l1_ratio, standardize=False)


@dataclass(frozen=True, eq=False)
class Fold:
    """The training rows, and the test rows' features on the same scale."""

    train: Examples
    Z_test: Array
    y_test: Array

    def losses(self, path: AnyPath) -> Array:
        """On the test rows, in the target's units."""
        scaled = (self.y_test - self.train.shift) / self.train.scale
        return path.loss(self.Z_test, scaled) * self.train.scale**2

    def predictions(self, path: AnyPath) -> Array:
        """For the test rows: the target, or with two classes its probability."""
        if isinstance(path, linear.LogisticPath):
            return path.probability(self.Z_test)
        return self.train.shift + self.train.scale * path.predict(self.Z_test)


def tune(method: str, folds: list[Fold]) -> ValidationCurve:
    """The validation curve of a penalized method."""

    def score(lams: Array) -> Array:
        return np.array([fold.losses(fold.train.path(method, lams)) for fold in folds])

    # Log loss takes many steps at each λ, so its grid is coarser and grows more cautiously.
    two_class = folds[0].train.two_class
    steps = DECADE[[1, 3]] if two_class else DECADE
    return widened_curve(score, _starting_lams(method, two_class), two_class, steps)


def _starting_lams(method: str, two_class: bool) -> Array:
    """As X and y are scaled, the grid needs no look at them."""
    if method == "ridge":
        return np.logspace(2, -2, 21) if two_class else np.logspace(3, -3, 61)
    # No slope of the loss at w = 0 exceeds 1, or ½ for log loss, so the top zeroes every weight.
    l1_strengths = np.logspace(0, -2.4, 13) / 2 if two_class else np.logspace(0, -3, 31)
    return l1_strengths / L1_RATIOS[method]
