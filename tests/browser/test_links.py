"""Every link of the built site, read from its files."""

import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from book._sphinx.public import members, public_modules
from tests.browser.site import PAGES, SITE

GLOSSARY, LIB = "book/reference/glossary.html", "book/reference/lib.html"


@cache
def read(path):
    # A drawing has thousands of elements, and no link leads into one.
    markup = re.sub(r"<svg\b.*?</svg>", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    return BeautifulSoup(markup, "html.parser")


@cache
def ids(path):
    return {element["id"]: element for element in read(path).find_all(id=True)}


def follow(page, address):
    """The file that an address on `page` leads to, and the fragment."""
    parts = urlsplit(address)
    path = (SITE / page).parent / unquote(parts.path) if parts.path else SITE / page
    return path.resolve(), unquote(parts.fragment)


def target(page, link):
    path, fragment = follow(page, link["href"])
    return ids(path).get(fragment)


def is_below_the_top(element):
    """A section other than the page's own, or an exercise, and not in a fold."""
    is_place = element.name == "section" or "exercise" in element.get("class", [])
    return is_place and element.find_parent("section") and not element.find_parent("details")


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_fragment_exists(page):
    broken = []
    for element in read(SITE / page).select("[href], [src]"):
        address = element.get("href") or element.get("src") or ""
        if not urlsplit(address).scheme:
            path, fragment = follow(page, address)
            if path.name == "playground.html" and fragment.startswith("v="):
                fragment = ""  # A state, which tests/scripts/playground/test_page.py opens.
            if not path.is_file() or (fragment and fragment not in ids(path)):
                broken.append(address)
    assert broken == []


@pytest.mark.parametrize("page", PAGES)
def test_no_id_is_used_twice(page):
    counts = Counter(element["id"] for element in read(SITE / page).find_all(id=True))
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("page", PAGES)
def test_no_link_leads_into_a_fold_from_outside(page):
    def fold(element):
        return element and element.find_parent("details")

    links = read(SITE / page).select("article a.reference.internal[href*='#']")
    hidden = [
        link for link in links if (inside := fold(target(page, link))) and inside is not fold(link)
    ]
    assert hidden == []


@pytest.mark.parametrize(
    ("page", "selector", "at_least"),
    [
        (GLOSSARY, "article dd a", 120),
        ("genindex.html", ".genindextable a", 350),
        ("book/reference/myths.html", "article p a", 20),
    ],
)
def test_no_link_leads_to_the_top_of_a_chapter(page, selector, at_least):
    links = read(SITE / page).select(selector)
    assert len(links) >= at_least
    places = {link["href"]: target(page, link) for link in links}
    assert [href for href, place in places.items() if not (place and is_below_the_top(place))] == []


def test_the_glossarys_sections_name_their_terms():
    silent = []
    for head in read(SITE / GLOSSARY).select("article dt"):
        section = target(GLOSSARY, head.find_next("dd").select("a")[-1])
        own = [part.text for part in section.find_all(recursive=False) if part.name != "section"]
        starts = [word[:5] for word in re.findall(r"\w+", head.text.split(" ·")[0].split(" (")[0])]
        if not all(start.lower() in " ".join(own).lower() for start in starts):
            silent.append(head.text)
    assert silent == []


def test_the_lib_reference_shows_no_address_in_memory():
    assert " at 0x" not in read(SITE / LIB).text


def test_the_lib_reference_links_each_public_name_to_its_own_entry():
    for module in public_modules():
        section = ids(SITE / LIB)[module.__name__.replace(".", "-")]
        links = section.select(".api-contents a")
        assert [link.text for link in links] == [name for name, _ in members(module)]
        for link in links:
            entry = target(LIB, link)
            assert entry.strong.text == link.text
            assert entry.find_parent("section") is section


def test_every_entry_of_the_lib_reference_says_something():
    """Neither a constant's bare value nor the signature that Python gives a dataclass will do."""
    blank = []
    for entry in read(SITE / LIB).select("dl.api > dt"):
        paragraphs = entry.find_next("dd").find_all("p", recursive=False)
        text = " ".join(
            piece for p in paragraphs for piece in p.find_all(string=True, recursive=False)
        )
        if len(text.split()) < 2 or text.startswith(entry.strong.text + "("):
            blank.append(entry["id"])
    assert blank == []
