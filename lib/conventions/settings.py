"""Read another library's settings, and refuse those with which it solves another problem."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.validation import Array, non_negative

# A library's keyword arguments, whose values can be anything: numbers, words, arrays, tensors.
Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Restriction:
    """A setting that has an `effect` on the problem unless its value is `harmless`."""

    effect: str
    harmless: Callable[[Any], bool]


@dataclass(frozen=True)
class Vocabulary:
    """The settings that a library takes. Any value of a `free` one leaves a problem with a λ."""

    free: Collection[str] = ()
    restricted: Mapping[str, Restriction] = field(default_factory=dict)

    def refuse_changes(self, settings: Settings) -> None:
        """Raise a ValueError that names the first setting to change the problem."""
        for key, restriction in self.restricted.items():
            if key in settings and not restriction.harmless(settings[key]):
                value = settings[key]
                shown = f"{key}={value!r}" if isinstance(value, bool | str) else key
                raise ValueError(f"{shown} {restriction.effect}, so no λ gives the same fit")

    def strangers(self, settings: Settings) -> list[str]:
        """The keys that the library does not take."""
        return [key for key in settings if key not in self.free and key not in self.restricted]


def read(
    settings: Settings, key: str, check: Callable[[ArrayLike, str], float] = non_negative
) -> float:
    """One number, which must be there. An array may repeat it for each target or weight."""
    if key not in settings:
        raise ValueError(f"settings has no {key!r}; its keys are {list(settings)}")
    distinct = _distinct(settings[key])
    if len(distinct) > 1:
        raise ValueError(f"{key} holds {len(distinct)} different values; convert one at a time")
    return check(distinct[0] if len(distinct) else settings[key], key)


def positive_or_infinite(value: ArrayLike, name: str) -> float:
    """A setting that grows as the penalty weakens, such as C: infinity means no penalty."""
    if all_equal(math.inf)(value):
        return math.inf
    number = non_negative(value, name)
    if number == 0:
        raise ValueError(f"{name} must be positive, not 0; no penalty is {name}=inf")
    return number


def all_equal(number: float) -> Callable[[ArrayLike], bool]:
    """A test that a value, or every entry of it, is `number`. True is 1 and False is 0."""
    return lambda value: _distinct(value).tolist() == [number]


def is_uniform(value: ArrayLike) -> bool:
    """Whether every entry is the same positive number, which a library that rescales ignores."""
    distinct = _distinct(value)
    return len(distinct) == 1 and bool(0 < distinct[0] < math.inf)


def unset_or(harmless: Callable[[ArrayLike], bool]) -> Callable[[ArrayLike | None], bool]:
    """The test `harmless`, which None passes too."""
    return lambda value: value is None or harmless(value)


def _distinct(value: ArrayLike | None) -> Array:
    """The different numbers in a number, list, array or tensor; none if it holds anything else."""
    try:
        if value is not None and np.asarray(value).dtype.kind in "biufO":
            return np.unique(np.asarray(value).astype(np.float64))
    except (TypeError, ValueError):
        pass
    return np.empty(0)


is_on, is_off = all_equal(1), unset_or(all_equal(0))
