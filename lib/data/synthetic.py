"""Problems whose truth is known, so that a fit can be scored against it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib import validation
from lib.validation import Array, Seed, as_count, as_floats, as_vector, non_negative


def wave(x: ArrayLike) -> Array:
    """sin(πx), the truth behind `noisy_wave`.

    Parameters
    ----------
    x : any shape
        Where to evaluate it.

    Returns
    -------
    array
        In the shape of x.

    Examples
    --------
    >>> from lib import data
    >>> data.wave([-0.5, 0, 0.5])
    array([-1.,  0.,  1.])
    """
    return np.sin(np.pi * as_floats(x, "x"))


def noisy_wave(
    n: int, noise: float = 0.3, seed: Seed = 0, evenly_spaced: bool = False
) -> tuple[Array, Array]:
    """n points x in [−1, 1], and y = sin(πx) plus Gaussian noise of standard deviation `noise`.

    Parameters
    ----------
    n
        The number of points.
    noise
        The noise's standard deviation.
    seed
        An integer or a Generator.
    evenly_spaced
        If True, x is a fixed rising grid and only the noise depends on the seed. Otherwise x is
        drawn uniformly and is not sorted, so any slice is a random sample.

    Returns
    -------
    x, y : shape (n,)
        The points and their targets.

    Examples
    --------
    >>> from lib import data
    >>> x, y = data.noisy_wave(5, noise=0, evenly_spaced=True)
    >>> x[1:4], y[1:4]
    (array([-0.5,  0. ,  0.5]), array([-1.,  0.,  1.]))
    """
    n, noise = as_count(n, "n"), non_negative(noise, "noise")
    rng = np.random.default_rng(seed)
    x = np.linspace(-1, 1, n) if evenly_spaced else rng.uniform(-1, 1, n)
    return x, wave(x) + noise * rng.standard_normal(n)


def two_moons(n: int, noise: float = 0.2, seed: Seed = 0) -> tuple[Array, NDArray[np.int64]]:
    """Two interlocking half circles of radius 1: X of shape (n, 2) and labels 0 and 1.

    Class 0 is the upper half around (0, 0) and class 1 the lower half around (1, ½).

    Parameters
    ----------
    n
        The number of rows, 2 or more.
    noise
        The standard deviation of the Gaussian noise on each coordinate.
    seed
        An integer or a Generator.

    Returns
    -------
    X : shape (n, 2)
        The points, in random order.
    y : shape (n,)
        Their classes, which are equally large.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.two_moons(100)
    >>> X.shape, int(y.sum())
    ((100, 2), 50)
    """
    n, noise = as_count(n, "n", least=2), non_negative(noise, "noise")
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(n, dtype=np.int64) % 2)
    angle = rng.uniform(0, np.pi, n)
    arc = np.column_stack([np.cos(angle), np.sin(angle)])
    X = np.where(labels[:, None] == 0, arc, np.array([1.0, 0.5]) - arc)
    return X + noise * rng.standard_normal((n, 2)), labels


def linear_problem(
    n: int, coef: ArrayLike, correlation: float = 0.0, noise: float = 1.0, seed: Seed = 0
) -> tuple[Array, Array]:
    """X of shape (n, len(coef)), and y = X·coef plus Gaussian noise of standard deviation `noise`.

    The columns are drawn from Gaussians of mean 0 and variance 1. The true intercept is 0.

    Parameters
    ----------
    n
        The number of rows.
    coef : shape (p,)
        The true weights.
    correlation
        That of every pair of columns, from 0 to 1.
    noise
        The noise's standard deviation.
    seed
        An integer or a Generator.

    Returns
    -------
    X : shape (n, p)
        The features.
    y : shape (n,)
        The targets.

    Examples
    --------
    >>> from lib import data, linear
    >>> X, y = data.linear_problem(20, [3, -1], noise=0)
    >>> linear.least_squares(X, y).coef.round(3)
    array([ 3., -1.])
    """
    n, noise = as_count(n, "n"), non_negative(noise, "noise")
    weights = as_vector(coef, "coef")
    correlation = validation.fraction(correlation, "correlation")
    rng = np.random.default_rng(seed)
    # One factor shared by all columns correlates them without a p × p covariance matrix.
    X = np.sqrt(1 - correlation) * rng.standard_normal((n, len(weights)))
    X += np.sqrt(correlation) * rng.standard_normal((n, 1))
    return X, X @ weights + noise * rng.standard_normal(n)


def corrupt_labels(labels: ArrayLike, fraction: float, seed: Seed = 0) -> NDArray[np.generic]:
    """A copy of `labels` in which exactly round(fraction · n) of them are wrong.

    Each wrong label is drawn uniformly from the other classes that occur in `labels`.

    Parameters
    ----------
    labels : shape (n,)
        Numbers or words, of two classes or more.
    fraction
        From 0 to 1.
    seed
        An integer or a Generator.

    Returns
    -------
    shape (n,)
        Labels of the same type.

    Examples
    --------
    >>> from lib import data
    >>> data.corrupt_labels([0, 0, 1], fraction=1)
    array([1, 1, 0])
    """
    flat = validation.flatten_column(np.asarray(labels), "labels")
    count = round(validation.fraction(fraction, "fraction") * len(flat))
    classes, codes = np.unique(flat, return_inverse=True)
    if len(classes) < 2:
        raise ValueError("labels must hold at least two classes, so that one can replace another")
    rng = np.random.default_rng(seed)
    wrong = rng.choice(len(flat), count, replace=False)
    codes[wrong] = (codes[wrong] + rng.integers(1, len(classes), count)) % len(classes)
    return classes[codes]
