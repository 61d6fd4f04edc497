"""A live figure for Jupyter: ipywidgets that call the drawing function as they move."""

import functools
import gc
import html
from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets

from lib.notebook.sliders import Control
from lib.notebook.static_figure import Picture
from lib.report.svg import Drawing


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Let a figure be made and discarded between two rounds of the garbage collector.

    What outlives a round counts as old, and ten figures' worth of old objects set off a walk
    through every imported module, which would make that move several times as slow as the others.
    A figure that is already garbage at its first round goes at once, and cheaply.
    """
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def live_widget(picture: Picture, controls: list[Control], alt: str) -> ipywidgets.VBox:
    """The picture above its sliders and a play button, which runs the first slider."""
    sliders = [
        ipywidgets.SelectionSlider(
            options=[(text, index) for index, text in enumerate(control.texts)],
            index=control.start,
            description=control.label,
            # A drag would queue a redraw for every position that it crosses.
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "min(100%, 32em)"},
        )
        for control in controls
    ]
    view = ipywidgets.HTML(layout={"max_width": "800px"})

    @functools.cache
    @_collector_paused()
    def markup(position: tuple[int, ...]) -> str:
        drawing = Drawing()
        return drawing.markup(drawing.panels(picture(position)), alt)

    def redraw(_change: object) -> None:
        try:
            view.value = markup(tuple(slider.index for slider in sliders))
        except Exception as error:
            # Jupyter hides errors raised in callbacks, which would leave the wrong picture up.
            view.value = f"<pre>{html.escape(f'{type(error).__name__}: {error}')}</pre>"

    view.value = markup(tuple(control.start for control in controls))
    for slider in sliders:
        slider.observe(redraw, "index")
    play = ipywidgets.Play(value=controls[0].start, max=len(controls[0].values) - 1, interval=400)
    ipywidgets.link((sliders[0], "index"), (play, "value"))
    return ipywidgets.VBox([view, *sliders, play])
