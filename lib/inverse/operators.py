"""Matrices that act on a signal of evenly spaced samples."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d

from lib.validation import Array, as_count, as_matrix, positive


def blur(size: int, width: float) -> Array:
    """Gaussian blur with a standard deviation of `width` samples, mirrored at the ends.

    Parameters
    ----------
    size
        The number of samples.
    width
        Positive, in samples.

    Returns
    -------
    shape (size, size)
        Each row sums to 1.

    Examples
    --------
    >>> from lib import inverse
    >>> (inverse.blur(5, width=0.5) @ [0, 0, 1, 0, 0]).round(2)
    array([0.  , 0.11, 0.79, 0.11, 0.  ])
    """
    identity = np.eye(as_count(size, "size"))
    return gaussian_filter1d(identity, positive(width, "width"), axis=0, truncate=9)


def derivative(size: int, order: int = 1) -> Array:
    """Differences of neighbours, taken `order` times; shape (size − order, size).

    Parameters
    ----------
    size
        The number of samples.
    order
        0 for the identity, 1 for slopes, 2 for curvatures, and so on.

    Returns
    -------
    shape (size − order, size)
        The differences are not divided by the spacing of the samples.

    Examples
    --------
    >>> from lib import inverse
    >>> inverse.derivative(4, order=2) @ [0, 1, 4, 9]
    array([2., 2.])
    """
    order = as_count(order, "order", least=0)
    return np.diff(np.eye(as_count(size, "size", least=order + 1)), order, axis=0)


def as_operator(D: ArrayLike | None, size: int) -> Array:
    """The penalty's matrix for `size` unknowns; None stands for the identity."""
    D = np.eye(size) if D is None else as_matrix(D, "D")
    if D.shape[1] != size:
        raise ValueError(f"D has {D.shape[1]} columns, but there are {size} unknowns")
    return D
