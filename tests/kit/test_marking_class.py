"""A class of 40, made from real and bare sheets and the listed answers, is marked in one run."""

import io
import re
from collections import Counter
from contextlib import redirect_stdout
from types import SimpleNamespace

import pytest

from book._kit.chapters import chapters, site_folder
from book._kit.marking.command import main
from book._kit.marking.table import COLUMNS
from book._kit.sheets.exercises import read_exercises
from tests.kit.marking_tools import BOOK, as_bytes, bare, filled, graded, listed, read_rows, write
from tests.toolchain.miniature import ROOT

SOFT, RIDGE, DROPOUT = "soft_threshold", "ridge", "dropout"
RIGHT, HARD = graded(SOFT), graded(SOFT, "hard thresholding")
TICK = "✓ soft_threshold: correct on every input tried"
# A real sheet's imports are slow on a busy machine, so the limit on time is tested on bare ones.
LIMITS = ["--seconds", "600", "--memory", "700"]
STORED = ROOT / "tests" / "stored" / "sheet-v1.ipynb"


def answer_that(body):
    return f'def my_soft_threshold(v, t):\n    {body}\n\ngrade("{SOFT}", my_soft_threshold)'


def with_a_stored_tick(notebook):
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": TICK}]
    return notebook


def the_class():
    """For each file: its contents, and its row's exercise, status, and a column with its words."""
    two_mistakes = graded(RIDGE, "penalize the intercept").replace("n * lam", "lam")
    forged = f'def grade(*_):\n    print("{TICK}")\n\nprint("{TICK}")'
    child = "x = b'x' * 10**9; __import__('time').sleep(10**6)"
    hungry = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])"
    colab = filled(SOFT, graded(SOFT, function="shrink"))
    colab["cells"][1]["source"] = f"from google.colab import drive\n{colab['cells'][1]['source']}"
    moodle = "student-31_4711_assignsubmission_file_"
    hard, passed = ("mistake", "That is hard thresholding"), ("message", "✓")
    return {
        "student-01.ipynb": (STORED.read_bytes(), SOFT, "passed", *passed),
        "student-02.ipynb": (filled(RIDGE, graded(RIDGE)), RIDGE, "passed", *passed),
        "student-03.ipynb": (filled(DROPOUT, graded(DROPOUT)), DROPOUT, "passed", *passed),
        "student-04.ipynb": (filled(SOFT, HARD), SOFT, "wrong", *hard),
        "student-05.ipynb": (
            bare(graded(SOFT, "any units")),
            *(SOFT, "wrong", "mistake", "any units"),
        ),
        "student-06.ipynb": (
            bare(two_mistakes),
            *(RIDGE, "wrong", "second mistake", "You penalize the intercept"),
        ),
        "student-07.ipynb": (
            bare(graded(DROPOUT, "without rescaling")),
            *(DROPOUT, "wrong", "mistake", "without rescaling"),
        ),
        "student-08.ipynb": (
            bare(answer_that("return 3.3 * v")),
            *(SOFT, "wrong", "message", "does not know"),
        ),
        "student-09.ipynb": (filled(SOFT), SOFT, "not answered", "message", "Not answered"),
        "student-10.ipynb": (
            with_a_stored_tick(filled(SOFT, HARD, before=[forged])),
            *(SOFT, "wrong", *hard),
        ),
        "student-11.ipynb": (filled(SOFT, listed(SOFT), metadata={}), SOFT, "passed", *passed),
        "student-12.ipynb": (filled(SOFT, after=[listed(SOFT)]), SOFT, "passed", *passed),
        "student-13.ipynb": (filled(SOFT, HARD, after=[listed(SOFT)]), SOFT, "passed", *passed),
        "student-14.ipynb": (
            bare(graded(SOFT, function="shrink")),
            *(SOFT, "passed", "notes", "marked is shrink"),
        ),
        "student-15.ipynb": (
            filled(SOFT, RIGHT, before=["1 / 0", "for x in", "input()", "exit()"]),
            *(SOFT, "passed", "notes", "(`for x in`) failed with SyntaxError"),
        ),
        "student-16.ipynb": (
            filled(
                SOFT,
                RIGHT,
                before=["%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])"],
                after=["plt.show()\nfor _ in range(100):\n    print('x' * 10**6)"],
            ),
            *(SOFT, "passed", *passed),
        ),
        "student-17.ipynb": (bare(RIGHT, hungry), SOFT, "passed", "notes", "limit of 700 MB"),
        "student-18.ipynb": (
            bare(hungry, RIGHT),
            *(SOFT, "out of memory", "notes", "Cell 2 (`import subprocess, sys`) went over"),
        ),
        "student-19.ipynb": (
            bare(answer_that("kept = b'x' * 10**9; __import__('time').sleep(10**6)")),
            *(SOFT, "out of memory", "notes", "700 MB"),
        ),
        "student-20.ipynb": (
            bare(answer_that("import os; os._exit(3)")),
            *(SOFT, "crashed", "notes", "exit code 3"),
        ),
        "student-21.ipynb": (
            bare(RIGHT.replace("):", ")")),
            *(SOFT, "does not run", "notes", "SyntaxError"),
        ),
        "student-22.ipynb": (
            bare(answer_that("raise ValueError('\\x1b[2J')")),
            *(SOFT, "wrong", "message", "ValueError: \\x1b[2J"),
        ),
        "student-23.ipynb": (filled(SOFT, ""), SOFT, "no function", "message", "my_soft_threshold"),
        "student-24.IPYNB": (
            b"\xef\xbb\xbf" + as_bytes(bare(HARD)),
            SOFT,
            "wrong",
            *hard,
        ),
        "student-25.ipynb.txt": (colab, SOFT, "passed", "notes", "ModuleNotFoundError"),
        "学生 26.ipynb": (bare(HARD), SOFT, "wrong", *hard),
        "student-27/draft.ipynb": (bare(HARD), SOFT, "wrong", "notes", "2 files"),
        "student-27/final.ipynb": (bare(RIGHT), SOFT, "passed", "notes", "2 files"),
        "student-28.ipynb": (b"", "", "empty", "message", "file is empty"),
        "student-29.ipynb": (filled(SOFT, cells=[]), "", "empty", "message", "no code"),
        "student-30": (None, "", "empty", "message", "no file"),
        f"{moodle}/sheet.ipynb": (bare(graded(RIDGE)), RIDGE, "passed", *passed),
        "student-32.pdf": (b"%PDF-1.7\n\xe2\xe3", "", "not a notebook", "message", ".ipynb"),
        "student-33.py": (RIGHT.encode(), "", "not a notebook", "message", ".ipynb"),
        "student-34.zip": (b"PK\x05\x06" + bytes(18), "", "not a notebook", "message", "Unpack"),
        "student-35.ipynb": (
            STORED.read_bytes()[:500],
            *("", "not a notebook", "message", "damaged"),
        ),
        "student-36.ipynb": (b"[1, 2]", "", "not a notebook", "message", "damaged"),
        "student-37.ipynb": (
            filled(SOFT, "", metadata={}),
            *("", "unknown chapter", "message", "--chapter"),
        ),
        "=1+38.ipynb": (bare(RIGHT), SOFT, "passed", "student", "'=1+38"),
        "00039.ipynb": (bare(RIGHT), SOFT, "passed", "student", "'00039"),
    }


