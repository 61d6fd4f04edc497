"""A figure for the site. A live one is drawn at every position, and a script swaps the parts."""

import html
import itertools
import json
import uuid

from matplotlib.figure import Figure

from lib.notebook.captions import Caption
from lib.notebook.output import publish
from lib.notebook.sliders import Control, Picture, settings_text, start_notes
from lib.report.svg import Drawing

# What book/_sphinx/figures.py needs to set the markup in a <figure>.
FIGURE = "application/vnd.regularization-checked.figure+json"


def publish_still(figure: Figure, alt: str, caption: Caption | None) -> None:
    """The picture as SVG."""
    drawing = Drawing(spelt_out=True)
    _publish(drawing.markup(drawing.panels(figure), alt), caption, live=False)


def publish_live(
    picture: Picture, controls: list[Control], alt: str, caption: Caption | None
) -> None:
    """The starting picture, its controls, and each distinct fragment of the other pictures once."""
    drawing = Drawing(spelt_out=True)
    positions = itertools.product(*(range(len(control.values)) for control in controls))
    frames = {position: drawing.panels(picture(position)) for position in positions}
    starting = tuple(control.start for control in controls)
    start = frames[starting]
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
    played = next((control for control in controls if control.numeric), None)
    rows = (_slider(c, c is played) if c.numeric else _buttons(c) for c in controls)
    notes = (f'<p class="start-note">{html.escape(note)}</p>' for note in start_notes(controls))
    markup = (
        f'{drawing.markup(start, alt)}<div class="controls" hidden>{"".join(rows)}</div>'
        f'<p class="position">Shown at <span>{html.escape(settings_text(controls, starting))}'
        f'</span>.</p>{"".join(notes)}<script type="application/json">{script}</script>'
    )
    _publish(markup, caption, live=True)


def _publish(markup: str, caption: Caption | None, live: bool) -> None:
    words = caption and {"label": caption.label, "anchor": caption.anchor, "text": caption.text}
    publish({"text/html": markup, FIGURE: {"live": live, "caption": words}})


def _slider(control: Control, played: bool) -> str:
    label, text = html.escape(control.label), html.escape(control.texts[control.start])
    play = '<button class="play" type="button">Play</button>' if played else ""
    return (
        f'<div class="slider"><span>{label}</span>'
        f'<input type="range" min="0" max="{len(control.values) - 1}" value="{control.start}" '
        f'aria-label="{label}" aria-valuetext="{text}" autocomplete="off">'
        f'<output aria-hidden="true" style="--longest:{max(map(len, control.texts))}">'
        f"{text}</output>{play}</div>"
    )


def _buttons(control: Control) -> str:
    label, group = html.escape(control.label), uuid.uuid4().hex[:8]
    buttons = (
        f'<label><input type="radio" name="{group}" value="{index}" autocomplete="off"'
        f"{' checked' * (index == control.start)}>{html.escape(text)}</label>"
        for index, text in enumerate(control.texts)
    )
    return (
        f'<div class="choice" role="radiogroup" aria-label="{label}">'
        f"<span>{label}</span>{''.join(buttons)}</div>"
    )
