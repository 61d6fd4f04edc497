"""What a convention consists of, and the facts about a problem that it may ask for."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, overload

from lib.conventions.settings import Settings, Vocabulary

# Any, so that a type checker lets these be passed on as `Ridge(**keywords)`.
Keywords = dict[str, Any]

LOSSES = ("squared", "log")

_MEANINGS = {
    "n": "the number of rows that the model is fitted on",
    "l1_ratio": "the penalty's share of L1: 0 for ridge, 1 for the lasso",
    "loss": "'squared' for regression or 'log' for two classes",
    "sd_y": "the standard deviation of the training targets, np.std(y)",
    "noise_sd": "the standard deviation σ of the noise in y",
}


class Penalty(NamedTuple):
    """A penalty in the book's terms: λ [ρ‖w‖₁ + (1−ρ)/2 ‖w‖₂²], with ρ = `l1_ratio`."""

    lam: float
    l1_ratio: float


@dataclass(frozen=True)
class Facts:
    """What the caller said about the problem. Reading a fact that was left out asks for it."""

    target: str
    known: Mapping[str, float | str]

    @overload
    def __getitem__(self, name: Literal["loss"]) -> str: ...
    @overload
    def __getitem__(self, name: Literal["n", "l1_ratio", "sd_y", "noise_sd"]) -> float: ...
    def __getitem__(self, name: str) -> float | str:
        if name not in self.known:
            raise ValueError(f"{self.target} needs {name}=, {_MEANINGS[name]}")
        return self.known[name]


@dataclass(frozen=True)
class Convention:
    """How one library or textbook writes its penalty. Print it to read it.

    `objective` is what it minimizes, `rule` gives its settings from the book's λ and ρ, `assumes`
    says when that rule holds, and `needs` lists what `convert` asks for. `loss` and `l1_ratio`
    are the only values it can express, or None where it leaves the choice. `name` is its entry in
    `TARGETS`. `forward`, `back` and `vocabulary` do the work of `convert` and `convert_back`.
    """

    name: str
    objective: str
    rule: str
    assumes: str
    needs: str
    forward: Callable[[float, Facts], Keywords] = field(repr=False)
    back: Callable[[Settings, Facts], Penalty] = field(repr=False)
    loss: str | None = None
    l1_ratio: float | None = None
    vocabulary: Vocabulary = field(default_factory=Vocabulary, repr=False, compare=False)

    def __str__(self) -> str:
        return (
            f"{self.name}\n"
            f"  minimizes  {self.objective}\n"
            f"  set        {self.rule}\n"
            f"  needs      {self.needs}\n"
            f"  assumes    {self.assumes}"
        )


def reciprocal(value: float) -> float:
    """1/value, and infinity at zero."""
    return 1 / value if value else math.inf
