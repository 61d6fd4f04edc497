"""Figures on the site: what holds for all of them, and then one figure in use."""

import io
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageColor
from playwright.sync_api import expect

from lib import figures

PROBES = Path(__file__).with_name("figure_probes.js").read_text(encoding="utf-8")
CHAPTER = "book/07-inverse-problems.html"
PHONE = {"width": 375, "height": 667}
LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture
def all_figures(seen):
    seen.page.evaluate(PROBES)
    return seen.page.locator("figure.book-figure").all()


@pytest.fixture
def live_figures(seen):
    seen.page.evaluate(PROBES)
    return seen.page.locator("figure.live").all()


def test_every_figure_has_its_number_caption_anchor_and_tools(seen, all_figures):
    chapter = re.search(r"book/(\d*)", seen.page.url)
    for place, figure in enumerate(all_figures, start=1):
        number = f"{int(chapter[1] or 0)}.{place}"
        assert figure.get_attribute("id") == f"figure-{number.replace('.', '-')}"
        assert figure.locator("> figcaption").inner_text().startswith(f"Figure {number}. ")
        tools = figure.locator(".figure-tools button").all_inner_texts()
        assert tools == ["Enlarge", "Save SVG", "Save PNG"]
        assert figure.locator(".play").count() == min(1, figure.locator(".slider").count())


def test_every_slider_changes_its_figure_by_keyboard(live_figures):
    for figure in live_figures:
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


def test_every_button_gives_its_own_picture_by_keyboard(live_figures):
    for figure in live_figures:
        panels = figure.locator(".panels")
        for group in figure.locator(".choice").all():
            start, pictures = panels.inner_html(), []
            for _ in range(group.locator("input").count()):
                group.locator(":checked").press("ArrowRight")
                pictures.append(panels.inner_html())
            assert len(set(pictures)) == len(pictures), group.inner_text()
            assert pictures[-1] == start


def test_no_figure_text_is_clipped(all_figures):
    for figure in all_figures:
        positions = figure.evaluate("figure => figureProbes.startAndCorners(figure)")
        for position in reversed(positions):
            figure.evaluate("(figure, at) => figureProbes.moveControls(figure, at)", position)
            faults = figure.evaluate("figure => figureProbes.textFaults(figure)")
            assert faults["clipped"] == [], f"{figure.get_attribute('id')} at {position}"


def test_controls_cover_little_of_a_phones_screen(seen, live_figures):
    seen.page.set_viewport_size(PHONE)
    seen.settle()
    for figure in live_figures:
        covered = figure.evaluate("figure => figureProbes.heightCovered(figure)")
        assert covered < PHONE["height"] / 5, figure.get_attribute("id")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_figures_follow_the_theme(seen, all_figures, theme):
    seen.use_theme(theme)
    for ink, paper in seen.page.evaluate("figureProbes.figureBrightness()"):
        assert (ink - paper if theme == "dark" else paper - ink) > 0.5


@pytest.fixture
def chapter(visit):
    with visit(CHAPTER) as opened:
        yield opened
    assert (opened.errors, opened.outside, opened.failed) == ([], [], [])


@pytest.fixture
def figure(chapter):
    """A figure of two panels, with a slider and buttons."""
    return chapter.page.locator("figure:has(.slider):has(.choice)").first


def button(parent, name):
    return parent.get_by_role("button", name=name, exact=True)


def saved(figure, kind):
    with figure.page.expect_download() as saving:
        button(figure, f"Save {kind}").click()
    assert saving.value.suggested_filename == f"{figure.get_attribute('id')}.{kind.lower()}"
    return saving.value.path().read_bytes()


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def test_play_starts_at_the_start_and_resume_goes_on(figure):
    slider, panels, clock = (
        figure.get_by_role("slider"),
        figure.locator(".panels"),
        figure.page.clock,
    )
    clock.install(time=0)
    clock.pause_at(3600)
    slider.fill("3")
    before = panels.inner_html()
    button(figure, "Play").press("Enter")
    assert slider.input_value() == "0"
    assert panels.inner_html() != before

    clock.run_for(1300)
    button(figure, "Pause").press("Enter")
    paused = slider.input_value()
    clock.run_for(1300)
    button(figure, "Resume").press("Enter")
    assert slider.input_value() == paused != "0"

    clock.run_for(6000)
    assert slider.input_value() == slider.get_attribute("max")
    button(figure, "Play").press("Enter")
    slider.fill("3")
    clock.run_for(1300)
    assert (slider.input_value(), figure.locator(".play").inner_text()) == ("3", "Play")


def test_a_figures_pictures_are_not_parsed_until_it_is_used(chapter, figure):
    figure.locator("script").evaluate("script => (script.text = 'not JSON')")
    figure.get_by_role("slider").press("Home")
    assert "JSON" in chapter.errors.pop()


@pytest.mark.parametrize(("screen", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_an_enlarged_figure_is_larger_works_and_goes_back(chapter, figure, screen, theme):
    page, panel = chapter.page, figure.locator(".panels > svg").first
    page.set_viewport_size(screen)
    chapter.use_theme(theme)
    button(figure, "Enlarge").focus()
    chapter.settle()
    on_page = panel.bounding_box()

    page.keyboard.press("Enter")
    dialog = figure.get_by_role("dialog")
    expect(button(dialog, "Close")).to_be_focused()
    assert panel.bounding_box()["width"] > 1.4 * on_page["width"]
    expect(dialog.locator(".controls")).to_be_in_viewport(ratio=0.99)
    dialog.locator("figcaption").scroll_into_view_if_needed()
    expect(dialog.locator("figcaption")).to_be_in_viewport(ratio=0.99)
    found = Axe().run(page, context="dialog[open]", options={"preload": False})
    assert found.response["violations"] == []

    for control, key in (("[type=range]", "Home"), (":checked", "ArrowRight")):
        before = panel.inner_html()
        dialog.locator(control).press(key)
        assert panel.inner_html() != before

    page.keyboard.press("Escape")
    expect(figure.locator("dialog")).to_have_count(0)
    expect(button(figure, "Enlarge")).to_be_focused()
    assert panel.bounding_box() == pytest.approx(on_page, abs=1)
    button(figure, "Enlarge").click()
    button(dialog, "Close").click()
    expect(figure.locator("> figcaption")).to_be_visible()


def test_a_saved_figure_stands_alone_in_light_colours(chapter, figure):
    first = saved(figure, "PNG")
    chapter.page.set_viewport_size(PHONE)
    chapter.use_theme("dark")
    assert saved(figure, "PNG") == first

    figure.get_by_role("slider").press("End")
    svg, png = saved(figure, "SVG").decode(), pixels(saved(figure, "PNG"))
    assert not np.array_equal(png, pixels(first))
    assert (png[0] == 255).all() and (png[..., 3] == 255).all()
    for panel in np.array_split(png[..., :3], 2, axis=1):
        for colour in (figures.DATA, figures.FIT):
            assert (panel == ImageColor.getrgb(colour)).all(axis=-1).sum() > 100

    assert figure.locator("output").inner_text() in "".join(ElementTree.fromstring(svg).itertext())
    assert not re.search(r"var\(|currentcolor", svg, re.IGNORECASE)
    references = set(re.findall(r'(?:href="|url\()([^")]+)', svg))
    assert references
    assert references <= {f"#{name}" for name in re.findall(r' id="([^"]+)"', svg)}
