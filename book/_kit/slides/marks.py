"""Read the slides that a chapter's cells hold under the metadata key `slides`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nbformat import NotebookNode

PARTS = {
    "question": "The question",
    "figure": "In a picture",
    "derivation": "Step by step",
    "result": "Result",
    "evidence": "Evidence",
    "limits": "Where it breaks",
    "room": "For the room",
    "summary": "Summary",
}
# Each kind of thing that a slide may take from the chapter, with the types of its options.
KINDS: dict[str, dict[str, type]] = {
    "box": {},
    "code": {"to": str},
    "figure": {},
    "formula": {},
    "myth": {},
    "output": {},
    "point": {},
    "question": {},
    "table": {"rows": list},
}


class MarkError(Exception):
    """A mark is malformed, or does not name exactly one thing in the chapter."""


@dataclass(frozen=True)
class Item:
    """Something of the chapter's, named by `text`; or a "line", which is the slide's own words."""

    kind: str
    text: str
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Slide:
    """`cell` is the position in the notebook of the cell that holds it."""

    cell: int
    part: str
    title: str
    body: list[Item]


def slides_in(notebook: NotebookNode) -> Iterator[Slide]:
    for position, cell in enumerate(notebook.cells):
        marks = cell.metadata.get("slides", [])
        if not isinstance(marks, list):
            raise MarkError(f"`slides` must be a list, not {marks!r}")
        yield from (_slide(position, mark) for mark in marks)


def _slide(cell: int, mark: object) -> Slide:
    match mark:
        case {"part": str(part), "title": str(title), "body": list(body), **rest} if not rest:
            if part not in PARTS:
                raise MarkError(f"a slide's part is one of {', '.join(PARTS)}, not {part!r}")
            return Slide(cell, part, title, [_item(entry) for entry in body])
    raise MarkError(f"a slide has a part, a title and a list as its body, unlike {mark!r}")


def _item(entry: object) -> Item:
    if isinstance(entry, str):
        return Item("line", entry)
    for kind, allowed in KINDS.items():
        if isinstance(entry, dict) and isinstance(entry.get(kind), str):
            options = {name: value for name, value in entry.items() if name != kind}
            if all(isinstance(value, allowed.get(name, ())) for name, value in options.items()):
                return Item(kind, entry[kind], options)
    raise MarkError(
        f'{entry!r} is neither a line of text nor a mark such as {{"figure": "6.1"}}. '
        "CONTRIBUTING.md lists the marks."
    )
