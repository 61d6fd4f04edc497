"""The site's extensions, on a miniature book with a miniature `lib`."""

import re
import shutil
from importlib.metadata import distributions

import pytest
from bs4 import BeautifulSoup

from book._tools.outputs import is_current
from tests.toolchain.miniature import Miniature, code, text

MODULE = '''\
__all__ = ["COLOUR", "NAMES", "answer"]

COLOUR = "#123456"  # the model's line
# What can be
# asked for.
NAMES = tuple("ab")


def answer(scale: int = 1) -> int:
    """Give |w|₁ * `scale` <b>at once</b>.

    Parameters
    ----------
    scale : shape ()
        How many times
        over.

    Returns
    -------
    int
        The answer.

    Raises
    ------
    TypeError
        For a list.

    Examples
    --------
    Nothing of nothing:

    >>> answer(0)
    0
    """
    return {} * scale
'''
EXERCISE = (
    "```{{exercise}} Try\n:label: {0}\nAsk.\n```\n\n"
    "```{{solution}} {0}\n:class: dropdown\nTell.\n```"
)
PRINT = "from lib.small import answer\nprint('answer', answer())"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Miniature(tmp_path_factory.mktemp("book"))
    book.write("lib/__init__.py", "")
    book.write("lib/small.py", MODULE.format(41))
    book.write("book/api.md", "# Reference\n\n% lib-reference\n")
    book.write(
        "_toc.yml",
        "format: jb-book\nroot: book/api\nchapters:\n- file: book/01-a\n- file: book/02-b",
    )
    book.write_notebook(
        "01-a", text("# 1. A\n\n## Linked to"), code(PRINT), text(EXERCISE.format("first"))
    )
    book.write_notebook(
        "02-b",
        text("# 2. B"),
        code(PRINT),
        text(EXERCISE.format("second")),
        code("print('worked')", tags=["solution"]),
        text("Explained.", tags=["solution"]),
        text("See [A](01-a.ipynb#linked-to)."),
    )
    book.run("book")
    return book


@pytest.fixture
def book(built, tmp_path):
    """The built book, put back as it was after the test."""
    shutil.copytree(built.root, tmp_path / "saved")
    yield built
    shutil.rmtree(built.root)
    shutil.copytree(tmp_path / "saved", built.root)


def page(book, name):
    return BeautifulSoup(book.read(f"_build/html/{name}.html"), "html.parser")


def executed(log):
    return sorted(re.findall(r"executed (\S+)\.ipynb", log))


def test_a_change_in_lib_rebuilds_every_output(book):
    assert "answer 41" in page(book, "book/01-a").text
    book.write("lib/small.py", MODULE.format(42))
    assert executed(book.run("book")) == ["01-a", "02-b"]
    for name in ("book/01-a", "book/02-b"):
        assert "answer 42" in page(book, name).text


def test_an_edit_executes_only_the_notebook_whose_code_changed(book):
    book.write_notebook("01-a", text("# 1. A\n\nNew prose.\n\n## Linked to"), code(PRINT))
    book.write_notebook("02-b", text("# 2. B"), code("print(6 * 7, 'anew')"))
    assert executed(book.run("book")) == ["02-b"]
    assert "New prose." in page(book, "book/01-a").text
    assert "answer 41" in page(book, "book/01-a").text
    assert "42 anew" in page(book, "book/02-b").text


def test_damaged_outputs_are_made_again(book):
    book.write("_build/outputs/book/01-a.json", "")
    second = "_build/outputs/book/02-b.json"
    book.write(second, book.read(second).replace("answer 41", "answer 47"))
    shutil.rmtree(book.root / "_build/.doctrees")
    assert executed(book.run("book")) == ["01-a", "02-b"]
    for name in ("book/01-a", "book/02-b"):
        assert "answer 41" in page(book, name).text


@pytest.mark.parametrize("content", [b'{"key": "a', b"\0\0\0", b"\xff\xfe\xfd", b"[]", b"{}", b"1"])
def test_no_kind_of_damage_passes_for_outputs(content, tmp_path):
    (tmp_path / "cache.json").write_bytes(content)
    assert not is_current(tmp_path / "cache.json", [])


def test_removing_a_linked_heading_fails_this_build_and_the_next(book):
    book.write_notebook("01-a", text("# 1. A"), code(PRINT))
    for _ in range(2):
        assert "linked-to" in book.run("book", succeeds=False)


