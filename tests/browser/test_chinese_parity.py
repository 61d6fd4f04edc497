"""The Chinese edition is the English one page for page, read from the built files."""

import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from book._translation import sources
from book._translation.catalogue import Catalogue
from book._translation.faults import Fault, report, untranslated
from book._translation.messages import WAITING_LABEL
from tests.browser.site import CONTENT, PAGES, ROOT, SITE

SOURCES = sources.pages(ROOT)
IN_ENGLISH = "[lang=en], code, textarea, script, .starter, .cell_input, .highlight:has(span[class])"
# Thousands of elements, which hold no link and no prose.
DRAWN = re.compile(r"<svg\b.*?</svg>|(?<=<mjx-container)\b.*?(?=></mjx-container>)", re.DOTALL)


@cache
def read(path):
    return BeautifulSoup(DRAWN.sub("", path.read_text(encoding="utf-8")), "html.parser")


@cache
def ids(path):
    return {*re.findall(r'\sid="([^"]+)"', path.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("name", SOURCES)
def test_a_catalogue_holds_just_what_its_page_shows(name):
    catalogue, messages = Catalogue(ROOT, name), sources.page_messages(ROOT, SOURCES[name])
    left_over = catalogue.entries.keys() - messages
    faults = [Fault(name, message, "the English no longer has it") for message in left_over]
    if told := report([*untranslated(catalogue, messages), *faults]):
        pytest.fail(told, pytrace=False)


def shared_parts(path):
    article = read(path).article
    return {
        "anchors": [part["id"] for part in article.select("section[id], figure[id], .math[id]")],
        "code": [block.text for block in article.select(".cell_input pre, textarea")],
        "elements": Counter(
            part.name for part in article.select("li, tr, td, form, input, details, mjx-container")
        ),
        "right answers": ["right" in option["class"] for option in article.select(".option")],
    }


@pytest.mark.parametrize("page", CONTENT)
def test_the_editions_have_the_same_parts(page):
    assert shared_parts(SITE / "zh" / page) == shared_parts(SITE / page)


@pytest.mark.parametrize("page", PAGES)
def test_every_link_lands(page):
    source, broken = SITE / "zh" / page, []
    for element in read(source).select("[href], [src]"):
        parts = urlsplit(element.get("href") or element.get("src") or "")
        if not parts.scheme:
            path = (source.parent / unquote(parts.path)).resolve() if parts.path else source
            anchor = "" if parts.fragment.startswith("v=") else unquote(parts.fragment)
            if not path.is_file() or (anchor and anchor not in ids(path)):
                broken.append(parts.geturl())
    assert broken == []


@pytest.mark.parametrize("page", CONTENT)
def test_no_english_sentence_has_slipped_past_the_catalogue(page):
    """A kind of passage that is never extracted would be missed by every test of the catalogues."""
    catalogue = Catalogue(ROOT, page.removeprefix("book/").removesuffix(".html"))
    kept = " ".join(entry.msgstr for entry in catalogue.entries.values())
    slipped = [
        phrase
        for text in read(SITE / "zh" / page).article.find_all(string=True)
        if WAITING_LABEL not in text
        for phrase in re.findall(r"[A-Za-z]{2,}(?: [a-z]{2,})+", text)
        if phrase not in kept and not text.parent.css.closest(IN_ENGLISH)
    ]
    assert slipped == []
