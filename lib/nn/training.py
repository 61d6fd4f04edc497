"""The one training loop."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from lib.nn.backprop import objective
from lib.nn.hooks import Regularizer, Regularizers, as_regularizers
from lib.nn.losses import Loss, softmax_for
from lib.nn.monitor import History, Monitor
from lib.nn.network import Network, initialize
from lib.nn.optimizers import Adam, Optimizer, Step, step_size_of
from lib.progress import Progress, tracked
from lib.validation import Array, Seed, as_count, as_matrix

ADAM = Adam()


class Recipe(TypedDict, total=False):
    """The options of `train` that `method` passes on to it."""

    hidden: Sequence[int]
    activation: str
    loss: Loss | None
    optimizer: Optimizer
    epochs: int
    batch_size: int | None
    start: ArrayLike | None
    record: Callable[[Network], object] | None


class MemberOptions(Recipe, total=False):
    """The options of `train` that `bag` passes on to it."""

    regularizers: Regularizers
    validation: tuple[ArrayLike, ArrayLike] | None


@dataclass(frozen=True, eq=False)
class Run:
    """The trained `network`, the `epoch` that its weights come from, and the whole `history`."""

    network: Network
    epoch: int
    history: History


@dataclass(eq=False)
class Trainer:
    """One run in progress. `step` takes a gradient and changes `network` in place."""

    network: Network
    X: Array
    targets: Array
    regularizers: Sequence[Regularizer]
    batch_size: int
    step: Step
    monitor: Monitor
    order_rng: Generator
    noise_rng: Generator
    objectives: list[tuple[float, int]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.slopes = self.network.with_parameters(self.network.parameters)

    def loop(self, epochs: Iterable[int]) -> tuple[Array, int]:
        """Train, and return the parameters that were kept, with their epoch."""
        kept = self.network.parameters.copy(), 0
        for epoch in epochs:
            for X, targets in self.shuffled_batches():
                gradient = self.gradient(X, targets)
                self.step(gradient)
                self.constrain_weights()
            validation_losses = self.end_epoch()
            if all(each.keep(validation_losses) for each in self.regularizers):
                kept = self.network.parameters.copy(), epoch
            if any(each.stop(validation_losses) for each in self.regularizers):
                break
        return kept

    def shuffled_batches(self) -> Iterator[tuple[Array, Array]]:
        """Every row once, in a new order."""
        order = self.order_rng.permutation(len(self.X))
        for first in range(0, len(order), self.batch_size):
            rows = order[first : first + self.batch_size]
            yield self.X[rows], self.targets[rows]

    def gradient(self, X: Array, targets: Array) -> Array:
        """The gradient of one batch's objective, in an array that the next call overwrites."""
        value, *_ = objective(
            self.network, X, targets, self.regularizers, self.noise_rng, into=self.slopes
        )
        self.objectives.append((value, len(X)))
        return self.slopes.parameters

    def constrain_weights(self) -> None:
        """Let each regularizer replace each layer's weights."""
        for regularizer in self.regularizers:
            for layer, W in enumerate(self.network.weights):
                W[:] = regularizer.constrain(layer, W)

    def end_epoch(self) -> list[float]:
        """Extend the history, and return the validation losses so far."""
        self.monitor.end_epoch(self.objectives)
        self.objectives.clear()
        return self.monitor.validation


@np.errstate(all="ignore")  # An overflow is reported once, as divergence.
def train(
    X: ArrayLike,
    y: ArrayLike,
    regularizers: Regularizers = (),
    *,
    hidden: Sequence[int] = (128,),
    activation: str = "relu",
    loss: Loss | None = None,
    optimizer: Optimizer = ADAM,
    epochs: int = 200,
    batch_size: int | None = 50,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    start: ArrayLike | None = None,
    record: Callable[[Network], object] | None = None,
    seed: Seed = 0,
    progress: Progress = None,
) -> Run:
    """Train a network on X (n, p) and y, under one regularizer or a list of them.

    Initial weights, batch order and the regularizers each have a random stream of their own, so
    runs with one `seed` differ by their regularizers alone.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example. It is used as given: scale it first.
    y : shape (n,) or (n, outputs)
        Class labels 0, 1, 2, …, or the targets that `loss` takes.
    regularizers
        One, such as `Dropout(0.5)`, or a list.
    hidden
        The width of each hidden layer; () for a linear model.
    activation
        "relu" or "tanh".
    loss
        By default softmax on the labels in y. For regression pass `Squared()`.
    optimizer
        An `SGD`, `Adam` or `AdamW` object.
    epochs
        The number of passes over the rows.
    batch_size
        The rows in each step; None for full-batch descent.
    validation
        A pair (X, y) that is scored after each epoch and never trained on.
    start
        A flat vector of parameters to begin from, like `Network.parameters`.
    record
        A function of the network, whose result is kept for every epoch.
    seed
        An integer or a Generator.
    progress
        None, or a function such as tqdm that wraps the loop over the epochs.

    Returns
    -------
    Run
        The `network`, the `epoch` that its weights come from, and the `history`.

    Raises
    ------
    ValueError
        When training diverges, or a regularizer does not suit the network.

    Examples
    --------
    With no hidden layer, weight decay is ridge regression. The slope of 2 is halved:

    >>> from lib import nn
    >>> linear = {"hidden": (), "loss": nn.Squared(), "optimizer": nn.SGD(0.1)}
    >>> run = nn.train([[-1], [1]], [-2, 2], nn.WeightDecay(1.0), **linear)
    >>> run.network.weights[0].round(3)
    array([[1.]])
    """
    weight_rng, order_rng, noise_rng = np.random.default_rng(seed).spawn(3)
    loss = softmax_for(y) if loss is None else loss
    network = initialize(as_matrix(X).shape[1], hidden, loss, activation, weight_rng)
    network = (network if start is None else network.with_parameters(start)).with_names(X)
    X, targets = network.as_rows(X, y)
    regularizers = as_regularizers(regularizers, network)
    size = len(X) if batch_size is None else as_count(batch_size, "batch_size")
    numbers = range(1, as_count(epochs, "epochs", least=0) + 1)
    monitor = Monitor(network, X, targets, validation, record, step_size_of(optimizer))
    step = optimizer.start(network)
    trainer = Trainer(network, X, targets, regularizers, size, step, monitor, order_rng, noise_rng)
    parameters, epoch = trainer.loop(tracked(numbers, progress))
    history = monitor.finish()
    return Run(network.with_parameters(parameters), epoch, history)
