"""A chapter's exercises, each with its code and with what the author's mark says about it."""

import re
from dataclasses import dataclass, field

from nbformat import NotebookNode

from book._kit.chapters import Chapter
from book._sphinx.code_boxes import GRADED
from book._sphinx.numbering import number_text

EXERCISE = re.compile(
    r"^(?P<fence>`{3,}|:{3,})\{exercise\} (?P<title>[^\n]+)\n:label: (?P<label>\S+)\n"
    r"(?P<text>.*?)^(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
MARK_TYPES = {"code": bool, "note": str, "given": list, "instead": str}


class SheetError(Exception):
    """No sound sheet can be made from the chapter as it stands."""


@dataclass
class Exercise:
    """`code`, `note`, `given` and `instead` come from `sheet[label]` in its cell's metadata.

    `code` says whether the work needs a code cell, and a starter cell implies it. `note` is added
    to the text. Each line of `given` says what some of the chapter's names hold, as in
    "`X`, `y`: the rows". `instead` is code that binds some of them more cheaply than the chapter.
    """

    number: str
    label: str
    title: str
    text: str
    code: bool | None = None
    note: str = ""
    given: list[str] = field(default_factory=list)
    instead: str = ""
    starters: list[str] = field(default_factory=list)
    solutions: list[str] = field(default_factory=list)

    @property
    def graded(self) -> re.Match[str] | None:
        """Its code box, if it has one, with the grader's `name` and the `function` to write."""
        return next(filter(None, map(GRADED.fullmatch, self.starters)), None)

    @property
    def is_experiment(self) -> bool:
        """Whether it is answered by code that no grader sees, and so may need a set-up."""
        return bool(self.code or self.starters) and not self.graded

    @property
    def given_names(self) -> set[str]:
        heads = " ".join(line.partition(": ")[0] for line in self.given)
        return set(re.findall(r"`(\w+)", heads))


def read_exercises(chapter: Chapter) -> tuple[list[str], list[Exercise]]:
    """The code cells above the first exercise, and the exercises."""
    above: list[str] = []
    exercises: list[Exercise] = []
    for cell in chapter.notebook().cells:
        for found, mark in _exercises_in(cell):
            number = number_text(chapter.page, len(exercises) + 1)
            exercises.append(
                Exercise(number, found["label"], found["title"], found["text"].strip(), **mark)
            )
        if cell.cell_type != "code":
            continue
        if not exercises:
            above.append(cell.source)
        elif "solution" in cell.metadata.get("tags", []):
            exercises[-1].solutions.append(cell.source)
        elif not re.search(r"^ask\(", cell.source, re.MULTILINE):
            if exercises[-1].solutions:
                raise SheetError(f"a code cell follows the solution of {exercises[-1].label}")
            exercises[-1].starters.append(cell.source)
    for exercise in exercises:
        if exercise.code is None and exercise.solutions and not exercise.starters:
            raise SheetError(
                f"say whether {exercise.label} needs code, in its cell's metadata: "
                f'"sheet": {{"{exercise.label}": {{"code": true}}}}'
            )
        if (exercise.given or exercise.instead) and not exercise.is_experiment:
            raise SheetError(f"{exercise.label} is graded or needs no code, so it takes no set-up")
    return above, exercises


def _exercises_in(cell: NotebookNode) -> list[tuple[re.Match[str], dict]]:
    source = cell.source if cell.cell_type == "markdown" else ""
    found, marks = list(EXERCISE.finditer(source)), cell.metadata.get("sheet", {})
    if len(found) != source.count("{exercise}"):
        raise SheetError("an {exercise} needs a title, and its :label: on the next line")
    if strays := set(marks) - {match["label"] for match in found}:
        raise SheetError(f"`sheet` names {min(strays)}, which is not an exercise of that cell")
    for label, mark in marks.items():
        if not isinstance(mark, dict) or any(
            not isinstance(value, MARK_TYPES.get(key, ())) for key, value in mark.items()
        ):
            kinds = ", ".join(f"{key} ({kind.__name__})" for key, kind in MARK_TYPES.items())
            raise SheetError(f"the mark of {label} may hold only {kinds}")
    return [(match, marks.get(match["label"], {})) for match in found]