def test_a_page_alone_may_link_to_other_pages_but_not_to_nothing(book):
    book.write_notebook("03-c", text("# 3. C\n\n[B](02-b.ipynb#x) and [D](04-d.ipynb#y)"))
    assert "03-c.html" in book.run("chapter", "03")
    book.write_notebook("03-c", text("# 3. C\n\n[here](#nowhere)"), code("1", tags=["solution"]))
    log = book.run("chapter", "03", succeeds=False)
    assert "nowhere" in log
    assert "must follow a {solution}" in log


def test_tagged_cells_are_inside_the_solution(built):
    chapter = page(built, "book/02-b")
    words = chapter.select_one("details.solution:not([open])").text.split()
    assert words == ["Solution", "Tell.", "print('worked')", "worked", "Explained."]
    assert chapter.select_one(".exercise .caption-number").text.strip() == "Exercise 2.1"


def test_a_term_reaches_the_index_and_its_place_must_exist(book):
    book.write("_toc.yml", book.read("_toc.yml") + "\n- file: book/reference/glossary")
    book.write("book/reference/glossary.md", "# Glossary\n")
    terms = '[taught.01-a]\n{} = ["Penalty; L2"]\n[also]\n'
    book.write("book/reference/terms.toml", terms.format("linked-to"))
    book.run("book")
    assert page(book, "genindex").find("a", string="L2")["href"] == "book/01-a.html#linked-to"
    book.write("book/reference/terms.toml", terms.format("nowhere"))
    assert "01-a#nowhere, which is neither" in book.run("book", succeeds=False)


def test_docstrings_stay_plain_text(built):
    term = page(built, "book/api").find(id="lib.small.answer")
    assert term.text == "answer(scale=1)"
    assert term.find_next("p").text == "Give |w|₁ * scale <b>at once</b>."


def test_a_docstrings_sections_are_laid_out_with_the_types_of_the_signature(built):
    entry = page(built, "book/api").find(id="lib.small.answer").find_next("dd")

    def texts(selector):
        return [" ".join(found.text.split()) for found in entry.select(selector)]

    assert texts(".api-heading") == ["Parameters", "Returns", "Raises", "Examples"]
    assert texts(".api-item") == ["scale int, shape ()", "int", "TypeError"]
    assert texts(".api-meaning") == ["How many times over.", "The answer.", "For a list."]
    assert texts(".highlight-pycon .gp, .highlight-pycon .go") == [">>>", "0"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("COLOUR", ["'#123456'", "The model's line"]),
        ("NAMES", ["('a', 'b')", "What can be asked for."]),
    ],
)
def test_a_constant_shows_its_value_and_its_comment(built, name, lines):
    entry = page(built, "book/api").find(id=f"lib.small.{name}").find_next("dd")
    assert [paragraph.text for paragraph in entry.select("p")] == lines


def test_there_is_no_switch_without_another_edition(built):
    assert page(built, "book/01-a").select(".article-header-buttons")
    assert not page(built, "book/01-a").select(".edition-switch")


def test_launch_buttons_need_a_repository(book):
    assert "mybinder.org" not in book.read("_build/html/book/01-a.html")
    address = "https://gitlab.com/github-tools/course/name"
    book.run("book", BOOK_REPOSITORY=address)
    chapter = page(book, "book/01-a")
    [button] = chapter.select("a[href*='mybinder.org']")
    assert button["href"] == (
        "https://mybinder.org/v2/gl/github-tools%2Fcourse%2Fname/HEAD"
        "?urlpath=lab/tree/book/01-a.ipynb"
    )
    assert chapter.select(f"a[href='{address}'] .fa-gitlab")


def test_the_site_carries_the_licence_of_every_package_that_it_takes_files_from(built):
    static = built.root / "_build/html/_static"
    shipped = {path.read_bytes() for path in static.rglob("*") if path.suffix in (".js", ".css")}
    names = {path.name for path in static.rglob("*")}
    sources = {
        package.name
        for package in distributions()
        for file in package.files or []
        if file.name in names and file.read_binary() in shipped
    }
    licences = built.read("_build/html/_static/licences.txt")
    assert {name for name in sources if f"\n{name}\n" not in licences} == set()
    assert re.search(r"MathJax.*\s+Apache License\s+Version 2\.0", licences)
