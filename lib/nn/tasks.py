"""Several tasks on shared hidden layers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lib.nn.losses import Loss, Prediction
from lib.validation import Array, as_vector, same_length


class MultiTask(Loss):
    """One head per loss, side by side in the last layer; all hidden layers are shared.

    `y` is a list with one array of targets per task, each with a row for every row of X and
    NaN where that row has no target for the task. A row's loss is Σ weight × loss over the
    tasks it has, so a task with few targets counts for little unless `weights` makes up for it.
    `Network.head` gives one task's network.

    Parameters
    ----------
    losses
        A `Softmax` or `Squared` for each task.
    weights : shape (tasks,)
        Zero or more; by default all 1.
    """

    def __init__(self, losses: Sequence[Loss], weights: Sequence[float] | None = None) -> None:
        self.losses = tuple(losses)
        self.weights = as_vector(np.ones(len(losses)) if weights is None else weights, "weights")
        same_length(losses=self.losses, weights=self.weights)
        if self.weights.min() < 0:
            raise ValueError("weights must be zero or more")
        self.columns: list[slice] = []
        self.width = 0
        for loss in self.losses:
            self.columns.append(slice(self.width, self.width + loss.width))
            self.width += loss.width

    def __call__(self, outputs: Array, targets: Array) -> tuple[Array, Array]:
        values, gradient = np.zeros(len(outputs)), np.zeros_like(outputs)
        for loss, weight, columns in zip(self.losses, self.weights, self.columns, strict=True):
            known = ~np.isnan(targets[:, columns.start])
            task_values, task_gradient = loss(outputs[known, columns], targets[known, columns])
            values[known] += weight * task_values
            gradient[known, columns] = weight * task_gradient
        return values, gradient

    def targets(self, y: ArrayLike, name: str = "y") -> Array:
        if not isinstance(y, list | tuple) or len(y) != len(self.losses):
            raise ValueError(f"{name} must be a list of {len(self.losses)} arrays, one per task")
        blocks = {}
        for task, (loss, given) in enumerate(zip(self.losses, y, strict=True)):
            values = np.ma.atleast_1d(np.ma.asarray(given, dtype=np.float64)).filled(np.nan)
            known = ~np.isnan(values).all(axis=tuple(range(1, values.ndim)))
            block = blocks[f"{name}[{task}]"] = np.full((len(values), loss.width), np.nan)
            if known.any():
                block[known] = loss.targets(values[known], f"{name}[{task}]")
        same_length(**blocks)
        targets = np.hstack(list(blocks.values()))
        if np.isnan(targets).all():
            raise ValueError(f"{name} has no target for any task")
        return targets

    def predict(self, outputs: Array) -> list[Prediction]:
        heads = zip(self.losses, self.columns, strict=True)
        return [loss.predict(outputs[:, columns]) for loss, columns in heads]

    def class_columns(self) -> list[slice]:
        heads = zip(self.losses, self.columns, strict=True)
        return [columns for loss, columns in heads if loss.class_columns()]
