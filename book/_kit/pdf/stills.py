"""Stop each live figure at the settings that its cell asks for, and link it to the site.

A cell's metadata `still` is such as {"λ": "0.1"}, or a list of these to print the figure once for
each. A control that is not named stays where it starts. On a question's cell, `still` prints the
live figure above it with the answer, at the back, where it does not spoil the prediction.
"""

import html
import re
from pathlib import Path

from bs4 import Tag

from book._kit.pdf.frames import Frames, Settings
from book._kit.pdf.markup import element
from book._tools.execution import read


def freeze_figures(content: Tag, notebook: Path) -> None:
    asked = _asked(notebook) if notebook.exists() else {}
    frames = None
    for found in content.find_all(class_=["live", "question"]):
        try:
            if found.name == "figure":
                frames, figure = Frames(found), found
                live = f"{notebook.stem}.html#{figure['id']}"
                _fill(figure, frames, asked.pop(figure["id"], [{}]), "Settings", live)
            elif frames and found["id"] in asked:
                outcome = element('<figure class="outcome"></figure>')
                name = figure.figcaption.a.get_text().rstrip(".")
                question = found.legend.get_text().lower()
                lead = f'<a href="#{figure["id"]}">{name}</a>, for {question}'
                _fill(outcome, frames, asked.pop(found["id"]), lead, live)
                found.append(outcome)
        except ValueError as error:
            raise SystemExit(f"{notebook.name}: the `still` of {found['id']}: {error}") from None
    if asked:
        raise SystemExit(f"{notebook.name}: {', '.join(asked)} has a `still`, but no live figure.")


def _fill(figure: Tag, frames: Frames, stills: list[Settings], lead: str, live: str) -> None:
    parts = []
    for still in stills:
        settings = frames.start | still
        shown = html.escape("; ".join(f"{label} = {value}" for label, value in settings.items()))
        parts.append(element(f'<div class="still"><p class="position">{lead}: {shown}</p></div>'))
        parts[-1].insert(0, frames.draw(settings))
    link = f'<a class="to-site" href="{live}">Live on the site</a>'
    parts[-1].p.append(element(f"<span> · {link}</span>"))
    figure.insert(0, *parts)


def _asked(notebook: Path) -> dict[str, list[Settings]]:
    """The stills of a notebook, by the id of their figure or question."""
    asked = {}
    for cell in read(notebook).cells:
        if (still := cell.metadata.get("still")) is None:
            continue
        stills = still if isinstance(still, list) else [still]
        caption = re.search(r'Caption\(\s*"(\d+)\.(\d+)"', cell.source)
        question = re.match(r'ask\(\s*"([^"]+)"', cell.source)
        if not (caption or question) or not stills or not all(isinstance(s, dict) for s in stills):
            raise SystemExit(
                f"{notebook.name}: `still` belongs to a question or a captioned figure, and is "
                f'{{"label": "value"}} or a list of these. Found {still!r}.'
            )
        asked[f"question-{question[1]}" if question else f"figure-{caption[1]}-{caption[2]}"] = (
            stills
        )
    return asked
