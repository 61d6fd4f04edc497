"""What every notebook of the real book must have."""

import ast
import re

import pytest
from sphinx_external_toc.parsing import parse_toc_yaml

from book._tools.execution import code_cells, read
from book._tools.stored import folds, problems
from tests.course import CHAPTERS
from tests.toolchain.miniature import ROOT

PAGES = sorted([*ROOT.glob("book/*.*"), *ROOT.glob("book/reference/*.*")])
NOTEBOOKS = [page for page in PAGES if page.suffix == ".ipynb"]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def prose_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def test_the_table_of_contents_lists_every_page():
    listed = {(ROOT / name).with_suffix("") for name in parse_toc_yaml(ROOT / "_toc.yml")}
    assert {page.with_suffix("") for page in PAGES if page.suffix in (".ipynb", ".md")} == listed


@each([page for page in PAGES if page.suffix in (".ipynb", ".md")])
def test_no_table_writes_a_norm_with_escaped_bars(path):
    """Markdown turns them into single bars there. `\\lVert` and `\\rVert` survive."""
    rows = re.findall(r"^\| .*\|$", prose_of(path), re.MULTILINE)
    formulas = [formula for row in rows for formula in re.findall(r"\$[^$]+\$", row)]
    assert [formula for formula in formulas if "\\|" in formula] == []


@each(NOTEBOOKS)
def test_a_notebook_is_stored_as_make_refresh_leaves_it(path):
    notebook = read(path)
    assert list(problems(notebook)) == []
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1))
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert cell.metadata.get("jupyter", {}) == folds(cell)


@each(CHAPTERS)
def test_a_chapter_has_three_checks_and_a_live_figure_outside_its_solutions(path):
    calls = [
        node.func.id
        for cell in code_cells(read(path))
        if "solution" not in cell.metadata.get("tags", [])
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    ]
    assert calls.count("check") >= 3
    assert "explore" in calls


@each(CHAPTERS)
def test_a_chapter_has_two_to_four_exercises_with_folded_solutions(path):
    prose = prose_of(path)
    exercises = re.findall(r"\{exercise\}.*\n(?::.*\n)*?:label: *(\S+)", prose)
    solutions = re.findall(r"\{solution\} *(\S+) *\n(?::.*\n)*?:class: *dropdown", prose)
    assert 2 <= len(exercises) == prose.count("{exercise}") <= 4
    assert solutions == exercises
