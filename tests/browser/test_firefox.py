"""A short visit to each part of the site in Firefox, which Playwright cannot drive as installed."""

import os
import shutil
from pathlib import Path

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.answering import CHAPTER, QUESTIONS
from tests.browser.playground import PAGE
from tests.browser.site import SITE

NO_FIREFOX = "No Firefox was found. Install it (apt install firefox-esr), or set BOOK_FIREFOX."


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", [element])
        return element

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def wait_for(self, expression):
        return Wait(self.driver, timeout=120).until(
            lambda _: self.value(expression), message=expression
        )

    def open(self, address):
        self.driver.navigate(address)
        self.wait_for("'ready' in document.documentElement.dataset")

    def verdict_on(self, keys):
        area = self.find(".code-box textarea")
        area.clear()
        area.send_keys(keys)
        self.find(".code-box .run").click()
        self.wait_for("document.querySelector('.code-box .stop').hidden")
        return self.find(".code-box .verdict").text


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    setting = os.environ.get("BOOK_FIREFOX")
    found = next(filter(None, map(shutil.which, [setting or "firefox-esr", "firefox"])), None)
    if not found:
        (pytest.fail if setting or os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    folder = tmp_path_factory.mktemp("firefox")
    prefs = {"ui.prefersReducedMotion": 1}
    files = {"workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
    driver = Marionette(bin=found, headless=True, port=0, prefs=prefs, **files)
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=900)
        yield Firefox(driver)
    finally:
        driver.cleanup()
        driver.instance.close(clean=True)


def test_code_is_graded_stopped_and_kept(firefox, address):
    firefox.open(address + CHAPTER)
    # The editor indents after the colon.
    header = f"def my_soft_threshold(v, t):{Keys.ENTER}"
    assert "line 2" in firefox.verdict_on(f"{header}return v[99]")
    assert "stopped after" in firefox.verdict_on(f"{header}while True: pass")
    assert firefox.verdict_on(f"{header}return v - np.clip(v, -t, t)").startswith("✓")
    firefox.open(address + CHAPTER)
    assert "\n    return v - np.clip" in firefox.find(".code-box textarea").get_property("value")


@pytest.mark.parametrize("from_disk", [False, True])
def test_maths_a_figure_and_a_question_work(firefox, address, from_disk):
    firefox.open((f"{SITE.as_uri()}/" if from_disk else address) + CHAPTER)
    firefox.wait_for("[...document.fonts].some(f => /MJX/.test(f.family) && f.status == 'loaded')")
    assert firefox.find("div.math mjx-math").rect["width"] > 100

    before = firefox.find("figure.live .panels").get_property("innerHTML")
    firefox.find("figure.live input[type=range]").send_keys(Keys.HOME)
    assert firefox.find("figure.live .panels").get_property("innerHTML") != before
    firefox.find("figure.live .figure-tools button").click()
    assert firefox.find("dialog[open] .panels").rect["width"] > 900
    firefox.find("dialog[open] button").send_keys(Keys.ESCAPE)

    firefox.find(f"form.question input[value='{QUESTIONS[0].right}']").click()
    firefox.find("form.question button").click()
    assert firefox.find("form.question .right .explanation").text.startswith("✓ Right.")


def test_the_playground_follows_a_new_point(firefox, address):
    firefox.open(f"{address}{PAGE}#v=1&method=none&degree=1&points=-1,1;1,1&end")
    assert float(firefox.find("[data-shows=training]").text) == 0
    firefox.find("#playground-fit").click()
    firefox.wait_for("location.hash.split(';').length == 3")
    # The new point is at about (0, 0), so the line is at 2/3.
    assert float(firefox.find("[data-shows=training]").text) == pytest.approx(0.47, abs=0.15)


def test_search_leads_to_a_section(firefox, address):
    firefox.open(f"{address}search.html?q=subgradient")
    assert f"{CHAPTER}#" in firefox.wait_for("document.querySelector('.search-results a')?.href")


def test_a_chinese_chapter_fetches_no_font_that_only_scripts_need(firefox, address):
    firefox.open(f"{address}zh/{CHAPTER}")
    firefox.wait_for("document.fonts.status == 'loaded'")
    fetched = firefox.value("performance.getEntriesByType('resource').map(each => each.name)")
    assert any("/fonts/labels-" in name for name in fetched)
    assert [name for name in fetched if "/fonts/rest-" in name] == []


def test_a_deck_opens_from_disk_and_its_slider_works(firefox):
    firefox.open(f"{SITE.as_uri()}/teaching/slides/{Path(CHAPTER).name}#/3")
    panels = firefox.find(".present .panels")
    before = panels.get_property("innerHTML")
    firefox.find(".present input[type=range]").send_keys(Keys.HOME)
    assert panels.get_property("innerHTML") != before
    assert panels.rect["width"] > 700
