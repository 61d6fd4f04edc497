"""A reader's hands on a chapter's code box and questions."""

from playwright.sync_api import expect

from tests.browser.site import ROOT
from tests.course import questions_in

CHAPTER = "book/08-l1-soft-thresholding.html"
QUESTIONS = questions_in((ROOT / CHAPTER).with_suffix(".ipynb"))
RIGHT = "def my_soft_threshold(v, t):\n    return v - np.clip(v, -t, t)\n"
CODE_KEY = "regularization-checked:exercise:soft_threshold"
QUESTION_KEY = f"regularization-checked:question:{QUESTIONS[0].name}"


def code_box(page):
    return page.locator(".code-box").first


def press_check(page, code):
    code_box(page).get_by_role("textbox").fill(code)
    code_box(page).get_by_role("button", name="Check").click()


def verdict_on(page, code):
    press_check(page, code)
    stop = code_box(page).get_by_role("button", name="Stop")
    expect(stop).to_be_hidden(timeout=120_000)
    return code_box(page).locator(".verdict").inner_text()


def answer(page, number, choice):
    form = page.locator("form.question").nth(number)
    form.get_by_role("radio").nth(choice).check()
    form.get_by_role("button", name="Check").click()
    return form


def reload(page):
    page.reload()
    page.wait_for_selector("html[data-ready]", state="attached")
