"""`make refresh` stores what `make check` compares, and the comparison bites."""

import os
import shutil

import nbformat
import pytest

from book._tools.stored import problems
from tests.toolchain.miniature import Miniature, code, text

IMPORTS = """\
from lib import figures
from lib.notebook import explore, show"""
DRAW = """\
def draw(lam=1):
    figure, axes = figures.panels()
    axes.plot([0, 1, 2], [0, 0.5 * lam, 4])
    return figure"""


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    book = Miniature(tmp_path_factory.mktemp("refreshed"))
    book.write_notebook(
        "01-small",
        text("# 1. Small"),
        code(IMPORTS),
        code('print(f"{1 / 3:.3f}", flush=True)\nprint("more")'),
        code(DRAW, tags=["hide-input"]),
        code('show(draw(), alt="A bent line")', tags=["solution"]),
        code('explore(draw, alt="A bending line", lam=[1, 2])'),
    )
    book.run("refresh")
    return book


@pytest.fixture
def book(refreshed, tmp_path):
    book = Miniature(tmp_path)
    shutil.copy(refreshed.root / "book/01-small.ipynb", tmp_path / "book")
    return book


def edit(book, old, new):
    stored = book.read("book/01-small.ipynb")
    assert stored.count(old) == 1
    book.write("book/01-small.ipynb", stored.replace(old, new))


def test_an_unchanged_notebook_passes(book):
    assert "01-small.ipynb: passed" in book.run("check", "01")


@pytest.mark.skipif(os.name == "nt", reason="On Windows, Jupyter has only TCP")
def test_no_kernel_needs_a_port_that_another_could_take(book, tmp_path):
    book.write_notebook(
        "02-wired", text("# 2. Wired"), code("get_ipython().kernel.parent.transport")
    )
    (deep := tmp_path / ("longer-than-the-path-of-a-socket-" * 4)).mkdir()
    book.run("refresh", "02", TMPDIR=str(deep))
    assert book.cells("02-wired")[1]["outputs"][0]["data"]["text/plain"] == ["'ipc'"]
    assert "02-wired.ipynb: passed" in book.run("check", "02", TMPDIR=str(deep))


def test_a_changed_number_fails(book):
    edit(book, "1 / 3", "1 / 3.01")
    assert "1 failed, 4 passed" in book.run("check", "01", succeeds=False)


def test_a_changed_point_fails_the_still_and_the_live_figure(book):
    edit(book, "0.5 * lam", "0.6 * lam")
    assert "2 failed, 3 passed" in book.run("check", "01", succeeds=False)


def test_a_null_execution_count_is_rejected(book):
    edit(book, '"execution_count": 1,', '"execution_count": null,')
    assert "null execution count" in book.run("check", "01", succeeds=False)


@pytest.mark.parametrize(
    "cell",
    [
        code("# NBVAL_SKIP\n1"),
        code("# NBVAL_IGNORE_OUTPUT\n1"),
        code("1", tags=["nbval-ignore-output"]),
        code("1", tags=["raises-exception"]),
        code("1", tags=["skip-execution"]),
    ],
)
def test_a_cell_cannot_exempt_itself(cell):
    cell.execution_count = 1
    [problem] = problems(nbformat.v4.new_notebook(cells=[cell]))
    assert "exempts it" in problem


def test_only_text_is_stored_and_jupyterlab_folds_what_the_site_folds(refreshed):
    _, _, prints, drawing, still, live = refreshed.cells("01-small")
    assert [output["text"] for output in prints["outputs"]] == [["0.333\n", "more\n"]]
    for cell in (still, live):
        [output] = cell["outputs"]
        assert list(output["data"]) == ["text/markdown", "text/plain"]
    assert drawing["metadata"]["jupyter"] == {"source_hidden": True}
    assert still["metadata"]["jupyter"] == {"source_hidden": True, "outputs_hidden": True}


def test_refreshing_again_changes_nothing(book, refreshed):
    book.run("refresh", "01")
    assert book.read("book/01-small.ipynb") == refreshed.read("book/01-small.ipynb")


@pytest.mark.parametrize(
    ("source", "message"),
    [("1 / 0", "ZeroDivisionError"), ("import warnings\nwarnings.warn('odd')", "wrote to stderr")],
)
def test_a_failed_refresh_leaves_the_notebook_alone(book, source, message):
    book.write_notebook("02-bad", code(source))
    before = book.read("book/02-bad.ipynb")
    assert message in book.run("refresh", "02", succeeds=False)
    assert book.read("book/02-bad.ipynb") == before
