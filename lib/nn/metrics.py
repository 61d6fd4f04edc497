"""Scores for class probabilities (n, classes) against labels (n,)."""

import numpy as np
from numpy.typing import ArrayLike

from lib.nn.losses import Labels, as_labels, as_probabilities
from lib.validation import Array, as_count, as_matrix, same_length


def accuracy(probabilities: ArrayLike, y: ArrayLike) -> float:
    """The share of rows whose likeliest class is the true one.

    Parameters
    ----------
    probabilities : shape (n, classes)
        Rows that sum to 1.
    y : shape (n,)
        The true classes, counted from 0.

    Returns
    -------
    float
        From 0 to 1.

    Examples
    --------
    >>> from lib import nn
    >>> nn.accuracy([[0.9, 0.1], [0.6, 0.4]], [0, 1])
    0.5
    """
    probabilities, labels = _checked(probabilities, y)
    return float(np.mean(probabilities.argmax(axis=1) == labels))


def log_loss(probabilities: ArrayLike, y: ArrayLike) -> float:
    """The mean of −log(probability of the true class). A probability of 0 costs 708, not ∞.

    Parameters
    ----------
    probabilities : shape (n, classes)
        Rows that sum to 1.
    y : shape (n,)
        The true classes, counted from 0.

    Returns
    -------
    float
        In nats.

    Examples
    --------
    >>> from lib import nn
    >>> round(nn.log_loss([[0.5, 0.5]], [1]), 3)
    0.693
    """
    probabilities, labels = _checked(probabilities, y)
    of_truth = probabilities[np.arange(len(labels)), labels]
    return float(-np.log(np.maximum(of_truth, np.finfo(float).tiny)).mean())


def reliability(
    probabilities: ArrayLike, y: ArrayLike, bins: int = 10
) -> tuple[Array, Array, Array]:
    """Mean confidence, accuracy and share of the rows, in each occupied bin of confidence.

    A row's confidence is its largest probability.

    Parameters
    ----------
    probabilities : shape (n, classes)
        Rows that sum to 1.
    y : shape (n,)
        The true classes, counted from 0.
    bins
        The number of equal parts into which 0 to 1 is cut.

    Returns
    -------
    confidence, accuracy, share : shape (occupied bins,)
        From the least confident bin to the most.

    Examples
    --------
    >>> from lib import nn
    >>> nn.reliability([[0.9, 0.1], [0.9, 0.1]], [0, 1])
    (array([0.9]), array([0.5]), array([1.]))
    """
    probabilities, labels = _checked(probabilities, y)
    confidence, correct = probabilities.max(axis=1), probabilities.argmax(axis=1) == labels
    place = np.minimum(confidence * as_count(bins, "bins"), bins - 1).astype(int)
    _, place, counts = np.unique(place, return_inverse=True, return_counts=True)
    mean_confidence = np.bincount(place, confidence) / counts
    return mean_confidence, np.bincount(place, correct) / counts, counts / len(labels)


def calibration_error(probabilities: ArrayLike, y: ArrayLike, bins: int = 10) -> float:
    """Expected calibration error: |confidence − accuracy|, averaged over `reliability`'s bins.

    Parameters
    ----------
    probabilities : shape (n, classes)
        Rows that sum to 1.
    y : shape (n,)
        The true classes, counted from 0.
    bins
        The number of equal parts into which 0 to 1 is cut.

    Returns
    -------
    float
        From 0 to 1. Each bin counts by its share of the rows.

    Examples
    --------
    >>> from lib import nn
    >>> round(nn.calibration_error([[0.9, 0.1], [0.9, 0.1]], [0, 1]), 3)
    0.4
    """
    confidence, correct, share = reliability(probabilities, y, bins)
    return float(share @ np.abs(confidence - correct))


def _checked(probabilities: ArrayLike, y: ArrayLike) -> tuple[Array, Labels]:
    table = as_probabilities(as_matrix(probabilities, "probabilities"), "probabilities")
    labels = as_labels(y, table.shape[1])
    same_length(probabilities=probabilities, y=y)
    return table, labels
