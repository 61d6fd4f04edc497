"""Expected squared error = bias² + variance + noise, exactly and by simulation."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.rows import same_order
from lib.validation import Array, Seed, as_count, as_matrix, as_vector, non_negative


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """The three terms of the expected squared error.

    `bias_squared`, `variance` and `total` have one entry for each new point. `noise` is the
    noise variance σ², one number, since it is the same at every point.
    """

    bias_squared: Array
    variance: Array
    noise: np.float64

    @property
    def total(self) -> Array:
        """The expected squared error against a fresh noisy observation at each new point."""
        return self.bias_squared + self.variance + self.noise


def bias_variance(
    smoother: ArrayLike, truth: ArrayLike, truth_new: ArrayLike, noise: float
) -> BiasVariance:
    """The exact terms for predictions `smoother @ y`, where y = truth + noise of s.d. `noise`.

    Parameters
    ----------
    smoother : shape (m, n)
        Maps n training targets to m predictions, as `smoother_matrix` does.
    truth : shape (n,)
        The noiseless target at the training rows.
    truth_new : shape (m,)
        The noiseless target at the new points.
    noise
        The noise's standard deviation σ, in the units of y.

    Returns
    -------
    BiasVariance
        `bias_squared`, `variance` and `total`, each of shape (m,), and `noise`, which is σ².

    Examples
    --------
    >>> from lib import selection
    >>> terms = selection.bias_variance([[0.5, 0.5]], [0, 2], [3], noise=1.0)  # Predict the mean.
    >>> terms.bias_squared, terms.variance, terms.total
    (array([4.]), array([0.5]), array([5.5]))
    """
    same_order(smoother=smoother, truth_new=truth_new)
    smoother, truth = _check_training(smoother, truth)
    truth_new, noise = _check_new(truth_new, len(smoother), noise)
    mean_prediction = smoother @ truth
    return BiasVariance(
        bias_squared=(mean_prediction - truth_new) ** 2,
        variance=noise**2 * np.sum(smoother**2, axis=1),
        noise=np.square(noise),
    )


def refit_predictions(
    smoother: ArrayLike, truth: ArrayLike, noise: float, refits: int, seed: Seed = 0
) -> Array:
    """Predictions, shape (refits, m), of fits to `refits` fresh draws of Gaussian noise.

    Refit i sees y = truth + noise · z[i], where z is `standard_normal((refits, n))` of the seed's
    generator, so one seed gives every smoother the same data sets.

    Parameters
    ----------
    smoother : shape (m, n)
        Maps n training targets to m predictions, as `smoother_matrix` does.
    truth : shape (n,)
        The noiseless target at the training rows.
    noise
        The noise's standard deviation σ, in the units of y.
    refits
        How many data sets to draw.
    seed
        Fixes the noise.

    Returns
    -------
    Array
        A row of m predictions for each refit.

    Examples
    --------
    >>> from lib import selection
    >>> predictions = selection.refit_predictions([[0.5, 0.5]], [0, 2], noise=1.0, refits=10_000)
    >>> predictions.mean(axis=0).round(1), predictions.var(axis=0).round(1)
    (array([1.]), array([0.5]))
    """
    smoother, truth = _check_training(smoother, truth)
    shape = (as_count(refits, "refits"), len(truth))
    z = np.random.default_rng(seed).standard_normal(shape)
    return (truth + non_negative(noise, "noise") * z) @ smoother.T


def decompose(predictions: ArrayLike, truth_new: ArrayLike, noise: float) -> BiasVariance:
    """The terms as measured from `predictions`, shape (refits, m), of any kind of model.

    Bias² and variance add up exactly to the refits' mean squared distance from the truth. On
    average a share 1/refits of the true variance is counted as bias².

    Parameters
    ----------
    predictions : shape (refits, m)
        A row for each fit to a fresh data set.
    truth_new : shape (m,)
        The noiseless target at the new points.
    noise
        The noise's standard deviation σ, in the units of y.

    Returns
    -------
    BiasVariance
        `bias_squared`, `variance` and `total`, each of shape (m,), and `noise`, which is σ².

    Examples
    --------
    >>> from lib import selection
    >>> terms = selection.decompose([[1.0], [3.0]], truth_new=[0.0], noise=0.5)
    >>> terms.bias_squared, terms.variance, terms.total
    (array([4.]), array([1.]), array([5.25]))
    """
    if isinstance(predictions, pd.DataFrame):
        same_order(**{"predictions.T": predictions.T}, truth_new=truth_new)
    predictions = as_matrix(predictions, "predictions")
    truth_new, noise = _check_new(truth_new, predictions.shape[1], noise)
    mean_prediction = predictions.mean(axis=0)
    spread = predictions - mean_prediction
    return BiasVariance(
        bias_squared=(mean_prediction - truth_new) ** 2,
        variance=np.einsum("ij,ij->j", spread, spread) / len(spread),
        noise=np.square(noise),
    )


def _check_training(smoother: ArrayLike, truth: ArrayLike) -> tuple[Array, Array]:
    matrix, values = as_matrix(smoother, "smoother"), as_vector(truth, "truth")
    if matrix.shape[1] != len(values):
        raise ValueError(
            f"truth has {len(values)} values, but smoother is for {matrix.shape[1]} training rows"
        )
    if isinstance(smoother, pd.DataFrame):
        same_order(**{"smoother.T": smoother.T}, truth=truth)
    return matrix, values


def _check_new(truth_new: ArrayLike, points: int, noise: float) -> tuple[Array, float]:
    values = as_vector(truth_new, "truth_new")
    if len(values) != points:
        raise ValueError(f"truth_new has {len(values)} values, but there are {points} new points")
    return values, non_negative(noise, "noise")
