"""Every deck, at 1280 × 720, opened from the unpacked ZIP file with no server."""

import io
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.site import CHAPTERS, SITE, visiting
from tests.browser.test_links import follow, ids, read

NAMES = [Path(page).name for page in CHAPTERS]
EXAMPLE = "06-l2-eigen-shrinkage.html"
PROJECTOR = {"width": 1280, "height": 720}
PRESENT = "section.present"
# Shows a slide with all its steps.
GO_TO = """async (index) => {
    Reveal.slide(index, 0, Infinity);
    document.body.getBoundingClientRect();
    await document.fonts.ready;
}"""


@pytest.fixture(scope="session")
def open_deck(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    shutil.unpack_archive(SITE / "teaching" / "slides.zip", folder)
    unpacked = f"{(folder / 'slides').as_uri()}/"

    def opened(name, base=unpacked):
        return visiting(browser, base, name, "slide_probes.js", viewport=PROJECTOR)

    return opened


@pytest.fixture(scope="module", params=NAMES)
def deck(request, open_deck):
    with open_deck(request.param) as seen:
        yield seen


def visit_slides(page, selector="*"):
    """Show in turn each slide that holds a match, and give its number."""
    holding = "(all, selector) => all.map(slide => Boolean(slide.querySelector(selector)))"
    for index, holds in enumerate(page.locator("section").evaluate_all(holding, selector)):
        if holds:
            page.evaluate(GO_TO, index)
            yield index + 1


def test_nothing_overflows_on_any_slide(deck):
    faults = {number: deck.page.evaluate("slideFaults()") for number in visit_slides(deck.page)}
    assert 12 <= len(faults) <= 20
    assert {number: found for number, found in faults.items() if found} == {}


def test_every_control_changes_its_figure(deck):
    moved = 0
    for _ in visit_slides(deck.page, "figure.live"):
        slide = deck.page.locator(PRESENT)
        for row in slide.locator(".slider, .choice").all():
            pictures = set()
            for key, button in [("Home", 0), ("End", -1)]:
                if row.get_by_role("slider").count():
                    row.get_by_role("slider").press(key)
                else:
                    row.get_by_role("radio").nth(button).check()
                pictures.add(slide.locator(".panels").inner_html())
                assert deck.page.evaluate("slideFaults()") == []
            assert len(pictures) == 2
            moved += 1
    assert moved


def assert_one_slide_a_page(page, **paper):
    count = page.locator("section").count()
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=not paper, **paper))).pages
    assert len(pages) == count
    for number, printed in enumerate(pages[1:], start=2):
        assert paper or (printed.mediabox.width, printed.mediabox.height) == (960, 540)
        assert f"{number}/{count}" in "".join(printed.extract_text().split())


def test_it_prints_one_slide_a_page(deck):
    assert_one_slide_a_page(deck.page)


def test_no_script_error_and_no_request_beyond_its_folder(deck):
    assert (deck.errors, deck.outside, deck.failed) == ([], [], [])


@pytest.mark.parametrize("name", NAMES)
def test_each_slide_links_to_a_section_of_its_chapter(name):
    links = read(SITE / "teaching" / "slides" / name).select("section[data-part] footer a")
    assert links
    for link in links:
        path, fragment = follow(f"book/{name}", link["href"].rpartition("/book/")[2])
        assert path.name == name and ids(path)[fragment].name == "section"


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".words { padding-top: 600px }", "overflows"),
        (".words p { white-space: nowrap; letter-spacing: 1em }", "too wide"),
        (".sheet h2 { font-size: 600px }", "overflows"),
        (".words p { font-size: 12px }", "too small"),
        (".words { height: 330px }", "squeezed"),
    ],
)
def test_the_probe_sees_a_spoiled_slide(open_deck, style, fault):
    with open_deck(EXAMPLE) as seen:
        next(visit_slides(seen.page, "figure.live"))
        seen.page.add_style_tag(content=style)
        assert fault in " ".join(seen.page.evaluate("slideFaults()"))


def test_it_also_does_on_a4_and_from_reveals_own_print_view(open_deck):
    with open_deck(EXAMPLE) as seen:
        assert_one_slide_a_page(seen.page, format="A4")
    with open_deck(f"{EXAMPLE}?print-pdf") as seen:
        seen.page.wait_for_selector(".pdf-page")
        assert_one_slide_a_page(seen.page)


def test_after_a_slider_is_dragged_the_keys_still_turn_the_slides(open_deck, address):
    with open_deck(EXAMPLE, f"{address}teaching/slides/") as seen:
        page = seen.page
        number = next(visit_slides(page, "figure.live"))
        slider = page.locator(PRESENT).get_by_role("slider").first
        slider.click(position={"x": 3, "y": 10})
        expect(slider).to_have_value("0")
        expect(slider).not_to_be_focused()
        page.keyboard.press("PageDown")
        page.wait_for_url(f"**/{EXAMPLE}#/{number + 1}")
        assert (seen.errors, seen.outside, seen.failed) == ([], [], [])


def test_a_derivation_appears_step_by_step(open_deck):
    with open_deck(EXAMPLE) as seen:
        next(visit_slides(seen.page, "[data-part=derivation] .fragment"))
        seen.page.evaluate("Reveal.navigateFragment(-1)")
        steps = seen.page.locator(f"{PRESENT} .words > div")
        for shown in range(1, steps.count() + 1):
            expect(steps.filter(visible=True)).to_have_count(shown)
            seen.page.keyboard.press("ArrowRight")


def test_a_question_keeps_its_answer_back_and_leads_to_its_figure(open_deck):
    with open_deck(EXAMPLE) as seen:
        next(visit_slides(seen.page, ".poll"))
        seen.page.evaluate("Reveal.navigateFragment(-1)")
        slide = seen.page.locator(PRESENT)
        reason = slide.locator(".explanation:visible")
        expect(reason).to_have_count(0)
        slide.locator(".options .wrong input").last.click()
        expect(reason).to_have_text(slide.locator(".reasons .wrong").last.text_content())
        expect(slide.locator("input:focus")).to_have_count(0)
        seen.page.keyboard.press("ArrowRight")
        expect(reason).to_contain_text("✓ Right.")
        slide.locator(".poll").get_by_role("link", name="Figure 6.1").click()
        expect(slide.get_by_role("slider").first).to_be_visible()


def test_axe_finds_nothing_serious(open_deck):
    with open_deck(EXAMPLE) as seen:
        seen.page.add_style_tag(content="* { transition: none !important }")
        for _ in visit_slides(seen.page, "figure.live, .poll, .result, .myth, table"):
            found = Axe().run(seen.page, options={"preload": False}).response["violations"]
            assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