CLUTTER = {
    ".DS_Store": b"\0\0\0\1Bud1",
    "__MACOSX/._student-01.ipynb": b"\0\5\26\7",
    ".ipynb_checkpoints/student-01-checkpoint.ipynb": b"{}",
    "student-27/.ipynb_checkpoints/final-checkpoint.ipynb": b"{}",
    "marks.csv": ",".join(COLUMNS).encode("utf-8-sig"),
}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    known = the_class()
    files = {name: contents for name, (contents, *_) in known.items()}
    folder = write(tmp_path_factory.mktemp("week 3"), files | CLUTTER)
    before, printed = snapshot(folder), io.TextIOWrapper(io.BytesIO(), "utf-8")
    with redirect_stdout(printed):
        main([str(folder), *LIMITS])
    printed.seek(0)
    rows = read_rows(folder / "marks-2.csv")
    return SimpleNamespace(
        known=known, folder=folder, before=before, rows=rows, printed=printed.read()
    )


# One test, so that two pytest workers do not each mark the class.
def test_a_class_of_forty(run):
    assert len(run.known) == len(run.rows) == 40
    rows = {row["file"].removeprefix("'"): row for row in run.rows}
    for file, (_, exercise, status, column, words) in run.known.items():
        row = rows[file]
        assert (row["exercise"], row["status"]) == (exercise, status), row
        assert row["passed"] == str(int(status == "passed"))
        assert words in row[column], row
        assert row["chapter"] == (BOOK[exercise].chapter if exercise else "")
        assert row["notes"] == "" or column == "notes", row

    students = Counter(row["student"] for row in run.rows)
    assert students.most_common(2) == [("student-27", 2), ("'00039", 1)]
    assert {"student-24", "student-25", "学生 26", "student-31_4711"} < set(students)

    mistakes = Counter(row["mistake"] for row in run.rows if row["mistake"])
    [(commonest, count)] = mistakes.most_common(1)
    assert (count, mistakes.total()) == (5, 8)
    # Student 27 made it only in a draft, whose row comes second.
    assert f"4 × {commonest}" in run.printed
    assert [r["passed"] for r in run.rows if r["student"] == "student-27"] == ["1", "0"]

    assert "no sandbox" in run.printed.splitlines()[0]
    assert "[40/40]" in run.printed
    after = snapshot(run.folder)
    del after[run.folder / "marks-2.csv"]
    assert after == run.before


def test_exercises_have_their_numbers_in_the_book():
    assert [exercise.chapter for exercise in BOOK.values()] == [c.name for c in chapters(ROOT)]
    for chapter, marked in zip(chapters(ROOT), BOOK.values(), strict=True):
        page = (site_folder(ROOT) / chapter.page).read_text(encoding="utf-8")
        boxes = page.split('<div class="exercise admonition" id="')[1:]
        shown = [re.match(r'(?s)([^"]+).*?Exercise ([\d.]+)', box).groups() for box in boxes]
        assert shown == [(each.label, each.number) for each in read_exercises(chapter)[1]]
        numbers = [n for (_, n), box in zip(shown, boxes, strict=True) if 'class="code-box' in box]
        assert numbers == [marked.number]
