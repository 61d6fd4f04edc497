"""Typesetting: one formula at a time, and then in a built page."""

from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from book._sphinx.maths.typesetter import FormulaError, Typesetter
from tests.toolchain.miniature import Miniature, text


@pytest.fixture(scope="module")
def typeset():
    with closing(Typesetter()) as typesetter:
        yield lambda tex, display=False: BeautifulSoup(
            typesetter.html(tex, display=display), "html.parser"
        )


def characters(part):
    """What is drawn, from the code point in each glyph's class."""
    glyphs = BeautifulSoup(str(part), "html.parser").select("mjx-c")
    return "".join(chr(int(glyph["class"][0].removeprefix("mjx-c"), 16)) for glyph in glyphs)


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"\lamda", r"Undefined control sequence \\lamda"),
        (r"\frac{a}{b", "Missing close brace"),
        ("a}", "Extra close brace"),
        ("x^a^b", "Double exponent"),
        (r"\left( a", r"missing \\right"),
        (r"\begin{aligned} a &= b", r"Missing \\end"),
        (r"\href{https://example.org}{a}", "Undefined control sequence"),
    ],
)
def test_a_mistake_is_refused(typeset, tex, message):
    with pytest.raises(FormulaError, match=message):
        typeset(tex)


def test_a_formula_is_drawn_and_is_also_mathml(typeset):
    formula = typeset(r"\frac{1}{2} < \text{<b> \$&}")
    assert characters(formula).startswith("12<<b>")
    assert [part.text for part in formula.select("math > mfrac > mn")] == ["1", "2"]
    assert formula.select_one("mtext").text.startswith("<b>")
    assert formula.select("b") == []


LONG = "1" * 16


@pytest.mark.parametrize(
    ("tex", "lines"),
    [
        ("1 + 2 = 3", []),
        (f"{LONG} = 2 + {LONG}", [LONG, f"=2+{LONG}"]),
        (f"0 = {LONG} - {LONG}", [f"0={LONG}", f"−{LONG}"]),
        (rf"{LONG} = 2, \quad {LONG} = 3", [f"{LONG}=2,", f"{LONG}=3"]),
        (f"{LONG} + (11111111 + 11111111)", [LONG, "+(11111111+11111111)"]),
        (rf"{LONG} + \big(11111111 + 11111111\big)^2", [LONG, "+(11111111+11111111)2"]),
        (rf"{LONG} + 11111111 \cdot 11111111", [LONG, "+11111111⋅11111111"]),
        (f"{LONG} + |11111111 + 11111111|", [LONG, "+|11111111+11111111|"]),
    ],
)
def test_a_display_may_break_at_gaps_then_relations_then_signs(typeset, tex, lines):
    assert [characters(run) for run in typeset(tex, True).select("mjx-run")] == lines


def test_a_formula_in_a_sentence_may_break_after_a_relation_if_it_is_long(typeset):
    assert typeset(r"\lambda = 0").select("mjx-break") == []
    [place] = typeset(f"{LONG} = 11111111").select("mjx-break")
    assert characters(place.previous_sibling) == "="


@pytest.fixture
def book(tmp_path):
    book = Miniature(tmp_path)
    book.write("lib/__init__.py", "")
    return book


def test_a_page_has_its_formulas_typeset(book):
    prose = "See {eq}`sum` (*$a$*), the $i$th ($b$), and $c$ here."
    chinese = "，$d$、$e$（$f$）“*$g$ x $h$*”"
    cells = [r"# 1. On $\lambda$", "## The $p$ norm", prose, chinese, "$$\na+b\n$$ (sum)"]
    book.write_notebook("01-a", *map(text, cells))
    book.run("chapter", "01")
    page = BeautifulSoup(book.read("_build/chapters/01-a/html/book/01-a.html"), "html.parser")
    assert page.title.text.startswith("1. On λ")
    assert page.select_one(".page-toc math").text == "p"
    assert page.select_one("article p").text == "See (1) (a), the ith (b), and c here."
    units = [unit.text for unit in page.select(".unbroken")]
    assert units == ["(a),", "ith", "(b),", "d、", "（f）", "g", "h"]
    assert [page.select_one(f".joins-{side}").text for side in ("before", "after")] == ["g", "h"]
    assert page.select_one("div.math#equation-sum .eqno").text == "(1)"


def test_a_mistake_fails_the_build_and_names_its_page_and_formula(book):
    book.write_notebook("01-a", text("# 1. A\n\n$x + \\lamda$\n\n$$\n\\frac{1\n$$"))
    log = book.run("chapter", "01", succeeds=False)
    assert "01-a.ipynb" in log
    assert r"Undefined control sequence \lamda, in the formula x + \lamda" in log
    assert r"Missing close brace, in the formula \frac{1" in log
