"""Put a chapter's slides together as one page."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from jinja2 import Template

from book._kit.address import site_address
from book._kit.chapters import Chapter
from book._kit.slides.excerpts import excerpt
from book._kit.slides.lines import Lines
from book._kit.slides.marks import PARTS, Item, MarkError, Slide, slides_in
from book._kit.slides.material import Material
from book._kit.slides.pictures import Picture, picture
from book._sphinx.maths.typesetter import Typesetter

TEMPLATE = Path(__file__).with_name("deck.html")
BULLET = "- "
FIRST = 2  # After the title slide.


@dataclass(frozen=True)
class Shown:
    """A slide for the template. Its `steps` appear one at a time."""

    part: str
    title: str
    steps: list[str]
    picture: Picture | None
    anchor: str


def deck(chapter: Chapter, typesetter: Typesetter) -> str:
    place, lines, shown = chapter.name, Lines(typesetter), []
    try:
        material = Material(chapter)
        for number, slide in enumerate(list(slides_in(material.notebook)), start=FIRST):
            place = f"{chapter.name}, slide {number} ({slide.title})"
            shown.append(_show(slide, number, material, lines))
    except MarkError as error:
        raise SystemExit(f"{place}: {error}") from None
    return Template(TEMPLATE.read_text(encoding="utf-8"), autoescape=True).render(
        number=chapter.number,
        title=chapter.title(),
        address=site_address(relative="../../") + chapter.page,
        parts=PARTS,
        slides=_with_links_to_figures(shown),
    )


def _show(slide: Slide, number: int, material: Material, lines: Lines) -> Shown:
    def markup(item: Item) -> str:
        if item.kind != "line":
            return excerpt(item, material.find(item))
        tag = "li" if _is_bullet(item) else "p"
        return f"<{tag}>{lines.html(item.text.removeprefix(BULLET))}</{tag}>"

    def joined(items: list[Item]) -> str:
        runs = ((bullets, "".join(map(markup, run))) for bullets, run in groupby(items, _is_bullet))
        return "".join(f"<ul>{run}</ul>" if bullets else run for bullets, run in runs)

    figures = [material.find(item) for item in slide.body if item.kind == "figure"]
    if len(figures) > 1:
        raise MarkError("a slide has room for one figure")
    words = [item for item in slide.body if item.kind != "figure"]
    narrow = bool(words) and all(item.kind in ("line", "point", "myth") for item in words)
    return Shown(
        slide.part,
        lines.html(slide.title),
        [joined(step) for step in (_steps(words) if slide.part == "derivation" else [words])],
        picture(figures[0], number, may_go_beside=narrow) if figures else None,
        material.section(slide)["id"],
    )


def _with_links_to_figures(slides: list[Shown]) -> list[Shown]:
    """A question that says to move a figure's slider then has a way back to it."""
    places: dict[str, int] = {}
    linked = []
    for number, slide in enumerate(slides, start=FIRST):
        steps = slide.steps
        for label, place in places.items():
            mention = re.compile(r"\s+".join(map(re.escape, label.split())) + r"(?!\d)")
            steps = [mention.sub(rf'<a href="#/{place}">{label}</a>', step) for step in steps]
        linked.append(replace(slide, steps=steps))
        if slide.picture:
            places[slide.picture.label] = number
    return linked


def _is_bullet(item: Item) -> bool:
    return item.kind == "point" or (item.kind == "line" and item.text.startswith(BULLET))


def _steps(items: list[Item]) -> list[list[Item]]:
    """Each item is a step, except that a line goes with what it introduces."""
    steps: list[list[Item]] = []
    for item in items:
        if steps and steps[-1][-1].kind == "line" and item.kind != "line":
            steps[-1].append(item)
        else:
            steps.append([item])
    return steps
