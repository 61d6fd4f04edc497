import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from lib import report, selection

NAMES = ["<script>alert(1)</script>", '"><img src=x>', "--> & $x$", "面积"]


@pytest.fixture(scope="module")
def result():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(60, 4)), columns=NAMES)
    y = X.sum(axis=1) + rng.normal(size=60) / 3
    X.iloc[:3, 2] = np.nan
    return selection.compare(X, y, resamples=3)


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.tags, self.links = "", set(), []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_the_page_shows_names_as_typed_and_asks_for_nothing(result):
    markup = report.as_page(report.build(result), title=NAMES[0])
    page = Page(markup)
    assert all(name in page.text for name in NAMES)
    assert not page.tags & {"script", "img", "link", "image"}
    assert page.links and all(link.startswith("#") for link in page.links)
    assert not re.search(r"url\((?!#)|@import", markup)


def test_the_text_has_the_verdict_and_tables_but_no_markup(result):
    text = report.as_text(report.build(result))
    assert result.verdict in " ".join(text.split())
    assert re.search(r"^--> & \$x\$ +3 gaps filled with the training rows' median$", text, re.M)
    assert text.count("gaps filled") == 1 and "Filled" not in text
    assert len(text) < 4000


def test_parts_come_in_the_order_asked(result):
    whole = [section.heading for section in report.build(result)]
    assert [s.heading for s in report.build(result, "curves", "table")] == [whole[2], whole[0]]


def test_routine_findings_share_a_sentence_after_the_urgent_and_all_are_listed():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.choice(["u", "v"], (90, 5)), columns=list("abcde"))
    X.iloc[0], X.iloc[1:5, 2] = "odd", ["p", "q", "r", "<s>"]
    X["age"] = rng.uniform(20, 60, 90)
    y = X["age"] + rng.normal(size=90)
    X.loc[:4, "age"] = -999
    sections = report.build(selection.compare(X, y, resamples=3), "table")
    *_, urgent, routine, listed = sections[0].blocks
    assert urgent.text.startswith("Read 5 cells of 'age' as a code for a gap")
    assert routine.text == "Gave no weight to 9 rare levels, in 'c', 'a', 'b' and 2 more columns."
    assert [row[0] for row in listed.rows] == ["age", *"abcde"]
    page, text = Page(report.as_page(sections)), report.as_text(sections)
    assert "details" in page.tags
    for named in ("-999 in row 5", "'<s>'"):
        assert named in page.text and named not in text


def test_the_pages_figures_are_numbered_and_captioned(result):
    markup = report.as_page(report.build(result, "curves", "scores"))
    captions = [Page(part).text for part in re.findall("<figcaption>.*?</figcaption>", markup)]
    assert [caption[:20] for caption in captions] == [
        "Figure 1. Validation",
        "Figure 2. The share ",
    ]
