"""Keep a run's losses, and stop it when they explode."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.nn.network import Network
from lib.validation import Array

# How many times its starting value the loss may reach. A sound run can overshoot on the way.
LIMIT_ON_THE_WAY = 1000
LIMIT_WITHOUT_RECOVERY = 10
LIMIT_AT_THE_END = 3


@dataclass(frozen=True, eq=False)
class History:
    """A run, epoch by epoch. Entry t belongs to epoch t, and entry 0 to the start.

    `objective` is the training loss as the steps met it, noise and penalties included, averaged
    over the epoch's rows (entry 0 is the first batch's). `training` and `validation` are the two
    curves to compare: plain mean losses at the end of each epoch, as at prediction. They cost a
    pass over the rows, and are None unless validation rows are given. `recorded` holds what
    `record` returned.
    """

    objective: Array
    training: Array | None
    validation: Array | None
    recorded: list[Any]


class Monitor:
    """Watches `network`, whose parameters training changes in place."""

    def __init__(
        self,
        network: Network,
        X: Array,
        targets: Array,
        validation: tuple[ArrayLike, ArrayLike] | None,
        record: Callable[[Network], object] | None,
        step_size: float,
    ) -> None:
        if validation is not None and (
            not isinstance(validation, tuple | list) or len(validation) != 2
        ):
            raise ValueError("validation must be a pair (X, y)")
        if record is not None and not callable(record):
            raise ValueError(f"record must be a function of the network, not {record!r}")
        self.network, self.record, self.step_size = network, record, step_size
        self.rows = X, targets
        self.held_out = None if validation is None else network.as_rows(*validation, "validation ")
        self.objective: list[float] = []
        self.training: list[float] = []
        self.validation: list[float] = []
        self.recorded: list[Any] = []
        # A run may start from a perfect fit, so the yardstick is at least the loss of zero outputs.
        at_zero = float(network.loss(np.zeros_like(targets), targets)[0].mean())
        self.yardstick = max(self.mean_loss(X, targets), at_zero)
        self.measure()

    def end_epoch(self, batches: list[tuple[float, int]]) -> None:
        """Take in each batch's objective and number of rows, and measure the network."""
        if not self.objective:
            self.objective.append(batches[0][0])
            self.yardstick = max(self.yardstick, batches[0][0])  # Noise and penalties raise it.
        self.objective.append(sum(value * rows for value, rows in batches) / len(self.rows[0]))
        self.refuse_above(LIMIT_ON_THE_WAY, self.objective[-1])
        self.measure()

    def measure(self) -> None:
        """Extend the curves that were asked for."""
        if self.held_out or self.record:
            self.training.append(self.mean_loss(*self.rows))
            self.refuse_above(LIMIT_ON_THE_WAY, self.training[-1])
        if self.held_out:
            self.validation.append(self.mean_loss(*self.held_out))
        if self.record:
            self.recorded.append(self.record(self.network.with_parameters(self.network.parameters)))

    def finish(self) -> History:
        """The history, unless the run ends far worse than it began, or wrecked by an overshoot."""
        X, targets = self.rows
        final, outputs = self.mean_loss(X, targets), self.network.forward(X)[-1]
        self.refuse_above(LIMIT_AT_THE_END, final)
        # A burst can kill every ReLU and leave an ordinary loss: that of ignoring the inputs.
        constant = np.broadcast_to(outputs.mean(axis=0), outputs.shape)
        if final > 0.95 * self.network.loss(constant, targets)[0].mean():
            self.refuse_above(LIMIT_WITHOUT_RECOVERY, max(self.objective, default=0))
        training = np.array(self.training) if self.held_out else None
        validation = np.array(self.validation) if self.held_out else None
        return History(np.array(self.objective), training, validation, self.recorded)

    def mean_loss(self, X: Array, targets: Array) -> float:
        """The plain loss of the network as it stands."""
        return float(self.network.loss(self.network.forward(X)[-1], targets)[0].mean())

    def refuse_above(self, limit: float, value: float) -> None:
        """Raise unless `value` is finite and within `limit` yardsticks."""
        if not np.isfinite(value) or value > limit * self.yardstick:
            raise ValueError(
                f"training diverged with step size {self.step_size:g}: "
                "lower the optimizer's step_size, or scale X and y"
            )
