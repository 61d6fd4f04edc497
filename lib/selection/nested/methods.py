"""The five methods, each fitted to a target of unit variance and tuned on inner folds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import logit

from lib import linear
from lib.linear import NoOptimumError
from lib.linear.scaling import regression
from lib.selection.curves import DECADE, ValidationCurve, widened_curve
from lib.validation import Array

BASELINE, UNPENALIZED = "baseline", "unpenalized"
L1_RATIOS = {"ridge": 0.0, "lasso": 1.0, "elastic net": 0.5}
# From this λ up, the normal equations of 1,000 scaled features keep nine digits.
WELL_CONDITIONED = 1e-4
METHODS = (BASELINE, UNPENALIZED, *L1_RATIOS)


@dataclass(frozen=True, eq=False)
class Fold:
    """Encoded features and targets on the two sides of a split."""

    X: Array
    X_test: Array
    y: Array
    y_test: Array


def fit_path(method: str, X: Array, y: Array, lams: Any, two_class: bool) -> Any:
    """The method's fits at `lams`, in the units of X and y. With `two_class`, y is 0 or 1."""
    lams, l1_ratio = np.asarray(lams, dtype=float), L1_RATIOS.get(method, 0.0)
    if method == BASELINE:
        zeros, mean = np.zeros((len(lams), X.shape[1])), np.full(len(lams), y.mean())
        if two_class:
            return linear.LogisticPath(lams, zeros, logit(mean), np.array([0.0, 1.0]))
        return linear.Path(lams, zeros, mean)
    if two_class:
        return _logistic_from_above(X, y, lams, l1_ratio)
    scaled = linear.standardize(y[:, None])
    if l1_ratio == 0 and lams.min() >= WELL_CONDITIONED and len(X) > X.shape[1]:
        path = _ridge_by_hessian(X, scaled.Z, lams)
    else:
        path = linear.elastic_net_path(X, scaled.Z, lams, l1_ratio=l1_ratio)
    return linear.Path(
        lams, path.coefs * scaled.scale, path.intercepts * scaled.scale + scaled.mean
    )


def why_no_unpenalized_fit(X: Array, y: Array, two_class: bool) -> str:
    """The reason, or "" if the fit exists. Collinear features get the fit of smallest norm."""
    n, p = len(X), np.count_nonzero(np.ptp(X, axis=0))
    if p >= n - 1:
        return f"a training set has {p:,} features and only {n:,} rows, too few to determine it"
    if two_class:
        try:
            linear.logistic(X, y, 0.0)
        except NoOptimumError:
            return "the features separate the classes, wholly or in part, so its weights diverge"
    return ""


def tune(method: str, folds: list[Fold], two_class: bool) -> ValidationCurve:
    """The validation curve of a penalized method."""

    def score(lams: Array) -> Array:
        paths = [fit_path(method, fold.X, fold.y, lams, two_class) for fold in folds]
        return np.array([p.loss(f.X_test, f.y_test) for p, f in zip(paths, folds, strict=True)])

    # Log loss takes many steps at each λ, so its grid is coarser and grows more cautiously.
    steps = DECADE[[1, 3]] if two_class else DECADE
    return widened_curve(score, starting_lams(method, two_class), two_class, steps)


def starting_lams(method: str, two_class: bool) -> Array:
    """As X and y are scaled, the grid needs no look at them."""
    if method == "ridge":
        return np.logspace(2, -2, 21) if two_class else np.logspace(3, -3, 61)
    # No slope of the loss at w = 0 exceeds 1, or ½ for log loss, so the top zeroes every weight.
    return (np.logspace(0, -2.4, 13) / 2 if two_class else np.logspace(0, -3, 31)) / L1_RATIOS[
        method
    ]


def _ridge_by_hessian(X: Array, y: Array, lams: Array) -> linear.Path:
    """Indicators are collinear, which costs `ridge_path` a full SVD; a fair λ makes it needless."""
    problem = regression(X, y, scale=True)
    Z = problem.features.Z
    curvature, axes = np.linalg.eigh(Z.T @ Z / len(Z))
    slopes = problem.target @ Z @ axes / len(Z)
    weights = slopes / (curvature + lams[:, None]) @ axes.T
    return problem.path(lams, weights * (problem.features.spread > 0))


def _logistic_from_above(X: Array, y: Array, lams: Array, l1_ratio: float) -> linear.LogisticPath:
    """Reach a small L1 penalty by way of larger ones, which keeps few features in play."""
    lead = lams.max() * 3.0 ** np.arange(1, 5 if l1_ratio else 1)
    path, n = linear.logistic_path(X, y, np.append(lams, lead), l1_ratio), len(lams)
    return linear.LogisticPath(lams, path.coefs[:n], path.intercepts[:n], path.classes)
