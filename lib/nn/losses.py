"""What the last layer's outputs mean, and what it costs to get them wrong."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.validation import Array, as_count, as_floats, flatten_column

Labels = NDArray[np.intp]
# Class labels, fitted values, or one such prediction for each of several tasks.
Prediction = Labels | Array | list["Prediction"]


class Loss(ABC):
    """A loss on `width` outputs. Calling it gives each row's loss and its gradient."""

    width: int

    @abstractmethod
    def __call__(self, outputs: Array, targets: Array) -> tuple[Array, Array]:
        """Losses (n,) and their gradients (n, width), from outputs and targets (n, width)."""

    @abstractmethod
    def targets(self, y: ArrayLike, name: str = "y") -> Array:
        """The caller's `y` as an (n, width) array. An error calls it `name`."""

    @abstractmethod
    def predict(self, outputs: Array) -> Prediction:
        """Predictions from `outputs` (n, width), in the form in which `y` is given."""

    def class_columns(self) -> list[slice]:
        """The groups of outputs that each pass through a softmax."""
        return []


@dataclass(frozen=True)
class Softmax(Loss):
    """Log loss −Σ t_k log p_k, with p = softmax(outputs), for `width` classes.

    `y` holds labels 0, …, width − 1, or soft targets: one row of probabilities per example.
    """

    width: int

    def __post_init__(self) -> None:
        as_count(self.width, "the number of classes", least=2)

    def __call__(self, outputs: Array, targets: Array) -> tuple[Array, Array]:
        shifted = outputs - outputs.max(axis=1, keepdims=True)
        odds = np.exp(shifted)
        total = odds.sum(axis=1, keepdims=True)
        return np.vecdot(targets, np.log(total) - shifted), odds / total - targets

    def targets(self, y: ArrayLike, name: str = "y") -> Array:
        values = as_floats(y, name)
        if values.ndim == 2 and values.shape[1] == self.width:
            return as_probabilities(values, name)
        if values.ndim == 2 and values.shape[1] > 1:
            raise ValueError(f"{name} has {values.shape[1]} columns for {self.width} classes")
        return np.eye(self.width)[as_labels(values, self.width, name)]

    def predict(self, outputs: Array) -> Labels:
        return outputs.argmax(axis=1)

    def class_columns(self) -> list[slice]:
        return [slice(0, self.width)]


@dataclass(frozen=True)
class Squared(Loss):
    """Squared loss ½‖y − outputs‖², for `y` of shape (n,) or (n, width)."""

    width: int = 1

    def __post_init__(self) -> None:
        as_count(self.width, "the number of outputs")

    def __call__(self, outputs: Array, targets: Array) -> tuple[Array, Array]:
        errors = outputs - targets
        return np.vecdot(errors, errors) / 2, errors

    def targets(self, y: ArrayLike, name: str = "y") -> Array:
        values = as_floats(y, name)
        targets = values[:, None] if values.ndim == 1 else values
        if targets.shape[1:] != (self.width,):
            raise ValueError(
                f"{name} has shape {values.shape}, but Squared({self.width}) "
                f"needs {self.width} column(s)"
            )
        return targets

    def predict(self, outputs: Array) -> Array:
        return outputs[:, 0] if self.width == 1 else outputs


def as_labels(y: ArrayLike, classes: int, name: str = "y") -> Labels:
    """Whole numbers from 0 to `classes` − 1."""
    labels = flatten_column(as_floats(y, name), name)
    wrong = (labels != np.round(labels)) | (labels < 0) | (labels >= classes)
    if wrong.any():
        raise ValueError(
            f"{name} must hold class labels 0 to {classes - 1}, but has {labels[wrong][0]:g}"
        )
    return labels.astype(np.intp)


def as_probabilities(values: Array, name: str) -> Array:
    """Rows that are not negative and sum to one."""
    if values.min() < 0 or not np.allclose(values.sum(axis=1), 1, rtol=0, atol=1e-6):
        raise ValueError(f"each row of {name} must hold probabilities that sum to 1")
    return values


def softmax_for(y: ArrayLike) -> Softmax:
    """The softmax loss with as many classes as `y` shows."""
    values = as_floats(y, "y")
    if values.ndim == 2 and values.shape[1] > 1:
        return Softmax(values.shape[1])
    classes = np.unique(values)
    if len(classes) < 2 or not np.array_equal(classes, np.arange(len(classes))):
        raise ValueError(
            "y must hold the class labels 0, 1, 2, … with none left out; pass "
            "loss=Softmax(classes) if a class is absent, or loss=Squared() for regression"
        )
    return Softmax(len(classes))
