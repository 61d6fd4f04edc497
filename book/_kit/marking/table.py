"""The rows of marks: as a table for the CSV, and as a summary for the terminal."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from book._kit.marking.exercises import Exercise
from book._kit.marking.status import Mark, Status
from book._kit.marking.text import as_name, visible

COLUMNS = [
    *("student", "file", "chapter", "number", "exercise", "passed", "status"),
    *("mistake", "second mistake", "message", "notes"),
]
MOST_MISTAKES = 3


@dataclass(frozen=True)
class Row:
    """It has no `exercise` if nothing shows which one the file was meant for."""

    student: str
    file: str
    exercise: Exercise | None
    mark: Mark


def as_table(rows: list[Row]) -> pd.DataFrame:
    return pd.DataFrame([_cells(row) for row in rows], columns=COLUMNS)


def is_table_of_marks(path: Path) -> bool:
    """Whether an earlier run wrote this file, which a spreadsheet may have saved again since."""
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                header = file.readline(200).replace(";", ",").replace('"', "")
            return header.startswith(",".join(COLUMNS[:5]))
    return False


def summary(rows: list[Row]) -> Iterator[str]:
    for exercise in sorted({row.exercise for row in rows} - {None}, key=lambda e: e.chapter):
        # A student with several files counts once, by the first row.
        first = {row.student: row.mark for row in reversed(rows) if row.exercise == exercise}
        marks = list(first.values())
        yield f"Exercise {exercise.number}, {exercise.name}: {_counted(marks)}"
        mistakes = Counter(mistake for mark in marks for mistake in mark.mistakes)
        for mistake, count in mistakes.most_common(MOST_MISTAKES):
            yield f"  {count} × {visible(mistake)}"
    if others := [row.mark for row in rows if row.exercise is None]:
        yield f"Not tied to an exercise: {_counted(others)}"
    if noted := sum(bool(row.mark.notes) for row in rows):
        yield f"Rows with notes to read: {noted}"


def _counted(marks: list[Mark]) -> str:
    counts = Counter(mark.status for mark in marks)
    return ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])


def _cells(row: Row) -> list[object]:
    exercise, mark = row.exercise, row.mark
    # A bare 6.2 would become a date in some countries' spreadsheets.
    which = [exercise.chapter, f"Exercise {exercise.number}", exercise.name] if exercise else []
    first, second, *_ = *mark.mistakes, "", ""
    return [
        as_name(row.student),
        as_name(row.file),
        *(which or ["", "", ""]),
        int(mark.status is Status.PASSED),
        mark.status.value,
        *map(visible, [first, second, mark.message, " ".join(mark.notes)]),
    ]
