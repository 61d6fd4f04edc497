"""K-fold cross-validation of a regularization path."""

import inspect
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.linear import Fit, LogisticFit, LogisticPath, Path
from lib.progress import Progress, tracked
from lib.rows import same_order
from lib.selection.curves import ValidationCurve, widened_curve
from lib.selection.folds import Folds, as_codes, split_rows
from lib.validation import Array, Seed, as_lams, as_matrix, flatten_column


class PathFunction(Protocol):
    """Fits a model at each of `lams`, or on a grid of its own given None."""

    def __call__(
        self, X: ArrayLike, y: ArrayLike, /, *, lams: Array | None
    ) -> Path | LogisticPath: ...


@dataclass(frozen=True, eq=False)
class CrossValidation(ValidationCurve):
    """A `ValidationCurve`, with the `path` fitted to all rows at the same `lams`."""

    path: Path | LogisticPath

    @property
    def fit(self) -> Fit | LogisticFit:
        """The model fitted to all rows at `best_lam`."""
        return self.path[self.best_index]

    @property
    def one_se_fit(self) -> Fit | LogisticFit:
        """The model fitted to all rows at `one_se_lam`."""
        return self.path[self.one_se_index]


def cross_validate(
    path_function: PathFunction,
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    folds: Folds = 10,
    groups: ArrayLike | None = None,
    seed: Seed = 0,
    *,
    progress: Progress = None,
) -> CrossValidation:
    """Score each λ on rows that its fit never saw: by mean squared error, or log loss.

    Parameters
    ----------
    path_function
        Such as `linear.lasso_path`. It is called as `path_function(X, y, lams=...)` on each
        training set, so the scaling is learned there too. Set its other options with
        `functools.partial`.
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        Numbers, or two labels for a logistic path.
    lams : shape (m,), optional
        Values of λ, each zero or more; their order is kept. By default, the path's own grid,
        widened while the best λ lies at an edge and the score still improves.
    folds
        A scikit-learn splitter, or a count of shuffled folds, which are stratified for a logistic
        path.
    groups : shape (n,), optional
        Rows with the same label are never split between training and test.
    seed
        Fixes the shuffle.
    progress
        A function such as `tqdm`, which wraps each pass over the folds.

    Returns
    -------
    CrossValidation
        The curve, with `best_lam` and `one_se_lam`, and their models `fit` and `one_se_fit`.

    Raises
    ------
    ValueError
        When there are more folds than rows or groups, a splitter divides a group, or a training
        fold holds only one class.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import linear, selection
    >>> X = np.arange(20.0).reshape(-1, 1)
    >>> search = selection.cross_validate(linear.ridge_path, X, 2 * X[:, 0], [10, 1, 0.1], folds=5)
    >>> search.best_lam, search.fold_losses.shape  # Without noise, the weakest penalty wins.
    (0.1, (5, 3))
    """
    _require_path_function(path_function)
    same_order(X=X, y=y, groups=groups)
    whole = path_function(X, y, lams=None if lams is None else as_lams(lams))
    two_class = isinstance(whole, LogisticPath)
    table = X.iloc if isinstance(X, pd.DataFrame) else as_matrix(X)
    target = flatten_column(np.asarray(y, dtype=object if two_class else float), "y")
    strata = (target == whole.classes[1]).astype(int) if isinstance(whole, LogisticPath) else target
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


def _require_path_function(function: PathFunction) -> None:
    if not callable(function):
        raise ValueError("path_function must be a function such as linear.lasso_path")
    try:
        inspect.signature(function).bind_partial(lams=None)
    except TypeError:
        raise ValueError(
            "path_function must take `lams`, as linear.lasso_path does and linear.lasso does not"
        ) from None
