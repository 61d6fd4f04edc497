"""How a sheet is cut from a chapter, and what stops the build."""

import shutil
from pathlib import Path

import nbformat
import pytest

from book._kit.chapters import Chapter, kit_folder
from book._kit.sheets import build, sheet
from book._kit.sheets.slicing import as_cell, imports_for, needed_for
from book._kit.sheets.statements import statements

ROOT = Path(__file__).parents[2]
NAME, LABEL = "04-bias-variance", "exercise-neighbours"


@pytest.mark.parametrize(
    "code",  # A line that starts with "-" is not needed for `a`.
    [
        ["-a = 1", "b = 2", "a = b", "-b = 3"],
        ["a = []", "a.append(1)", "a[0] = 2", "a += [3]", "-print(a)"],
        ["rng = default_rng(0)", "b = rng.random()", "a = rng.random()", "-c = rng.random()"],
        ["rng, n = default_rng(0), 2", "b = rng.random()", "-c = n", "a = rng.random()"],
        ["f = lambda: b", "-b = 1", "b = 2", "a = f()"],
        ["-b = 1", "a = [b for b in range(3)]"],
        ["-b = 1", "a = {}", "for b in range(3): a[b] = b"],
        ["a = 1", "-b = [a for a in range(3)]"],
    ],
)
def test_a_slice_keeps_what_a_name_depends_on(code):
    whole = statements(["\n".join(line.removeprefix("-") for line in code)])
    needed = [line for line in code if not line.startswith("-")]
    assert as_cell(needed_for({"a"}, whole)).splitlines() == needed


def test_a_function_brings_the_last_values_of_its_names_and_not_its_own_variables():
    cells = ["b = 1\nc = 1\nx = 1", "def a(x):\n    c = x\n    return b + c", "b = 2"]
    assert as_cell(needed_for({"a"}, statements(cells))) == f"{cells[1]}\n\n\nb = 2"


def test_only_the_names_in_use_are_imported():
    code = statements(["import os\nimport numpy as np\n\nfrom lib import data, linear"])
    assert imports_for({"np", "data"}, code) == "import numpy as np\n\nfrom lib import data"


@pytest.fixture
def chapter(tmp_path, monkeypatch):
    """The one chapter of a copy of the book."""
    for setting in ("BOOK_SITE", "BOOK_REPOSITORY"):
        monkeypatch.delenv(setting, raising=False)
    for path in ("_config.yml", f"book/{NAME}.ipynb"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, tmp_path / path)
    return Chapter(tmp_path, NAME)


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({}, f"say whether {LABEL} needs code"),
        ({"exercise-other": {}}, "exercise-other, which is not an exercise"),
        ({LABEL: {"code": "yes"}}, "may hold only"),
        ({LABEL: {"code": True}}, "uses NOISE, REFITS, targets"),
        ({LABEL: {"code": True, "given": ["`gone`: nothing"]}}, "`gone`, which the chapter lacks"),
        ({LABEL: {"code": False, "given": ["`x`: inputs"]}}, "takes no set-up"),
        ({LABEL: {"code": False, "note": "{eq}`gone`"}}, "no formula has the label gone"),
        ({LABEL: {"code": False, "note": "{term}`bias`"}}, "cannot show the MyST"),
    ],
)
def test_a_faulty_mark_stops_the_build(chapter, marks, cause):
    notebook = chapter.notebook()
    next(c for c in notebook.cells if f":label: {LABEL}" in c.source).metadata["sheet"] = marks
    nbformat.write(notebook, chapter.source)
    with pytest.raises(SystemExit, match=f"{NAME}: .*{cause}"):
        sheet(chapter)


def test_a_build_is_repeatable_and_removes_stale_sheets(chapter):
    folder = kit_folder(chapter.root) / "sheets"
    build(chapter.root)
    first = (folder / f"{NAME}.ipynb").read_bytes()
    (folder / "04-old-name.ipynb").touch()
    build(chapter.root)
    assert [path.read_bytes() for path in folder.iterdir()] == [first]


def test_a_published_sheet_has_the_addresses_of_the_site_and_the_repository(chapter, monkeypatch):
    monkeypatch.setenv("BOOK_SITE", "https://example.org/book")
    monkeypatch.setenv("BOOK_REPOSITORY", "https://github.com/you/book")
    text = "".join(cell.source for cell in sheet(chapter).cells)
    assert f"](https://example.org/book/book/{NAME}.html)" in text
    assert "`%pip install git+https://github.com/you/book`" in text
    assert "../" not in text
