"""K-fold cross-validation of a regularization path."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lib.linear import LogisticPath
from lib.progress import Progress, tracked
from lib.rows import same_order
from lib.selection.curves import ValidationCurve, widened_curve
from lib.selection.folds import as_codes, split_rows
from lib.validation import Array, Seed, as_lams, as_matrix, flatten_column


@dataclass(frozen=True, eq=False)
class CrossValidation(ValidationCurve):
    """A validation curve, with the `path` fitted to all rows at the same `lams`."""

    path: Any

    @property
    def fit(self) -> Any:
        """The model fitted to all rows at `best_lam`."""
        return self.path[self.best_index]

    @property
    def one_se_fit(self) -> Any:
        """The model fitted to all rows at `one_se_lam`."""
        return self.path[self.one_se_index]


def cross_validate(
    path_function: Callable[..., Any],
    X: Any,
    y: Any,
    lams: Any = None,
    folds: Any = 10,
    groups: Any = None,
    seed: Seed = 0,
    *,
    progress: Progress = None,
) -> CrossValidation:
    """Score each λ on rows that its fit never saw: by mean squared error, or log loss.

    `path_function` is called as `path_function(X, y, lams=...)` on each training set, so the
    scaling is learned there too. Set its other options with `functools.partial`.

    `folds` is a scikit-learn splitter, or a count of shuffled folds, which are stratified for a
    logistic path. Rows with the same label in `groups` are never split between training and test.

    `lams` keep their order. With None, the path's own grid is used, and widened while the best λ
    lies at an edge and the score still improves. `progress` wraps each pass over the folds.
    """
    _require_path_function(path_function)
    same_order(X=X, y=y, groups=groups)
    whole = path_function(X, y, lams=None if lams is None else as_lams(lams))
    two_class = isinstance(whole, LogisticPath)
    table = X.iloc if isinstance(X, pd.DataFrame) else as_matrix(X)
    target = flatten_column(np.asarray(y, dtype=object if two_class else float), "y")
    strata = (target == whole.classes[1]).astype(int) if two_class else target
    codes = None if groups is None else as_codes(groups, "groups", len(target))
    splits = split_rows(strata, folds, codes, two_class, seed)
    if two_class and any(np.ptp(strata[train]) == 0 for train, _ in splits):
        raise ValueError(
            "a training fold holds only one class of y: the other is too rare, or lies within "
            "one group or one stretch of rows"
        )

    def score(grid: Array) -> Array:
        losses = []
        for train, test in tracked(splits, progress):
            path = path_function(table[train], target[train], lams=grid)
            losses.append(path.loss(table[test], target[test]))
        return np.array(losses)

    if lams is not None:
        return CrossValidation(whole.lams, score(whole.lams), whole)
    curve = widened_curve(score, whole.lams, two_class)
    if not np.array_equal(curve.lams, whole.lams):
        whole = path_function(X, y, lams=curve.lams)
    return CrossValidation(curve.lams, curve.fold_losses, whole)


def _require_path_function(function: Callable[..., Any]) -> None:
    if not callable(function):
        raise ValueError("path_function must be a function such as linear.lasso_path")
    try:
        inspect.signature(function).bind_partial(lams=None)
    except TypeError:
        raise ValueError(
            "path_function must take `lams`, as linear.lasso_path does and linear.lasso does not"
        ) from None
