"""What a slider or a row of buttons is: its values, its label and where it starts."""

import inspect
import math
import numbers
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np
from matplotlib.figure import Figure

from lib.figures.numbers import distinct_labels
from lib.validation import as_vector

# The figure at a position, which is an index into each control's values.
Picture = Callable[[Sequence[int]], Figure]

MOST_POSITIONS = 150
_GREEK = {"lam": "λ", "rho": "ρ", "eta": "η", "epsilon": "ε", "sigma": "σ", "tau": "τ"}


@dataclass(frozen=True)
class Slider:
    """Values for `explore`, with the label to show in place of the parameter's name."""

    values: Collection[Any]
    label: str


@dataclass(frozen=True)
class Control:
    """A slider or a row of buttons, ready to draw: `values[i]` is shown as `texts[i]`.

    `missed_default` is the default in `draw`, as text, if the control has no such value.
    """

    name: str
    label: str
    values: list[Any]
    texts: list[str]
    start: int
    numeric: bool
    missed_default: str = ""


def make_controls(
    draw: Callable[..., object], sliders: Mapping[str, Slider | Collection[Any]]
) -> list[Control]:
    """One control for each keyword of `explore`, or a refusal before anything is drawn."""
    if len(sliders) not in (1, 2):
        raise ValueError(f"explore takes one or two sliders, not {len(sliders)}")
    labelled = {
        name: given
        if isinstance(given, Slider)
        else Slider(given, _GREEK.get(name, name.replace("_", " ")))
        for name, given in sliders.items()
    }
    for name, slider in labelled.items():
        values = slider.values
        if isinstance(values, str) or not isinstance(values, Collection) or len(values) < 2:
            raise ValueError(f"{name} must be a list of two or more values, not {values!r}")
    sizes = [len(slider.values) for slider in labelled.values()]
    if math.prod(sizes) > MOST_POSITIONS:
        raise ValueError(
            f"the sliders have {math.prod(sizes)} positions ({' × '.join(map(str, sizes))}), and "
            f"the limit is {MOST_POSITIONS}: each is drawn in advance, so give fewer values"
        )
    signature = inspect.signature(draw)
    try:
        signature.bind(**sliders)
    except TypeError as error:
        raise ValueError(f"draw does not match the sliders {list(sliders)}: {error}") from None
    defaults = {
        name: parameter.default
        for name, parameter in signature.parameters.items()
        if parameter.default is not parameter.empty
    }
    return [
        (_slider if all(map(_is_number, slider.values)) else _buttons)(name, slider, defaults)
        for name, slider in labelled.items()
    ]


def settings_text(controls: list[Control], position: Sequence[int]) -> str:
    """Such as "λ = 0.1, penalty = lasso"."""
    return ", ".join(f"{c.label} = {c.texts[i]}" for c, i in zip(controls, position, strict=True))


def start_notes(controls: list[Control]) -> list[str]:
    """A sentence for each control that could not start at its default."""
    return [
        f"Note: {control.label} starts at {control.texts[control.start]}, because the default "
        f"{control.name}={control.missed_default} is not one of its values."
        for control in controls
        if control.missed_default
    ]


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _slider(name: str, slider: Slider, defaults: Mapping[str, object]) -> Control:
    values, default = list(slider.values), defaults.get(name)
    positions = as_vector(values, name)
    whole = all(isinstance(value, numbers.Integral) for value in values)
    # Rounded so that a grid's 1e-17 reads as the zero it was meant to be.
    step = np.abs(np.diff(positions))
    nearest_step = np.minimum(np.r_[step, np.inf], np.r_[np.inf, step])
    positions = np.where(np.abs(positions) < 1e-12 * nearest_step, 0.0, positions)
    texts = [f"{value:,}" for value in values] if whole else distinct_labels(list(positions))
    if not _is_number(default):
        return Control(name, slider.label, values, texts, len(values) // 2, numeric=True)

    start = int(np.argmin(np.abs(positions - default)))
    found = math.isclose(default, positions[start])
    if not found and not whole:
        # 0.32 stands for 0.316…, if that is how the slider shows it.
        found = distinct_labels([*positions[:start], default, *positions[start + 1 :]]) == texts
    missed = "" if found else f"{default:g}"
    return Control(name, slider.label, values, texts, start, numeric=True, missed_default=missed)


def _buttons(name: str, slider: Slider, defaults: Mapping[str, object]) -> Control:
    values, default = list(slider.values), defaults.get(name)
    texts = [str(value) for value in values]
    found = name in defaults and default in values
    start = values.index(default) if found else len(values) // 2
    missed = "" if found or default is None else repr(default)
    return Control(name, slider.label, values, texts, start, numeric=False, missed_default=missed)
