"""The way between the two editions, and what the Chinese one says of its English parts."""

import html
import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.answering import CHAPTER
from tests.browser.playground import PAGE, Playground
from tests.browser.site import CHAPTERS, CONTENT, PAGES, SITE, visiting

SWITCH = re.compile(
    r'<a class="edition-switch" href="([^"/:][^":]*)" lang="(\S+)" hreflang="\2"[^>]*>(\w+)</a>'
)
# Scrolls the middle of an element to just below the header, or says how far it is from there.
READ = """part => {
    const { top, height } = part.getBoundingClientRect();
    scrollBy({ top: top + height / 2 - 80, behavior: "instant" });
}"""
DISTANCE = (
    "part => { const box = part.getBoundingClientRect(); return box.y + box.height / 2 - 80 }"
)


@cache
def markup(path):
    return path.read_text(encoding="utf-8")


def leads_to(page, address):
    return (page.parent / unquote(urlsplit(html.unescape(address)).path or page.name)).resolve()


def switch(seen):
    """With the mouse alone, since Playwright's own click would scroll first."""
    page = seen.page
    before, box = page.get_attribute("html", "lang"), page.locator(".edition-switch").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(f"html[data-ready]:not([lang={before}])", state="attached")


def test_every_page_leads_to_its_twin():
    for page in PAGES:
        english, chinese = SITE / page, SITE / "zh" / page
        for here, twin in [
            (english, (chinese, "zh-CN", "中文")),
            (chinese, (english, "en", "English")),
        ]:
            [(address, *named)] = SWITCH.findall(markup(here))
            assert (leads_to(here, address), *named) == twin
            assert f'lang="{twin[1]}"' in re.search("<html[^>]*>", markup(twin[0]))[0]


def test_every_link_of_the_chinese_pages_exists():
    broken = []
    for page in (SITE / "zh" / name for name in PAGES):
        for address in {
            *re.findall(r'<(?:a|link|script) [^>]*?(?:href|src)="([^"]*)', markup(page))
        }:
            parts, path = urlsplit(address), leads_to(page, address)
            anchor = "" if parts.fragment.startswith("v=") else unquote(parts.fragment)
            if not parts.scheme and not (path.is_file() and (not anchor or anchor in ids(path))):
                broken.append((page.name, address))
    assert broken == []


@cache
def ids(path):
    return {*re.findall(r' id="([^"]*)"', markup(path))}


@pytest.mark.parametrize("page", [CHAPTERS[0], "book/teachers.html"])
def test_the_chinese_pages_link_to_the_english_kit_and_say_so(page):
    def kit_files(path):
        addresses = re.findall(r'href="([./]*teaching/[^"]*)"', markup(path))
        return [leads_to(path, address) for address in addresses]

    assert kit_files(SITE / "zh" / page) == kit_files(SITE / page) != []
    links = re.findall(r'<a href="[./]*teaching/.*?</a>', markup(SITE / "zh" / page), re.DOTALL)
    assert links and [link for link in links if not re.search("英文|in English", link)] == []


def test_notices_stand_under_four_chinese_titles():
    def with_notice(edition):
        notice = re.compile(r'</h1>\s*<div class="edition-notice"')
        return {page.split("/")[-1] for page in CONTENT if notice.search(markup(edition / page))}

    assert with_notice(SITE) == set()
    assert with_notice(SITE / "zh") == {
        "intro.html",
        "teachers.html",
        "lib.html",
        "bibliography.html",
    }


@pytest.mark.parametrize("name", ["lib", "bibliography"])
def test_the_parts_that_stay_in_english_are_marked(name):
    page, *parts = re.findall("<section[^>]*>", markup(SITE / f"zh/book/reference/{name}.html"))
    assert "lang=" not in page
    assert parts and [part for part in parts if 'lang="en"' not in part] == []


def test_both_editions_have_the_same_sections_and_blocks(browser, address):
    """The switch finds the reader's place by counting them."""
    outline = """async page => {
        const { blocksOf } = await import("#book/reading/place.js");
        const blocks = blocksOf((await parsed(page)).querySelector(".bd-article"));
        return blocks.map(block => `${block.closest("section").id} ${block.tagName}`);
    }"""
    with visiting(browser, address, "genindex.html", "furniture.js") as seen:
        for page in CONTENT:
            english = seen.page.evaluate(outline, page)
            assert len(english) > 10
            assert seen.page.evaluate(outline, f"zh/{page}") == english, page


def test_the_switch_keeps_the_place_on_a_phone_from_disk(visit):
    with visit(f"{CHAPTER}#summary", from_disk=True) as seen:
        page = seen.page
        seen.resize(375)
        expect(page.locator(".edition-switch")).to_be_in_viewport(ratio=1)

        paragraph = page.locator("#the-optimality-conditions > p").last
        paragraph.evaluate(READ)
        switch(seen)
        assert page.url == f"{seen.base}zh/{CHAPTER}#the-optimality-conditions"
        assert abs(paragraph.evaluate(DISTANCE)) < 3
        expect(page.locator(".edition-switch")).to_be_in_viewport(ratio=1)

        figure = page.locator("figure.book-figure").last
        figure.evaluate(READ)
        page.locator(".primary-toggle").press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_selector("html[lang=en][data-ready]", state="attached")
        assert page.url == f"{seen.base}{CHAPTER}#{figure.get_attribute('id')}"
        assert abs(figure.evaluate(DISTANCE)) < 3

        solution = page.locator("details.solution").first
        solution.locator("summary").first.click()
        solution.locator("p").first.evaluate(READ)
        switch(seen)
        expect(solution.locator("p").first).to_be_visible()
        assert abs(solution.locator("p").first.evaluate(DISTANCE)) < 3
        assert seen.errors == []


def test_the_switch_keeps_the_playgrounds_state(visit):
    with visit(PAGE) as seen:
        play = Playground(seen.page)
        play.choose("Lasso")
        play.press("Add point")
        errors = play.errors()
        switch(seen)
        assert play.errors() == errors
        assert re.search(rf"/zh/{PAGE}#v=1&method=lasso&points=.*&end$", seen.page.url)


def test_the_switch_keeps_a_query(visit):
    with visit("zh/search.html?q=ridge") as seen:
        field = seen.page.locator(".book-search input")
        field.fill("早停 & L2")
        seen.page.locator(".edition-switch").press("Enter")
        seen.page.wait_for_selector("html[lang=en][data-ready]", state="attached")
        expect(field).to_have_value("早停 & L2")


def test_a_place_that_is_not_there_is_passed_over(visit):
    with visit("book/teachers.html?place=the-files~999~x#give-a-lecture") as seen:
        expect(seen.page.locator("#give-a-lecture > h2")).to_be_in_viewport()
        assert seen.errors == []


def test_the_switch_works_with_scripts_off_and_is_not_printed(visit):
    with visit("book/teachers.html", from_disk=True, scripts=False) as seen:
        for name, folder in [("中文", "zh/"), ("English", "")]:
            seen.page.get_by_role("link", name=name, exact=True).click()
            expect(seen.page).to_have_url(f"{seen.base}{folder}book/teachers.html")
        seen.page.emulate_media(media="print")
        expect(seen.page.locator(".edition-switch")).to_be_hidden()
