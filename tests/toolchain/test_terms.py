"""The list of terms refuses whatever would let the glossary, the index and the search disagree."""

import pytest

from book._sphinx.passages import plain_maths
from book._sphinx.terms import GLOSSARY, TERMS, Term, read_terms

ENTRY = 'Lasso · <span lang="zh-Hans">套索</span>\n: With L1. [Chapter 8](../08-l1.ipynb{}).\n'


def read(root, anchor="#corner", taught="", also=""):
    (root / TERMS).parent.mkdir(parents=True)
    (root / f"{GLOSSARY}.md").write_text(ENTRY.format(anchor), encoding="utf-8")
    (root / TERMS).write_text(f"[taught.09-paths]\n{taught}\n[also]\n{also}\n", encoding="utf-8")
    return read_terms(root)


def test_terms_come_from_the_glossary_and_the_list(tmp_path):
    assert read(tmp_path, taught='path = ["Knot"]', also='Lasso = ["L1"]') == [
        Term("Lasso", "book/08-l1", "corner", "套索", "With L1.", ["L1"]),
        Term("Knot", "book/09-paths", "path"),
    ]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"anchor": ""}, "must end with a link to a section"),
        ({"taught": 'path = ["lasso"]'}, "'lasso' has a place already"),
        ({"also": 'Ridge = ["L2"]'}, "'Ridge' has other names, but is not a term"),
    ],
)
def test_a_fault_is_named(tmp_path, fault, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, **fault)


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"1 - \eta\lambda", "1 - ηλ"),
        (r"\tfrac{\lambda}{2} \|w\|^2", "λ/2 ‖w‖^2"),
        (r"\frac{a + b}{n}", "(a + b)/n"),
        (r"\operatorname{tr} S", "tr S"),
    ],
)
def test_a_formula_can_be_read_in_an_excerpt(tex, plain):
    assert plain_maths(tex) == plain
