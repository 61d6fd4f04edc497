"""The PDF's cases that the book of today does not reach."""

import json
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from book._kit.chapters import article
from book._kit.pdf import links
from book._kit.pdf.heads import heads_markup
from book._kit.pdf.listings import COLUMNS, MARK, wrap_long_lines
from book._kit.pdf.markup import element
from book._kit.pdf.outline import Entry
from book._kit.pdf.printing import Place, printer
from book._kit.pdf.stills import freeze_figures

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("line", ["x" * 250, "a < b " * 50, "x" * (COLUMNS + 1)])
def test_a_long_line_is_broken_and_marked_and_loses_nothing(line):
    full = "y" * COLUMNS
    listing = element("<pre><b></b><i></i></pre>")
    listing.b.string, listing.i.string = f"{full}\n{line[:30]}", line[30:]
    wrap_long_lines(listing)
    printed = BeautifulSoup(str(listing), "html.parser").get_text()
    assert max(len(row.rstrip()) for row in printed.splitlines()) == COLUMNS
    assert printed.replace(f"\n{MARK}", "") == f"{full}\n{line}"


def frozen(folder, still):
    source = 'explore(draw, caption=Caption("0.1", ""))'
    cell = nbformat.v4.new_code_cell(source, metadata={"still": still})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "intro.ipynb")
    page = article(ROOT, "book/intro.html")
    freeze_figures(page, folder / "intro.ipynb")
    return page.figure


def test_a_still_is_the_frame_of_its_settings(tmp_path):
    live = article(ROOT, "book/intro.html").figure
    stored = json.loads(live.script.string)
    figure = frozen(tmp_path, [{"λ": stored["texts"][0][-1]}, {}])
    last, start = ([str(g) for g in p.select("g.frame")] for p in figure.select(".panels"))
    assert start == [str(group) for group in live.select("g.frame")]
    moved = [stored["fragments"][piece] for piece in stored["frames"][-1][0]]
    assert any(moved)
    assert all(str(element(piece)) in last[0] for piece in moved if piece)
    assert figure.select_one(".position").get_text() == f"Settings: λ = {stored['texts'][0][-1]}"


@pytest.mark.parametrize(
    ("still", "cause"),
    [({"lam": "1"}, "no control 'lam'"), ({"λ": "7"}, "no value '7'"), ("1", "Found '1'")],
)
def test_a_wrong_still_names_the_notebook_and_the_cause(tmp_path, still, cause):
    with pytest.raises(SystemExit, match=rf"intro\.ipynb.*{cause}"):
        frozen(tmp_path, still)


def test_a_right_hand_head_names_the_first_section_that_starts_on_its_page():
    starts = {"Chapter": 1, "Opening": 1, "Exercises": 3, "Reading": 3}
    chapter = Entry("Chapter", "Chapter", [Entry(name, name) for name in list(starts)[1:]])
    places = {name: Place(page, 0) for name, page in starts.items()}
    heads = BeautifulSoup(heads_markup([chapter], places, 5), "html.parser").select("header span")
    assert [head.get_text() for head in heads] == ["Chapter", "Exercises", "Chapter", "Reading"]


def test_a_link_without_a_target_stops_the_build():
    with pytest.raises(SystemExit, match="one links to #lost"):
        links.require_targets([element('<article id="one"><a href="#lost">x</a></article>')])


def test_a_wide_table_is_shrunk_alone_and_one_too_wide_stops_the_build(tmp_path):
    def page(width):
        table = f'<table><tr><td><div style="width: {width}mm">wide</div></table>'
        box = f'<div class="book-table" style="width: 100mm">{table}</div>'
        return f'<!doctype html><article id="one">{box}</article>'

    with printer(ROOT, tmp_path) as press:
        assert "wide" in press.print(page(120)).pages[0].extract_text()
        with pytest.raises(SystemExit, match=r"Too wide.*\none: wide"):
            press.print(page(200))
