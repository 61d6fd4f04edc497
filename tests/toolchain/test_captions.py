"""Every figure of the book has a caption, and the site sets it as it sets the prose."""

import re

import pytest

from book._tools.execution import code_cells, read
from tests.toolchain.miniature import ROOT, Miniature, code, text

NOTEBOOKS = sorted(ROOT.glob("book/*.ipynb"))
FIGURE = re.compile(r"^(?:Live f|F)igure \(run the cell to draw it\): ", re.MULTILINE)
STILL = """\
from lib import figures
from lib.notebook import Caption, show
show(figures.panels()[0], alt="Empty.", caption=Caption("1.1", r"Axes for $w_1$, as in [two](%s)."))
show(figures.panels()[0], alt="Empty too.")"""


def stored_figures(path):
    """The text that a notebook keeps of each figure, from its description on."""
    for cell in code_cells(read(path)):
        shown = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
        yield from FIGURE.split("\n".join(shown))[1:]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_figures_are_numbered_in_order_and_start_at_their_defaults(path):
    chapter = int(re.match(r"\d*", path.name)[0] or 0)
    found = list(stored_figures(path))
    assert found, "the notebook stores no figure: run `make refresh`"
    for place, stored in enumerate(found, start=1):
        due, alt = f"{chapter}.{place}", stored.splitlines()[0]
        numbers = re.findall(r"^Figure ([\d.]+)\. ", stored, re.MULTILINE)
        assert numbers == [due], f'“{alt}” needs caption=Caption("{due}", …), and `make refresh`'
        assert re.findall(r"^Note: .* starts at .*", stored, re.MULTILINE) == [], f"Figure {due}"


def book_with_link(folder, target):
    book = Miniature(folder)
    book.write("_toc.yml", "format: jb-book\nroot: book/01-one\nchapters:\n  - file: book/02-two\n")
    book.write_notebook("01-one", text("# 1. One"), code(STILL % target))
    book.write_notebook("02-two", text("# 2. Two\n\nSee [the axes](01-one.ipynb#figure-1-1)."))
    return book


def test_a_caption_has_maths_and_links_and_can_be_linked_to(tmp_path):
    book = book_with_link(tmp_path, "02-two.ipynb")
    book.run("book")
    page = book.read("_build/html/book/01-one.html")
    captioned, bare = re.findall(r"<figure .*?</figure>", page, re.DOTALL)
    assert 'id="figure-1-1"' in captioned.partition(">")[0]
    caption = captioned.partition("<figcaption>")[2]
    assert all(part in caption for part in ("Figure 1.1.", 'class="math', 'href="02-two.html"'))
    assert "<svg" in bare and "<figcaption" not in bare
    assert 'href="01-one.html#figure-1-1"' in book.read("_build/html/book/02-two.html")


def test_a_broken_link_in_a_caption_fails_the_build(tmp_path):
    assert "03-gone" in book_with_link(tmp_path, "03-gone.ipynb").run("book", succeeds=False)
