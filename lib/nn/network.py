"""A stack of dense layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from lib.columns import Columns, aligned, column_names
from lib.nn.losses import Loss, Prediction, Softmax
from lib.nn.tasks import MultiTask
from lib.rows import same_order
from lib.validation import Array, Seed, as_count, as_vector, same_length

# A derivative, entry by entry, or one number for all the entries.
Slope = Array | NDArray[np.bool_] | float

# Each activation, which overwrites its argument, beside its derivative in terms of the result.
ACTIVATIONS: dict[str, tuple[Callable[[Array], Array], Callable[[Array], Slope]]] = {
    "relu": (lambda z: np.maximum(z, 0.0, out=z), lambda a: a > 0),
    "tanh": (lambda z: np.tanh(z, out=z), lambda a: 1 - a**2),
}


@dataclass(frozen=True, eq=False)
class Network:
    """Layers a ↦ activation(a W + b), the last of them without the activation.

    `sizes` counts the units from inputs to outputs; with two sizes the model is linear.
    `parameters` is one flat vector: all weights, then all biases. `weights` and `biases` are
    views of it, layer by layer, so an optimizer moves every layer in one operation.
    `activation` is "relu" or "tanh", and `loss` says what the outputs mean.
    `columns` holds the names if it was trained on a DataFrame; inputs are then matched by name.
    """

    sizes: tuple[int, ...]
    activation: str
    loss: Loss
    parameters: Array
    columns: Columns = field(default=None, repr=False)

    @cached_property
    def weights(self) -> list[Array]:
        """One (units in, units out) matrix per layer."""
        shapes = list(pairwise(self.sizes))
        pieces = np.split(self.parameters, np.cumsum([m * n for m, n in shapes]))
        return [piece.reshape(shape) for piece, shape in zip(pieces[:-1], shapes, strict=True)]

    @cached_property
    def biases(self) -> list[Array]:
        """One vector per layer."""
        return np.split(
            self.parameters[-sum(self.sizes[1:]) :], np.cumsum(self.sizes[1:-1], dtype=int)
        )

    def forward(self, X: Array) -> list[Array]:
        """Each layer's units, (n, width), from X to the outputs; X is taken unchecked."""
        activate, _ = ACTIVATIONS[self.activation]
        units = [X]
        for W, b in zip(self.weights[:-1], self.biases[:-1], strict=True):
            units.append(activate(units[-1] @ W + b))
        return [*units, units[-1] @ self.weights[-1] + self.biases[-1]]

    def outputs(self, X: ArrayLike) -> Array:
        """The last layer's values (for a classifier, the logits): (n, outputs) from X (n, p)."""
        return self.forward(self.as_inputs(X))[-1]

    def predict(self, X: ArrayLike) -> Prediction:
        """A class label or fitted value for each row of X; with several tasks, a list by task."""
        return self.loss.predict(self.outputs(X))

    def probability(self, X: ArrayLike) -> Array:
        """Class probabilities: shape (n, classes), for X of shape (n, p)."""
        if not isinstance(self.loss, Softmax):
            raise ValueError("probability needs a Softmax loss; with several tasks use head(task)")
        return softmax(self.outputs(X), axis=1)

    def mean_loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The loss averaged over the rows of X (n, p) and y, with no penalty and no noise."""
        X, targets = self.as_rows(X, y)
        return float(self.loss(self.forward(X)[-1], targets)[0].mean())

    def with_parameters(self, parameters: ArrayLike) -> "Network":
        """The same layers with a copy of `parameters`, a flat vector as long as this network's."""
        flat = as_vector(parameters, "parameters").copy()
        if flat.size != self.parameters.size:
            raise ValueError(f"parameters has {flat.size} entries, not {self.parameters.size}")
        return replace(self, parameters=flat)

    def with_names(self, X: ArrayLike) -> "Network":
        """The same network, with the column names of X if that is a DataFrame."""
        return replace(self, columns=column_names(X))

    def head(self, task: int) -> "Network":
        """The shared layers with one task's outputs, as a network. Tasks count from 0."""
        if not isinstance(self.loss, MultiTask) or task not in range(len(self.loss.losses)):
            raise ValueError(f"task must number one of a MultiTask loss's heads, not {task!r}")
        loss, columns = self.loss.losses[task], self.loss.columns[task]
        weights = [*self.weights[:-1], self.weights[-1][:, columns]]
        biases = [*self.biases[:-1], self.biases[-1][columns]]
        flat = np.concatenate(weights + biases, axis=None)
        return Network((*self.sizes[:-1], loss.width), self.activation, loss, flat, self.columns)

    def as_inputs(self, X: ArrayLike, name: str = "X") -> Array:
        """X as an (n, p) array, checked against the first layer. An error calls it `name`."""
        return aligned(X, self.columns, self.sizes[0], name)

    def as_rows(self, X: ArrayLike, y: ArrayLike, prefix: str = "") -> tuple[Array, Array]:
        """X (n, p), and y as (n, outputs) targets. An error puts `prefix` before their names."""
        tasks = y if isinstance(self.loss, MultiTask) and isinstance(y, list | tuple) else ()
        by_task = {f"{prefix}y[{task}]": values for task, values in enumerate(tasks)}
        same_order(**{f"{prefix}X": X, f"{prefix}y": y}, **by_task)
        X, targets = self.as_inputs(X, f"{prefix}X"), self.loss.targets(y, f"{prefix}y")
        same_length(**{f"{prefix}X": X, f"{prefix}y": targets})
        return X, targets


def initialize(
    inputs: int, hidden: Sequence[int], loss: Loss, activation: str = "relu", seed: Seed = 0
) -> Network:
    """An untrained network: weights from N(0, 2/(units in + units out)), biases zero.

    A model with no hidden layer has no symmetry to break, and starts at zero.

    Parameters
    ----------
    inputs
        The number of columns of X.
    hidden
        The width of each hidden layer; () for a linear model.
    loss
        `Softmax(classes)`, `Squared()` or a `MultiTask`. It sets the number of outputs.
    activation
        "relu" or "tanh".
    seed
        An integer or a Generator.

    Returns
    -------
    Network
        With `sizes` (inputs, *hidden, outputs).

    Examples
    --------
    >>> from lib import nn
    >>> [W.shape for W in nn.initialize(64, (128,), nn.Softmax(10)).weights]
    [(64, 128), (128, 10)]
    """
    if activation not in ACTIVATIONS:
        raise ValueError(f"activation must be one of {list(ACTIVATIONS)}, not {activation!r}")
    if not isinstance(loss, Loss):
        raise ValueError(f"loss must be Softmax(classes), Squared() or MultiTask(…), not {loss!r}")
    if np.ndim(hidden) != 1:
        raise ValueError(f"hidden must list the layers' widths, such as (128,), not {hidden!r}")
    widths = [as_count(width, "each width in hidden") for width in hidden]
    sizes = (as_count(inputs, "inputs"), *widths, loss.width)
    count = sum((m + 1) * n for m, n in pairwise(sizes))
    network = Network(sizes, activation, loss, np.zeros(count))
    rng = np.random.default_rng(seed)
    for W in network.weights if widths else ():
        W[:] = rng.normal(scale=np.sqrt(2 / sum(W.shape)), size=W.shape)
    return network
