"""Find what a mark names in the chapter's built page."""

import re
from collections.abc import Iterable
from typing import TypeVar

from bs4 import Tag

from book._kit.chapters import Chapter, displays
from book._kit.slides.marks import Item, MarkError, Slide

Found = TypeVar("Found")

HEADING = re.compile(r"^#+ ", re.M)
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
SELECTORS = {
    "box": ".result > .admonition-title",
    "code": "[class^=highlight-] pre",
    "myth": ".myth > .admonition-title",
    "output": ".cell_output :is(.stream pre, .check)",
    "point": "section > :is(ul, ol) > li",
    "table": "table",
}


def holds(text: str, piece: str) -> bool:
    text, piece = (" ".join(each.translate(STRAIGHT_QUOTES).split()) for each in (text, piece))
    return piece in text


def only(kind: str, piece: str, texts: Iterable[tuple[str, Found]]) -> Found:
    """The one thing whose text holds `piece`."""
    found = [thing for text, thing in texts if holds(text, piece)]
    if len(found) != 1:
        raise MarkError(f"{piece!r} must match one {kind}, and matches {len(found)}")
    return found[0]


class Material:
    """A chapter's page, without its solutions and its folded code."""

    def __init__(self, chapter: Chapter) -> None:
        self.notebook, self.article = chapter.notebook(), chapter.article()
        self._prose = [
            cell.source if cell.cell_type == "markdown" else "" for cell in self.notebook.cells
        ]
        # The page keeps no TeX, so its displays are paired with the notebook's by their order.
        written = displays(self.notebook)
        typeset = self.article.select("div.math:not(:is(form, .cell_output) *)")
        if len(written) != len(typeset):
            raise MarkError("its page is out of date, or has a display that is not between $$")
        self._displays = list(zip(written, typeset, strict=True))
        for unwanted in self.article.select("details.solution, details.hide, .headerlink"):
            unwanted.extract()

    def find(self, item: Item) -> Tag:
        match item.kind:
            case "formula":
                return self._formula(item.text)
            case "figure" | "question":
                found = self.article.find(id=f"{item.kind}-{item.text.replace('.', '-')}")
                if not found:
                    raise MarkError(f"the chapter has no {item.kind} {item.text!r}")
                return found
        return only(item.kind, item.text, self._texts(item.kind))

    def section(self, slide: Slide) -> Tag:
        """Where to read more: at the first thing that the slide takes, or else at its cell."""
        if slide.part == "summary" and (summary := self.article.find(id="summary")):
            return summary
        for item in slide.body:
            if item.kind != "line" and (section := self.find(item).find_parent("section")):
                return section
        *before, own = (len(HEADING.findall(text)) for text in self._prose[: slide.cell + 1])
        return self.article.select("section")[sum(before) - (not own)]

    def _formula(self, name: str) -> Tag:
        labelled = {written["label"]: typeset for written, typeset in self._displays}
        by_tex = ((written["tex"], typeset) for written, typeset in self._displays)
        return labelled.get(name) or only("formula", name, by_tex)

    def _texts(self, kind: str) -> list[tuple[str, Tag]]:
        found = self.article.select(SELECTORS[kind])
        if kind in ("code", "output"):
            return [(line, tag) for tag in found for line in tag.get_text().splitlines()]
        return [(tag.get_text(" " if kind == "table" else ""), tag) for tag in found]
