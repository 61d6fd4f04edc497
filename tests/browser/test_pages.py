"""What must hold on every page. Each is loaded once, over HTTP and under a sub-path."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.site import PAGES

# With preloading, axe makes requests of its own, for style sheets at addresses that it gets wrong.
AXE = {"preload": False, "resultTypes": ["violations"]}
# axe gives no verdict on the contrast of text that has a gradient behind it.
NO_SHADOWS = "@layer { .bd-article * { background-image: none !important } }"


@pytest.fixture(scope="module", params=PAGES)
def loaded(request, visit):
    with visit(request.param) as seen:
        yield seen


@pytest.fixture
def seen(loaded):
    loaded.page.evaluate("probes.unfold()")
    loaded.resize(1366)
    loaded.use_theme("light")
    return loaded


def test_maths_is_rendered(seen):
    assert seen.page.evaluate("probes.mathsFaults()") == []


def test_no_markup_shows_as_text(seen):
    prose = seen.page.evaluate("probes.prose()")
    assert (
        re.findall(r".*(?:\$\$|```|:::|\{(?:eq|ref|cite)\}|\\[a-z]{3,}|\]\(\S+\)).*", prose) == []
    )


def test_there_is_one_search_button(seen):
    assert seen.page.locator(".search-button__button:visible").count() == 1


@pytest.mark.parametrize(
    "probe", ["sidewaysScroll", "resultFaults", "scrollingFaults", "strandedPunctuation"]
)
def test_the_page_fits_a_phone(seen, probe):
    seen.resize(375)
    assert not seen.page.evaluate("probe => probes.withAllShown(probe)", probe)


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


def test_every_slider_changes_its_figure_by_keyboard(seen):
    for figure in seen.page.locator("figure.live").all():
        panels = figure.locator(".panels")
        for slider in figure.locator(".slider").all():
            control, shown = slider.locator("input"), slider.locator("output")
            start = control.input_value()
            control.press("Home")
            picture, value = panels.inner_html(), shown.inner_text()
            control.press("ArrowRight")
            assert shown.inner_text() != value
            next_picture = panels.inner_html()
            control.press("End")
            assert {next_picture, panels.inner_html()} != {picture}, slider.inner_text()
            control.press("Home")
            assert panels.inner_html() == picture
            control.fill(start)


def test_no_figure_text_is_clipped(seen):
    for figure in seen.page.locator("figure.book-figure").all():
        positions = figure.evaluate("figure => probes.startAndCorners(figure)")
        for position in reversed(positions):
            figure.evaluate("(figure, at) => probes.moveSliders(figure, at)", position)
            faults = figure.evaluate("figure => probes.textFaults(figure)")
            assert faults["clipped"] == [], f"with the sliders at {position}"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_figures_follow_the_theme(seen, theme):
    seen.use_theme(theme)
    for ink, paper in seen.page.evaluate("probes.figureBrightness()"):
        assert (ink - paper if theme == "dark" else paper - ink) > 0.5


def test_no_script_error_and_no_outside_request(seen):
    """Last, so that it also covers what the tests above did."""
    assert (seen.errors, seen.outside, seen.failed) == ([], [], [])
