"""Rules that turn a gradient into a step. Each run starts its own memory, so they can be reused."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from lib.nn.network import Network
from lib.validation import Array, below_one, non_negative, positive

Step = Callable[[Array], None]


class Optimizer(Protocol):
    """Anything with a step size and a `start` that returns the function making each step."""

    @property
    def step_size(self) -> float: ...

    def start(self, network: Network) -> Step: ...


@dataclass(frozen=True)
class SGD:
    """Gradient descent: v ← momentum · v + g, then w ← w − ηv, with η = `step_size`."""

    step_size: float = 0.1
    momentum: float = 0.0

    def __post_init__(self) -> None:
        positive(self.step_size, "step_size")
        below_one(self.momentum, "momentum")

    def start(self, network: Network) -> Step:
        """A function that takes a gradient and moves the network's parameters in place."""
        parameters, velocity = network.parameters, np.zeros_like(network.parameters)

        def step(gradient: Array) -> None:
            nonlocal parameters, velocity
            velocity *= self.momentum
            velocity += gradient
            parameters -= self.step_size * velocity

        return step


@dataclass(frozen=True)
class Adam:
    """w ← w − η m/(√v + ε), where m and v are unbiased running means of g and g².

    η is `step_size` and ε is `epsilon`. At each step m keeps the share `beta1` of its past, and
    v the share `beta2`.
    """

    step_size: float = 0.003
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def __post_init__(self) -> None:
        positive(self.step_size, "step_size")
        below_one(self.beta1, "beta1")
        below_one(self.beta2, "beta2")
        positive(self.epsilon, "epsilon")

    def start(self, network: Network) -> Step:
        """A function that takes a gradient and moves the network's parameters in place."""
        parameters = network.parameters
        total, total_square, move = np.zeros((3, parameters.size))
        count = count_square = 0.0

        def step(gradient: Array) -> None:
            nonlocal parameters, total, total_square, move, count, count_square
            # m and v are discounted sums, divided by counts discounted in the same way.
            total *= self.beta1
            total += gradient
            total_square *= self.beta2
            total_square += np.square(gradient, out=move)
            count, count_square = self.beta1 * count + 1, self.beta2 * count_square + 1
            np.sqrt(total_square, out=move)
            move += self.epsilon * count_square**0.5
            np.divide(total, move, out=move)
            move *= self.step_size * count_square**0.5 / count
            parameters -= move

        return step


@dataclass(frozen=True, kw_only=True)
class AdamW(Adam):
    """Adam with decoupled decay: w ← (1 − η · decay) w before each step. Biases do not decay.

    The other fields are those of `Adam`.
    """

    decay: float = 0.01

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.step_size * non_negative(self.decay, "decay") >= 1:
            raise ValueError("step_size × decay must be below 1, or weights would not just shrink")

    def start(self, network: Network) -> Step:
        """A function that takes a gradient and moves the network's parameters in place."""
        adam_step = super().start(network)

        def step(gradient: Array) -> None:
            for W in network.weights:
                W *= 1 - self.step_size * self.decay
            adam_step(gradient)

        return step


def step_size_of(optimizer: Optimizer) -> float:
    """The step size of what the caller passed as an optimizer."""
    if isinstance(optimizer, type) or not hasattr(optimizer, "step_size"):
        raise ValueError(f"optimizer must be an object such as SGD(0.1), not {optimizer!r}")
    return optimizer.step_size
