"""A live figure's sliders, buttons and Play, as ipywidgets."""

from typing import TypeAlias

import ipywidgets

from lib.notebook.sliders import Control

Input: TypeAlias = ipywidgets.SelectionSlider | ipywidgets.ToggleButtons


def control_rows(controls: list[Control]) -> tuple[list[Input], list[ipywidgets.HBox]]:
    """A widget with an `index` for each control, and the rows that hold them."""
    inputs = [_input(control) for control in controls]
    played = next((w for w in inputs if isinstance(w, ipywidgets.SelectionSlider)), None)
    return inputs, [ipywidgets.HBox([w, *_player(w)] if w is played else [w]) for w in inputs]


def _input(control: Control) -> Input:
    shared = {
        "options": [(text, index) for index, text in enumerate(control.texts)],
        "index": control.start,
        "description": control.label,
    }
    if not control.numeric:
        style = {"description_width": "initial", "button_width": "auto"}
        return ipywidgets.ToggleButtons(**shared, style=style, layout={"width": "auto"})
    return ipywidgets.SelectionSlider(
        **shared,
        # A drag would queue a redraw for every position that it crosses.
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": "min(100%, 32em)"},
    )


def _player(slider: ipywidgets.SelectionSlider) -> tuple[ipywidgets.Button, ipywidgets.Play]:
    """A button that behaves as on the site, and the hidden clock that it starts and stops."""
    last = len(slider.options) - 1
    button = ipywidgets.Button(description="Play", layout={"width": "6em", "flex": "none"})
    # The clock takes its first step at once, so it starts one before the first position.
    clock = ipywidgets.Play(value=-1, min=-1, max=last, interval=400, layout={"display": "none"})

    def stop(label: str) -> None:
        clock.playing, button.description = False, label

    def press(_button: object) -> None:
        if button.description == "Pause":
            stop("Resume")
            return
        clock.value = slider.index if button.description == "Resume" else -1
        button.description, clock.playing = "Pause", True

    def tick(_change: object) -> None:
        # A step that was on its way when the reader stopped the clock is dropped.
        if button.description == "Pause":
            slider.index = clock.value
            if clock.value == last:
                stop("Play")

    def moved(_change: object) -> None:
        if button.description != "Pause" or slider.index != clock.value:
            stop("Play")

    button.on_click(press)
    clock.observe(tick, "value")
    slider.observe(moved, "index")
    return button, clock
