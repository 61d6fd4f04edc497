"""Figures, questions and solutions in a real JupyterLab: before a run, after it, and later on."""

import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import launch, short_chapter

SLOW = {"timeout": 60_000}
RERUN = re.compile("again to (use the controls|answer)")


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    book = tmp_path_factory.mktemp("short")
    short_chapter.write(book)
    with launch.jupyterlab(book, tmp_path_factory.mktemp("lab")) as address_of:
        yield address_of(short_chapter.NAME)


@pytest.fixture(scope="class")
def page(browser, address):
    """The chapter after Run All Cells."""
    with launch.run_all_cells(browser, address) as notebook:
        expect(live_figure(notebook.page)).to_be_visible(**SLOW)
        yield notebook.page


def command(page, name):
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)


def text_shown(page):
    return "\n".join(page.locator(".jp-OutputArea:visible").all_inner_texts())


def live_figure(page):
    return page.locator(".book-widget:has(#figure-1-2)")


def downloaded(page, link):
    with page.expect_download() as saving:
        link.click()
    return saving.value.suggested_filename, saving.value.path().read_bytes()


class TestBeforeARun:
    def test_a_figure_is_its_description_its_caption_and_a_request(self, browser, address):
        with launch.open_notebook(browser, address) as page:
            expect(page.get_by_text("Figure 1.2.")).to_be_visible(**SLOW)
            text = text_shown(page)
        assert "Figure (run the cell to draw it): A bent line." in text
        assert "Figure 1.1. A still" in text
        assert re.findall(r"panel:|centre|\$", text) == []


class TestAfterRunAll:
    def test_each_figure_shows_once_with_its_caption_typeset(self, page):
        expect(page.locator("figure:visible")).to_have_count(2)
        for number in (1, 2):
            caption = page.locator(f"figure#figure-1-{number} > figcaption")
            expect(caption).to_contain_text(f"Figure 1.{number}.")
            expect(caption.locator("mjx-container")).to_be_visible(**SLOW)
        assert not re.search("run the cell|again to", text_shown(page), re.IGNORECASE)

    def test_a_solutions_output_stays_folded_until_it_is_opened(self, page):
        answer = page.locator(".jp-OutputArea").get_by_text("The answer is 42")
        solved = page.locator("#figure-1-3")
        expect(solved).to_be_attached(**SLOW)
        assert not answer.is_visible() and not solved.is_visible()
        # The solution cell that prints nothing has no fold, or this would match two.
        fold = page.locator("summary:visible", has_text="the solution's output")
        fold.click()
        assert answer.is_visible() and solved.is_visible()
        fold.click()

    def test_a_named_choice_is_a_button_and_the_figure_is_saved_as_it_stands(self, page):
        figure = live_figure(page)
        files = []
        for shape in ("bent", "flat"):
            figure.get_by_role("button", name=shape).click()
            expect(figure.get_by_role("link")).to_have_count(0, **SLOW)
            figure.get_by_role("button", name="Save…").click()
            files.append(downloaded(page, figure.get_by_role("link", name="Save PNG")))
        assert files[0][0] == files[1][0] == "figure-1-2.png"
        assert files[0][1] != files[1][1]

    def test_a_question_is_answered_with_radio_buttons_and_explained(self, page):
        assert "Few." not in text_shown(page)
        for letter, replies in [("A", ["Not quite. Few."]), ("B", ["Right. So it is.", "Many."])]:
            page.get_by_role("radio", name=letter, exact=True).check()
            page.get_by_role("button", name="Check", exact=True).click()
            for reply in replies:
                expect(page.locator(".widget-output").get_by_text(reply)).to_be_visible(**SLOW)

    def test_a_still_figure_is_saved(self, page):
        figure = page.locator(".book-lab-figure:has(#figure-1-1)")
        name, svg = downloaded(page, figure.get_by_role("link", name="Save SVG"))
        assert name == "figure-1-1.svg"
        assert ElementTree.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"
        _, png = downloaded(page, figure.get_by_role("link", name="Save PNG"))
        assert Image.open(io.BytesIO(png)).width > 1000

    @pytest.mark.parametrize("anchor", ["#figure-1-1", "#figure-1-2"])
    def test_a_figure_fills_the_screen(self, page, anchor):
        figure = page.locator(f".book-lab-figure:has({anchor})")
        picture = figure.locator("img, .panels")
        before = picture.bounding_box()["width"]
        figure.get_by_role("button", name="Enlarge").click()
        figure.get_by_role("button", name="Close").wait_for()
        assert 700 < before < 0.9 * launch.DESKTOP["width"] < picture.bounding_box()["width"]
        figure.get_by_role("button", name="Close").click()
        page.wait_for_function("!document.fullscreenElement")

    def test_play_runs_the_slider_from_its_start_to_its_end(self, page):
        figure = live_figure(page)
        figure.locator(".widget-readout").evaluate(
            """readout => {
                window.values = [];
                const note = () => values.push(readout.textContent);
                new MutationObserver(note).observe(readout, { childList: true });
            }"""
        )
        figure.get_by_role("button", name="Play").click()
        page.wait_for_function("values.at(-1) === '4'")
        expect(figure.get_by_role("button", name="Play")).to_be_visible(**SLOW)
        assert page.evaluate("values[0]") == "0"


class TestLater:
    def assert_pictures_stay(self, page):
        expect(page.get_by_text(RERUN).filter(visible=True)).to_have_count(2, **SLOW)
        expect(page.get_by_alt_text("It bends.")).to_be_visible()
        expect(page.get_by_alt_text("A bent line.")).to_be_visible()
        assert page.locator(".book-widget:visible").count() == 0
        assert "model not found" not in text_shown(page)

    def test_after_a_restart_and_on_reopening_the_pictures_stay(self, browser, address):
        with launch.run_all_cells(browser, address) as notebook:
            page = notebook.page
            expect(live_figure(page)).to_be_visible(**SLOW)
            command(page, "docmanager:save")
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
            self.assert_pictures_stay(page)

            page.reload()
            page.get_by_text("model not found").first.wait_for(state="attached")
            self.assert_pictures_stay(page)
            assert "The answer is 42" not in text_shown(page)

            command(page, "notebook:run-all-cells")
            expect(live_figure(page)).to_be_visible(**SLOW)
            expect(page.get_by_text(RERUN).filter(visible=True)).to_have_count(0, **SLOW)
