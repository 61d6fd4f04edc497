"""Give one figure the book's look, and leave matplotlib's settings as they were.

Matplotlib reads its global `rcParams` whenever it makes an artist, which may be long after the
figure was made. So a styled figure and its axes put the book's settings in force for the length of
each call to one of their methods.
"""

import functools
import inspect
from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import FigureBase

from lib.figures.style import SETTINGS

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_in_force = ContextVar("in_force", default=False)
# Matplotlib refuses twins and equal scales to axes that override this.
_UNTOUCHED = {"get_data_ratio"}
_styled_classes: dict[type, type] = {}


def in_style(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`function`, run under the book's settings. A figure or axes that it returns stays styled."""

    @functools.wraps(function)
    def styled_function(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if _in_force.get():
            result = function(*arguments, **keywords)
        else:
            # rc_context would copy all of the 300 settings at every call.
            before, token = {key: rcParams[key] for key in SETTINGS}, _in_force.set(True)
            try:
                rcParams.update(SETTINGS)
                result = function(*arguments, **keywords)
            finally:
                rcParams.update(before)
                _in_force.reset(token)
        if isinstance(result, (Axes, FigureBase)):
            _adopt(result)
        return result

    return styled_function


def _adopt(part: Artist) -> None:
    """Change the class, since matplotlib chooses that of twin, inset and colorbar axes itself."""
    if type(part) not in _styled_classes.values():
        part.__class__ = _styled_class(type(part))
        for child in part.get_children():
            if isinstance(child, Axis):  # which makes its ticks when they are first needed
                _adopt(child)


def _styled_class(plain: type) -> type:
    """A subclass whose public methods all run in style."""
    if plain in _styled_classes:
        return _styled_classes[plain]
    styled = _styled_classes[plain] = type(plain.__name__, (plain,), {"__reduce__": _pickled})
    for name in dir(plain):
        method = inspect.getattr_static(plain, name)
        if inspect.isfunction(method) and not name.startswith("_") and name not in _UNTOUCHED:
            setattr(styled, name, in_style(method))
    return styled


def _pickled(part: Artist) -> tuple[object, ...]:
    """Pickle finds a class by its name, which a styled class shares with the plain one."""
    return _blank, (type(part).__base__,), part.__getstate__()


def _blank(plain: type) -> Artist:
    return object.__new__(_styled_class(plain))
