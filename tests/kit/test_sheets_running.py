"""Each sheet runs unanswered, and its set-up is enough for the chapter's worked solutions."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from book._kit.chapters import chapters, kit_folder
from book._kit.sheets.exercises import read_exercises
from book._tools.execution import NotebookError, execute, read

ROOT = Path(__file__).parents[2]
CHAPTERS = {chapter.name: chapter for chapter in chapters(ROOT)}
# Its sheet compares the methods on a tenth of the houses, and so prints other numbers.
ON_OTHER_DATA = {"exercise-own-smaller-model"}
# Prints the name of any function on the sheet, defined or imported, that the grader accepts.
TRY_EVERY_FUNCTION = """
def accepted(exercise, blank):
    from inspect import isfunction, signature
    from lib.exercises.grading import verdict_on

    for name, value in list(globals().items()):
        if isfunction(value) and name not in ("accepted", "grade", "open"):
            fits = len(signature(value).parameters) == len(signature(blank).parameters)
            if fits and verdict_on(exercise, value).passed:
                print(name)

accepted"""


def printed(cell):
    return "".join(out.get("text") or out.data.get("text/plain", "") for out in cell.outputs)


def run(name, folder, change=lambda source: source):
    """Run a sheet and then the solutions in one kernel, and compare what they print."""
    sheet = read(kit_folder(ROOT) / "sheets" / f"{name}.ipynb")
    for cell in sheet.cells:
        cell.source = change(cell.source)
    unanswered = [cell for cell in sheet.cells if cell.cell_type == "code"]
    (starter,) = (cell for cell in unanswered if re.search(r"^grade\(", cell.source, re.MULTILINE))
    search = new_code_cell(TRY_EVERY_FUNCTION + starter.source.rpartition("\ngrade")[2])

    notebook = CHAPTERS[name].notebook()
    stored = {cell.source: printed(cell) for cell in notebook.cells if cell.cell_type == "code"}
    experiments = []
    for exercise in read_exercises(CHAPTERS[name])[1]:
        if exercise.graded:
            # Some go on, after the verdict, to illustrate the chapter.
            worked = new_code_cell(re.match(r"(?s).*?\ngrade\(.*?\)", exercise.solutions[0])[0])
        elif exercise.is_experiment:
            experiments += [(exercise.label, new_code_cell(code)) for code in exercise.solutions]
    reporting = new_code_cell("from lib.notebook import check, table")
    sheet.cells += [search, worked, reporting, *(cell for _, cell in experiments)]
    execute(sheet, folder / "sheet.ipynb", static_site=False)

    assert "Not answered yet" in printed(starter)
    assert not printed(search), "the sheet holds the graded exercise's answer"
    assert not any("✓" in printed(cell) for cell in unanswered)
    assert printed(worked).startswith("✓")
    for label, cell in experiments:
        if label in ON_OTHER_DATA:
            assert re.sub(r"[\d.e-]+", "", printed(cell)) == re.sub(
                r"[\d.e-]+", "", stored[cell.source]
            )
        else:
            assert printed(cell) == stored[cell.source], "the set-up differs from the chapter's"


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_sheet_runs_unanswered_and_suffices_for_the_solutions(name, tmp_path):
    run(name, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "right", "wrong", "error", "message"),
    [
        ("12-early-stopping", "w_star = np", "other = np", NotebookError, "w_star"),
        (
            "12-early-stopping",
            "standardize(patients).Z",
            "standardize(patients).Z[:, :9]",
            AssertionError,
            "differs",
        ),
        (
            "08-l1-soft-thresholding",
            "import numpy as np",
            "import numpy as np\nfrom lib.penalties import soft_threshold",
            AssertionError,
            "holds the graded",
        ),
    ],
)
def test_a_planted_fault_is_found(name, right, wrong, error, message, tmp_path):
    with pytest.raises(error, match=message):
        run(name, tmp_path, lambda source: source.replace(right, wrong))
