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
    """The unanswered sheet of a chapter whose page is built."""
    try:
        cells = list(_cells(chapter))
    except SheetError as error:
        raise SystemExit(f"No sheet for {chapter.name}: {error}.") from None
    # Marking reads this key from sheets that students keep, so it never changes.
    identity = {"regularization-checked": {"chapter": chapter.name}}
    return new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA | identity))


def _cells(chapter: Chapter) -> Iterator[NotebookNode]:
    notebook, page = chapter.notebook(), Page(chapter)
    above, exercises = read_exercises(notebook)
    set_ups = [set_up(exercise, above) for exercise in exercises]
    numbers = [page.number(exercise.label, "caption-number") for exercise in exercises]
    graded = [number for number, each in zip(numbers, exercises, strict=True) if each.graded]
    if len(graded) != 1:
        raise SheetError(f"it has {len(graded)} graded exercises, and must have one")
    title = notebook.cells[0].source.splitlines()[0].removeprefix(f"# {chapter.number}. ")

    yield new_markdown_cell(opening(page, title, graded[0]), id="opening")
    yield new_code_cell(imports(exercises, set_ups, above), id="imports")
    for exercise, number, code in zip(exercises, numbers, set_ups, strict=True):
        yield from _exercise_cells(page, exercise, number, code)


def _exercise_cells(page: Page, exercise: Exercise, number: str, code: str) -> list[NotebookNode]:
    label = exercise.label
    heading = f"## Exercise {number}: {exercise.title}" + " (graded)" * exercise.graded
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
