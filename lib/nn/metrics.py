"""Scores for class probabilities (n, classes) against labels (n,)."""

from typing import Any

import numpy as np

from lib.nn.losses import as_labels, as_probabilities
from lib.validation import Array, as_count, as_matrix, same_length


def accuracy(probabilities: Any, y: Any) -> float:
    """The share of rows whose likeliest class is the true one."""
    probabilities, labels = _checked(probabilities, y)
    return float(np.mean(probabilities.argmax(axis=1) == labels))


def log_loss(probabilities: Any, y: Any) -> float:
    """The mean of −log(probability of the true class). A probability of 0 costs 708, not ∞."""
    probabilities, labels = _checked(probabilities, y)
    of_truth = probabilities[np.arange(len(labels)), labels]
    return float(-np.log(np.maximum(of_truth, np.finfo(float).tiny)).mean())


def reliability(probabilities: Any, y: Any, bins: int = 10) -> tuple[Array, Array, Array]:
    """Mean confidence, accuracy and share of the rows, in each occupied bin of confidence.

    A row's confidence is its largest probability; the bins cut 0 to 1 into equal parts.
    """
    probabilities, labels = _checked(probabilities, y)
    confidence, correct = probabilities.max(axis=1), probabilities.argmax(axis=1) == labels
    place = np.minimum(confidence * as_count(bins, "bins"), bins - 1).astype(int)
    _, place, counts = np.unique(place, return_inverse=True, return_counts=True)
    mean_confidence = np.bincount(place, confidence) / counts
    return mean_confidence, np.bincount(place, correct) / counts, counts / len(labels)


def calibration_error(probabilities: Any, y: Any, bins: int = 10) -> float:
    """Expected calibration error: |confidence − accuracy|, averaged over `reliability`'s bins."""
    confidence, correct, share = reliability(probabilities, y, bins)
    return float(share @ np.abs(confidence - correct))


def _checked(probabilities: Any, y: Any) -> tuple[Array, Any]:
    table = as_probabilities(as_matrix(probabilities, "probabilities"), "probabilities")
    labels = as_labels(y, table.shape[1])
    same_length(probabilities=probabilities, y=y)
    return table, labels
