"""What must hold on every Chinese page, in a browser. Each is loaded once."""

from pathlib import Path

import pytest

from tests.browser.site import PAGES, SITE
from tests.browser.weight import downloads, page_and_fonts

HEAVIEST = 500_000


@pytest.fixture(scope="module", params=PAGES)
def chinese(request, visit):
    with visit(f"zh/{request.param}") as seen:
        seen.page.evaluate(Path(__file__).with_name("chinese_probes.js").read_text("utf-8"))
        # So that the fonts of the folded parts have arrived, and count towards the weight.
        seen.page.evaluate("probes.withAllShown([]).then(() => document.fonts.ready)")
        yield seen


def test_the_page_declares_its_language(chinese):
    assert chinese.page.evaluate("document.documentElement.lang") == "zh-CN"


@pytest.mark.parametrize("width", [1366, 375])
def test_the_page_is_set_well(chinese, width):
    chinese.resize(width)
    probes = ["sidewaysScroll", "strandedMarks"]
    if width == 375:
        probes += ["resultFaults", "squeezed", "misstyled", "blankSymbols", "brokenFonts"]
    found = chinese.page.evaluate("names => probes.withAllShown(names)", probes)
    assert {probe: faults for probe, faults in found.items() if faults} == {}


def test_the_page_and_its_fonts_are_light(chinese):
    """After the test above, so that the fonts of the folded parts count too."""
    weights = page_and_fonts(downloads(chinese, SITE))
    assert any(name.endswith(".woff2") for name in weights)
    assert sum(weights.values()) <= HEAVIEST, weights


def test_no_script_error_and_no_outside_request(chinese):
    assert (chinese.errors, chinese.outside, chinese.failed) == ([], [], [])
