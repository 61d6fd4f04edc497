"""Keep a function's view of the notebook as it was when its figure was made."""

from collections.abc import Callable
from types import FunctionType
from typing import TypeVar

Result = TypeVar("Result")


def with_present_names(function: Callable[..., Result]) -> Callable[..., Result]:
    """`function`, and the notebook's functions that it calls, blind to later assignments.

    A slider moves long after its cell ran, when a later cell may have given `X` a new meaning.
    """
    if not isinstance(function, FunctionType):
        return function
    live, names = function.__globals__, dict(function.__globals__)

    def rebound(original: FunctionType) -> FunctionType:
        copy = FunctionType(original.__code__, names, closure=original.__closure__)
        copy.__defaults__, copy.__kwdefaults__ = original.__defaults__, original.__kwdefaults__
        return copy

    for name, value in names.items():
        if isinstance(value, FunctionType) and value.__globals__ is live:
            names[name] = rebound(value)
    return rebound(function)
