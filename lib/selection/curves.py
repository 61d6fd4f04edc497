"""Validation curves, and the search that extends one until its minimum is inside it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lib.linear import NoOptimumError
from lib.validation import Array

# A gain below this share of the loss, over the grid's last power of ten, is not worth following.
NEGLIGIBLE_GAIN = 1e-4
PERFECT_SHARE = 1e-14
# Below this the classes are separated, and a smaller λ buys nothing but overconfidence.
PERFECT_LOG_LOSS = 0.01
MAX_EXTENSIONS = 30
DECADE = np.logspace(0.1, 1, 10)


@dataclass(frozen=True, eq=False)
class ValidationCurve:
    """The held-out loss of each fold at each of `lams`: `fold_losses` is (folds, len(lams))."""

    lams: Array
    fold_losses: Array

    @property
    def mean(self) -> Array:
        """The mean over folds, each counting equally; shape (len(lams),)."""
        return self.fold_losses.mean(axis=0)

    @property
    def standard_error(self) -> Array:
        """The folds' standard deviation over √folds. It is a guide, as the folds are dependent."""
        return self.fold_losses.std(axis=0, ddof=1) / np.sqrt(len(self.fold_losses))

    @property
    def best_index(self) -> int:
        """Where `best_lam` stands in `lams`."""
        return self._strongest_within(0.0)

    @property
    def one_se_index(self) -> int:
        """Where `one_se_lam` stands in `lams`."""
        return self._strongest_within(self.standard_error[self.best_index])

    @property
    def best_lam(self) -> float:
        """The λ of lowest mean loss; among ties, the largest."""
        return float(self.lams[self.best_index])

    @property
    def one_se_lam(self) -> float:
        """The largest λ whose mean loss is within one standard error of the lowest."""
        return float(self.lams[self.one_se_index])

    def _strongest_within(self, margin: float) -> int:
        good = self.mean <= self.mean.min() * (1 + 1e-12) + margin
        return int(np.argmax(np.where(good, self.lams, -1.0)))


def widened_curve(
    score: Callable[[Array], Array], lams: Array, log_loss: bool, steps: Array = DECADE
) -> ValidationCurve:
    """Score `lams`, and extend them while the best lies at an edge and the score still improves.

    `score` maps values of λ to their fold losses. Each extension multiplies or divides the λ at
    the edge by `steps`. The curve's λ descend.
    """
    lams = np.sort(lams)[::-1]
    curve = ValidationCurve(lams, score(lams))
    # On noiseless data the loss falls for ever, so it needs a level that counts as none.
    perfect = PERFECT_LOG_LOSS if log_loss else PERFECT_SHARE * curve.mean.max()
    for _ in range(MAX_EXTENSIONS):
        if _improves_toward(curve, edge=0):
            extra = curve.lams[0] * steps
        elif _improves_toward(curve, edge=-1) and curve.mean[-1] > perfect:
            extra = curve.lams[-1] / steps
        else:
            break
        try:
            losses = np.hstack([curve.fold_losses, score(extra)])
        except NoOptimumError:  # The solver cannot go further, as on nearly dependent features.
            break
        lams = np.append(curve.lams, extra)
        order = np.argsort(-lams)
        curve = ValidationCurve(lams[order], losses[:, order])
    return curve


def _improves_toward(curve: ValidationCurve, edge: int) -> bool:
    mean, lam = curve.mean, curve.lams[edge]
    if lam == 0 or curve.best_lam != lam:
        return False
    nearby = (curve.lams > lam / 10.01) & (curve.lams < lam * 10.01)
    # Once an L1 penalty has zeroed every weight, the curve is flat from there on.
    flat = np.sum(mean <= mean[edge] * (1 + 1e-12)) > 1
    return not flat and bool(mean[nearby].max() > mean[edge] * (1 + NEGLIGIBLE_GAIN))
