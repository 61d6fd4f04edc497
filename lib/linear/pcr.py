"""Principal-component regression."""

import numpy as np
from numpy.typing import ArrayLike

from lib.linear.decomposition import decompose
from lib.linear.results import Fit
from lib.linear.scaling import regression
from lib.validation import as_count


def pcr(X: ArrayLike, y: ArrayLike, k: int, *, standardize: bool = True) -> Fit:
    """Least squares on the k principal components of largest variance, for k from 0 to p.

    Components past the rank of X carry nothing, so from there on this is `least_squares`.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,)
        The target. Rows are paired with X's by position; pandas indexes must not disagree.
    k
        How many components to keep.
    standardize
        Whether the components are those of features scaled to unit variance, or of X itself.

    Returns
    -------
    Fit
        `coef`, shape (p,), in the units of X, and `intercept`.

    Examples
    --------
    >>> from lib import linear
    >>> X = [[2, 1], [2, -1], [-2, 1], [-2, -1]]
    >>> fit = linear.pcr(X, [7, 5, -5, -7], k=1, standardize=False)  # y = 3 x₀ + x₁
    >>> fit.predict(X).round(3)
    array([ 6.,  6., -6., -6.])
    """
    problem, k = regression(X, y, standardize), as_count(k, "k", least=0)
    p = problem.features.Z.shape[1]
    if k > p:
        raise ValueError(f"k is {k}, but X has only {p} columns")
    parts = decompose(problem.features)
    unpenalized = parts.U.T @ problem.target / parts.singular
    weights = unpenalized[:k] @ parts.Vt[:k]
    return problem.path(np.zeros(1), weights[np.newaxis])[0]
