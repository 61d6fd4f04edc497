"""The book's graded exercises, and which of them a notebook is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from book._kit.chapters import Chapter, chapters
from book._kit.sheets.exercises import SheetError, read_exercises


@dataclass(frozen=True)
class Exercise:
    """`name` is its grader's, and `function` the one to fill in, in the cell `starter`.

    `solutions` are the chapter's.
    """

    chapter: str
    number: str
    name: str
    function: str
    starter: str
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
    try:
        _, exercises = read_exercises(chapter)
    except SheetError as error:
        raise SystemExit(f"Cannot read the exercises of {chapter.name}: {error}.") from None
    solutions = frozenset(source for exercise in exercises for source in exercise.solutions)
    for exercise in exercises:
        if box := exercise.graded:
            name, function = box["name"], box["function"]
            yield Exercise(chapter.name, exercise.number, name, function, box.string, solutions)
