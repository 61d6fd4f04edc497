"""Powers and products of features, with which a linear model draws curves."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from lib.validation import Array, as_count, as_matrix, as_vector


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns x, x², ... up to the power `degree`, as floats: shape (n, degree).

    There is no column of ones, because every fit has its own intercept.

    Parameters
    ----------
    x : shape (n,)
        One feature.
    degree
        The highest power, 1 or more.

    Returns
    -------
    shape (n, degree)
        One column for each power.

    Examples
    --------
    >>> from lib import data
    >>> data.polynomial_features([2], degree=3)
    array([[2., 4., 8.]])
    """
    powers = np.arange(1, as_count(degree, "degree") + 1)
    return as_vector(x, "x")[:, None] ** powers


def polynomial_terms(X: ArrayLike, degree: int) -> Array:
    """Every product of the columns of X with total degree 1 to `degree`, lowest degree first.

    Columns a and b at degree 2 give a, b, a², ab, b². At degree 6 they give 27 terms.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    degree
        The highest total degree, 1 or more.

    Returns
    -------
    shape (n, terms)
        There are C(p + degree, p) − 1 terms, and no column of ones.

    Examples
    --------
    >>> from lib import data
    >>> data.polynomial_terms([[2, 3]], degree=2)
    array([[2., 3., 4., 6., 9.]])
    """
    matrix = as_matrix(X)
    terms = [
        matrix[:, factors].prod(axis=1)
        for total in range(1, as_count(degree, "degree") + 1)
        for factors in combinations_with_replacement(range(matrix.shape[1]), total)
    ]
    return np.column_stack(terms)
