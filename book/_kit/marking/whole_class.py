"""Mark all that was handed in, and see that every student has a row."""

import asyncio
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import psutil

from book._kit.marking.exercises import Exercise, recognize
from book._kit.marking.folder import HandedIn
from book._kit.marking.kernel import Limits
from book._kit.marking.marks import mark_sheet
from book._kit.marking.reading import read_sheet
from book._kit.marking.status import Mark, Status, Unmarkable
from book._kit.marking.table import Row
from book._kit.marking.text import visible
from lib.exercises.attempts import cause_of

MOST_AT_ONCE = 4


async def mark_class(
    files: list[HandedIn], book: list[Exercise], due: list[Exercise], limits: Limits
) -> list[Row]:
    """`due` has the exercises that were set. If it is empty, each sheet shows its own."""
    room = int(psutil.virtual_memory().available / (limits.megabytes * 10**6))
    turns = asyncio.Semaphore(max(1, min(MOST_AT_ONCE, os.cpu_count() or 1, room)))
    done: dict[HandedIn, list[Row]] = {}

    async def mark(file: HandedIn) -> None:
        async with turns:
            done[file] = await _rows_for(file, book, due, limits)
        statuses = ", ".join(row.mark.status for row in done[file])
        print(f"[{len(done)}/{len(files)}] {visible(file.file)}: {statuses}", flush=True)

    async with asyncio.TaskGroup() as tasks:
        for file in files:
            tasks.create_task(mark(file))
    by_student: dict[str, list[Row]] = {}
    for file in files:
        by_student.setdefault(file.student, []).extend(done[file])
    seen = {row.exercise for rows in by_student.values() for row in rows} - {None}
    return [row for rows in by_student.values() for row in _completed(rows, due, due or [*seen])]


async def _rows_for(
    file: HandedIn, book: list[Exercise], due: list[Exercise], limits: Limits
) -> list[Row]:
    def unmarked(status: Status, message: str, exercises: list[Exercise]) -> list[Row]:
        return [Row(file.student, file.file, e, Mark(status, message)) for e in exercises or [None]]

    try:
        sheet = read_sheet(file.path)
    except Unmarkable as reason:
        return unmarked(reason.status, str(reason), recognize(book, "", "", file.file))
    shown = recognize(book, sheet.chapter, "\n".join(sheet.cells.values()), file.file) or due
    if not shown:
        message = "Nothing shows which chapter this notebook is for. Name it with --chapter."
        return unmarked(Status.UNKNOWN_CHAPTER, message, [])
    if not (wanted := [exercise for exercise in shown if exercise in (due or book)]):
        return unmarked(Status.OTHER_CHAPTER, "This chapter was not asked for.", shown)
    try:
        marks = await mark_sheet(sheet, wanted, limits)
    except Unmarkable as reason:
        return unmarked(reason.status, str(reason), wanted)
    except Exception as error:  # Whatever one sheet brings about, the others keep their marks.
        return unmarked(Status.NOT_MARKED, f"Marking failed with {cause_of(error)}.", wanted)
    return [Row(file.student, file.file, *pair) for pair in zip(wanted, marks, strict=True)]


def _completed(rows: list[Row], due: list[Exercise], expected: list[Exercise]) -> Iterator[Row]:
    """One student's rows, with those that are missing, and a note on those that come twice."""
    # A PDF beside the notebook is no second answer.
    notebooks = {row.exercise for row in rows if row.mark.status is not Status.NOT_A_NOTEBOOK}
    rows = [
        replace(row, exercise=None)
        if row.mark.status is Status.NOT_A_NOTEBOOK and row.exercise in notebooks
        else row
        for row in rows
    ]
    if len(expected) == 1 and not any(row.exercise for row in rows):
        rows = [replace(row, exercise=expected[0]) for row in rows]
    counts = Counter(row.exercise for row in rows)
    twice = {exercise for exercise, count in counts.items() if exercise and count > 1}
    # The best comes first, since a spreadsheet's look-up and the summary take the first.
    rows.sort(key=lambda row: list(Status).index(row.mark.status) if row.exercise in twice else 0)
    for row in rows:
        if row.exercise in twice:
            note = (
                f"This student has {counts[row.exercise]} files for this exercise, the best first."
            )
            yield replace(row, mark=row.mark.noting(note))
        else:
            yield row
    for exercise in due:
        if exercise not in counts:
            mark = Mark(Status.NOT_HANDED_IN, "No sheet for this chapter was found.")
            yield Row(rows[0].student, "", exercise, mark)
