"""Regularizers that disturb units or weights at random, afresh at every step."""

from dataclasses import dataclass

from numpy.random import Generator

from lib.nn.hooks import Regularizer
from lib.nn.network import Network
from lib.validation import Array, below_one, non_negative


@dataclass(frozen=True)
class GaussianNoise(Regularizer):
    """What the three kinds of additive noise share: a standard deviation."""

    scale: float

    def __post_init__(self) -> None:
        non_negative(self.scale, "scale")

    def add(self, values: Array, rng: Generator) -> Array:
        """`values` plus independent N(0, scale²) noise."""
        return values + self.scale * rng.standard_normal(values.shape)


class InputNoise(GaussianNoise):
    """Adds N(0, scale²) to every input. For linear least squares this is ridge with λ = scale².

    `scale` is in the units of X.
    """

    def units(self, layer: int, values: Array, rng: Generator) -> tuple[Array, Array | float]:
        return (self.add(values, rng) if layer == 0 else values), 1.0


class HiddenNoise(GaussianNoise):
    """Adds N(0, scale²) to every hidden unit, after its activation."""

    def check(self, network: Network) -> None:
        if len(network.sizes) == 2:
            raise ValueError("HiddenNoise needs a hidden layer; for a linear model use InputNoise")

    def units(self, layer: int, values: Array, rng: Generator) -> tuple[Array, Array | float]:
        return (self.add(values, rng) if layer > 0 else values), 1.0


class WeightNoise(GaussianNoise):
    """Takes each gradient at W + N(0, scale²), one draw per batch. Biases get no noise."""

    def weights(self, layer: int, W: Array, rng: Generator) -> tuple[Array, Array | float]:
        return self.add(W, rng), 1.0


@dataclass(frozen=True)
class Dropout(Regularizer):
    """Zeroes each unit with probability `rate`, row by row, and divides the rest by 1 − rate.

    The division keeps each unit's mean, so prediction needs no correction. `on` is "hidden" or
    "inputs"; list two to drop both.
    """

    rate: float
    on: str = "hidden"

    def __post_init__(self) -> None:
        below_one(self.rate, "rate")
        if self.on not in ("hidden", "inputs"):
            raise ValueError(f"on must be 'hidden' or 'inputs', not {self.on!r}")

    def check(self, network: Network) -> None:
        if self.on == "hidden" and len(network.sizes) == 2:
            raise ValueError("a linear model has no hidden layer: use Dropout(rate, on='inputs')")

    def units(self, layer: int, values: Array, rng: Generator) -> tuple[Array, Array | float]:
        if self.on != ("hidden" if layer else "inputs"):
            return values, 1.0
        mask = (rng.random(values.shape) >= self.rate) / (1 - self.rate)
        return values * mask, mask


@dataclass(frozen=True)
class DropConnect(Regularizer):
    """Zeroes each weight with probability `rate`, and divides the rest by 1 − rate.

    The rows of a batch share one mask. The expected objective is the same as with a mask per
    row; its gradient is noisier and far cheaper.
    """

    rate: float

    def __post_init__(self) -> None:
        below_one(self.rate, "rate")

    def weights(self, layer: int, W: Array, rng: Generator) -> tuple[Array, Array | float]:
        mask = (rng.random(W.shape) >= self.rate) / (1 - self.rate)
        return W * mask, mask
