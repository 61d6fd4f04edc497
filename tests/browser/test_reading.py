"""Other ways to read: from disk, with scripts off and on a phone."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.site import CONTENT, NOTEBOOKS, SITE

CHAPTER = "book/02-weight-decay.html"


@pytest.mark.parametrize("path", NOTEBOOKS)
def test_figures_are_still_pictures_with_scripts_off(visit, path):
    with visit(path, scripts=False) as seen:
        for fold in seen.page.locator("details.fold > summary").all():
            fold.press("Enter")
        for figure in seen.page.locator("figure.book-figure").all():
            assert figure.locator(".panels > svg").first.is_visible()
            assert figure.locator(".panels path").count() > 0
            assert not figure.locator(".controls").is_visible()


@pytest.mark.parametrize("path", CONTENT)
def test_a_page_is_under_500_kb_gzipped(address, path):
    assert len(gzip.compress((SITE / path).read_bytes())) < 500_000


@pytest.mark.parametrize("from_disk", [False, True])
def test_the_front_page_leads_to_the_introduction(visit, from_disk):
    with visit("index.html", from_disk=from_disk) as seen:
        assert seen.page.url == f"{seen.base}book/intro.html"


def test_a_chapter_works_from_disk(visit):
    with visit(CHAPTER, from_disk=True) as seen:
        assert seen.page.locator("mjx-container").count() > 0
        assert seen.page.evaluate("probes.mathsFaults()") == []
        figure = seen.page.locator("figure.live").first
        slider = figure.locator("input").first
        slider.press("Home")
        before = figure.locator(".panels").inner_html()
        slider.press("End")
        assert figure.locator(".panels").inner_html() != before
        assert (seen.errors, seen.outside, seen.failed) == ([], [], [])


def test_the_menu_opens_on_a_phone(visit):
    with visit("book/reference/notation.html") as seen:
        seen.resize(375)
        link = seen.page.locator(".bd-sidenav a[href$='02-weight-decay.html']")
        expect(link).not_to_be_in_viewport()
        seen.page.locator("button.primary-toggle:visible").click()
        link.click(timeout=20_000)
        seen.page.wait_for_url(f"**/{CHAPTER}")
