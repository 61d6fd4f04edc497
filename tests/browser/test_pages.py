"""What must hold on every page. Each is loaded once, over HTTP and under a sub-path."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

# With preloading, axe makes requests of its own, for style sheets at addresses that it gets wrong.
AXE = {"preload": False, "resultTypes": ["violations"]}
# axe gives no verdict on the contrast of text that has a gradient behind it.
NO_SHADOWS = "@layer { .bd-article * { background-image: none !important } }"


def test_maths_is_rendered(seen):
    assert seen.page.evaluate("probes.mathsFaults()") == []


def test_no_markup_shows_as_text(seen):
    prose = seen.page.evaluate("probes.prose()")
    assert (
        re.findall(r".*(?:\$\$|```|:::|\{(?:eq|ref|cite)\}|\\[a-z]{3,}|\]\(\S+\)).*", prose) == []
    )


def test_there_is_one_search_button(seen):
    assert seen.page.locator(".search-button__button:visible").count() == 1


def test_the_page_fits_a_phone(seen):
    seen.resize(375)
    probes = ["sidewaysScroll", "resultFaults", "scrollingFaults", "strandedPunctuation"]
    found = seen.page.evaluate("names => probes.withAllShown(names)", probes)
    assert {probe: faults for probe, faults in found.items() if faults} == {}


@pytest.mark.parametrize(("theme", "width"), [("light", 375), ("dark", 1366)])
def test_axe_finds_nothing_serious(seen, theme, width):
    seen.resize(width)
    seen.use_theme(theme)
    plain = seen.page.add_style_tag(content=NO_SHADOWS)
    serious = [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in Axe().run(seen.page, options=AXE).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    plain.evaluate("style => style.remove()")
    assert serious == []


def test_no_script_error_and_no_outside_request(seen):
    """Last, so that it also covers what the tests above and those of test_figures.py did."""
    assert (seen.errors, seen.outside, seen.failed) == ([], [], [])
