"""A live figure for Jupyter: ipywidgets that call the drawing function as they move."""

import functools
import gc
import html
from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets

from lib.notebook import lab_markup
from lib.notebook.captions import Caption
from lib.notebook.sliders import Control, Picture, start_notes
from lib.notebook.widget_controls import control_rows
from lib.report.markup import as_typed, panels_markup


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


def live_widget(
    picture: Picture, controls: list[Control], alt: str, caption: Caption | None
) -> ipywidgets.VBox:
    """The controls, then the picture with its caption, then buttons to enlarge and save it."""
    inputs, rows = control_rows(controls)
    view = ipywidgets.HTMLMath()
    # Making the files at every move would double its time.
    save = ipywidgets.Button(description="Save…", layout={"width": "auto"})
    links = ipywidgets.HTML()

    def position() -> tuple[int, ...]:
        return tuple(widget.index for widget in inputs)

    @functools.cache
    @_collector_paused()
    def markup(position: tuple[int, ...]) -> str:
        return lab_markup.captioned(panels_markup(picture(position), alt), caption)

    def redraw(_change: object) -> None:
        links.value = ""
        try:
            view.value = markup(position())
        except Exception as error:
            # Jupyter hides errors raised in callbacks, which would leave the wrong picture up.
            view.value = f"<pre>{html.escape(f'{type(error).__name__}: {error}')}</pre>"

    def offer_files(_button: object) -> None:
        figure = picture(position())
        links.value = lab_markup.save_links(figure, lab_markup.encoded(figure, "png"), caption)

    view.value = markup(position())
    for widget in inputs:
        widget.observe(redraw, "index")
    save.on_click(offer_files)
    notes = [ipywidgets.HTML(as_typed(note)) for note in start_notes(controls)]
    tools = ipywidgets.HBox([ipywidgets.HTML(lab_markup.STYLE + lab_markup.ENLARGE), save, links])
    return ipywidgets.VBox([*rows, *notes, view, tools]).add_class("book-lab-figure")
