"""A live figure for the site. It is drawn at every position, and figures.js swaps the parts."""

import html
import itertools
import json
from collections.abc import Callable, Sequence

from matplotlib.figure import Figure

from lib.notebook.sliders import Control
from lib.report.svg import Drawing

Picture = Callable[[Sequence[int]], Figure]


def live_markup(picture: Picture, controls: list[Control], alt: str) -> str:
    """The starting picture, its sliders, and each distinct fragment of the other pictures once."""
    drawing = Drawing()
    positions = itertools.product(*(range(len(control.values)) for control in controls))
    frames = {position: drawing.panels(picture(position)) for position in positions}
    start = frames[tuple(control.start for control in controls)]
    if any([p.box for p in frame] != [p.box for p in start] for frame in frames.values()):
        raise ValueError("draw must give the same number and size of panels at every position")

    numbers: dict[str, int] = {}
    recipes = [
        [[numbers.setdefault(part, len(numbers)) for part in panel.fragments] for panel in frame]
        for frame in frames.values()
    ]
    on_page = {part for panel in start for part in panel.fragments}
    stored = {
        "texts": [control.texts for control in controls],
        "frames": recipes,
        "fragments": [None if part in on_page else part for part in numbers],
    }
    script = json.dumps(stored, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<figure class="book-figure live mathjax_ignore">{drawing.markup(start, alt)}'
        f'<div class="controls" hidden>{"".join(map(_slider, controls))}'
        '<button class="play" type="button">Play</button></div>'
        f'<p class="position">Shown at {html.escape(_start_text(controls))}.</p>'
        f'<script type="application/json">{script}</script></figure>'
    )


def _start_text(controls: list[Control]) -> str:
    return ", ".join(f"{control.label} = {control.texts[control.start]}" for control in controls)


def _slider(control: Control) -> str:
    label = html.escape(control.label)
    return (
        f'<div class="slider"><span>{label}</span>'
        f'<input type="range" min="0" max="{len(control.values) - 1}" value="{control.start}" '
        f'aria-label="{label}" autocomplete="off">'
        f'<output aria-hidden="true" style="--longest:{max(map(len, control.texts))}">'
        f"{html.escape(control.texts[control.start])}</output></div>"
    )
