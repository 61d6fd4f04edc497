"""The book's graded exercises, and which of them a notebook is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from book._kit.chapters import Chapter, chapters
from book._sphinx.code_boxes import GRADED
from book._sphinx.numbering import number_text

DIRECTIVE = re.compile(r"^[`~:]{3,}\{exercise\}", re.M)


@dataclass(frozen=True)
class Exercise:
    """`name` is its grader's, and `function` the one to fill in. `solutions` are the chapter's."""

    chapter: str
    number: str
    name: str
    function: str
    solutions: frozenset[str]

    @property
    def call(self) -> str:
        """A pattern for the line that grades it."""
        return rf"""\bgrade\(\s*["']{self.name}["']"""


def graded_exercises(root: Path) -> list[Exercise]:
    return [exercise for chapter in chapters(root) for exercise in _graded_in(chapter)]


def recognize(exercises: list[Exercise], chapter: str, code: str, path: str) -> list[Exercise]:
    """Those of the `chapter` in a file's metadata, or of the chapters that it shows signs of."""
    found = (
        [e for e in exercises if e.chapter == chapter or re.search(e.call, code)]
        or [e for e in exercises if re.search(rf"\b{e.function}\b", code)]
        or [e for e in exercises if e.chapter in path]
    )
    return [e for e in exercises if e.chapter in {each.chapter for each in found}]


def _graded_in(chapter: Chapter) -> Iterator[Exercise]:
    cells, position = chapter.notebook().cells, 0
    solutions = frozenset(c.source for c in cells if "solution" in c.metadata.get("tags", []))
    for cell in cells:
        if cell.cell_type == "markdown":
            position += len(DIRECTIVE.findall(cell.source))
        elif cell.source not in solutions and (found := GRADED.fullmatch(cell.source)):
            number = number_text(chapter.page, position)
            yield Exercise(chapter.name, number, found["name"], found["function"], solutions)
