"""Exercise sheets: for each chapter, a notebook of its exercises without their solutions."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book._kit.chapters import Chapter, chapters, kit_folder
from book._kit.sheets.exercises import Exercise, SheetError, read_exercises
from book._kit.sheets.markdown import Page
from book._kit.sheets.opening import opening
from book._kit.sheets.provisions import imports, set_up
from book._tools.stored import METADATA

# Marking reads this key of the metadata from sheets that students keep, so it never changes.
KEY = "regularization-checked"
GRADED_PROMPT = "*Your answer* is the function above. Any working goes here:"


def build(root: Path) -> None:
    sheets = {f"{chapter.name}.ipynb": sheet(chapter) for chapter in chapters(root)}
    folder = kit_folder(root) / "sheets"
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.glob("*.ipynb"):
        if path.name not in sheets:
            path.unlink()
    for name, notebook in sheets.items():
        (folder / name).write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def sheet(chapter: Chapter) -> NotebookNode:
    """The unanswered sheet of a chapter."""
    try:
        cells = list(_cells(chapter))
    except SheetError as error:
        raise SystemExit(f"No sheet for {chapter.name}: {error}.") from None
    identity = {KEY: {"chapter": chapter.name}}
    return new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA | identity))


def _cells(chapter: Chapter) -> Iterator[NotebookNode]:
    page = Page(chapter)
    above, exercises = read_exercises(chapter)
    set_ups = [set_up(exercise, above) for exercise in exercises]
    graded = [exercise.number for exercise in exercises if exercise.graded]
    if len(graded) != 1:
        raise SheetError(f"it has {len(graded)} graded exercises, and must have one")

    yield new_markdown_cell(opening(page, graded[0]), id="opening")
    yield new_code_cell(imports(exercises, set_ups, above), id="imports")
    for exercise, code in zip(exercises, set_ups, strict=True):
        yield from _exercise_cells(page, exercise, code)


def _exercise_cells(page: Page, exercise: Exercise, code: str) -> list[NotebookNode]:
    label = exercise.label
    heading = f"## Exercise {exercise.number}: {exercise.title}" + " (graded)" * bool(
        exercise.graded
    )
    text = page.plain(f"{exercise.text}\n\n{exercise.note}".strip())
    cells = [new_markdown_cell(f"{heading}\n\n{text}", id=label)]
    if code:
        cells.append(new_markdown_cell(page.plain(_legend(exercise)), id=f"{label}-given"))
        cells.append(new_code_cell(code, id=f"{label}-set-up"))
    for index, source in enumerate(exercise.starters or ["# Your code"] * bool(exercise.code)):
        cells.append(new_code_cell(source, id=f"{label}-code-{index}"))
    prompt = GRADED_PROMPT if exercise.graded else "*Your answer:*"
    return [*cells, new_markdown_cell(prompt, id=f"{label}-answer")]


def _legend(exercise: Exercise) -> str:
    lines = [f"- {line}" for line in exercise.given]
    return "\n".join(["**Set-up.** Run the next cell as it is. It gives you:", "", *lines])
