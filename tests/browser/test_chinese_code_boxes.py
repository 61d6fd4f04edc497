"""A code box of the Chinese edition, which shares the English edition's Python and answers."""

from playwright.sync_api import expect

from tests.browser.answering import CHAPTER, RIGHT, code_box
from tests.browser.site import SITE

HARD = "def my_soft_threshold(v, t):\n    return v * (abs(v) > t)\n"


def verdict_on(page, code):
    box = code_box(page)
    box.get_by_role("textbox").fill(code)
    box.locator(".run").click()
    expect(box.locator(".stop")).to_be_hidden(timeout=120_000)
    return box.locator(".verdict").inner_text()


def test_verdicts_are_in_chinese_and_a_solved_exercise_is_solved_in_english_too(visit):
    assert not (SITE / "zh/_static/python").exists()
    with visit(f"zh/{CHAPTER}") as seen:
        page = seen.page
        page.route("**/graders.json", lambda route: route.fulfill(status=404), times=1)
        assert "graders.json" in verdict_on(page, RIGHT)

        assert verdict_on(page, HARD).startswith("✗ soft_threshold：这是硬阈值")
        assert verdict_on(page, RIGHT) == "✓ soft_threshold：在所有试过的输入上都正确"

        page.goto(seen.base + CHAPTER)
        expect(code_box(page).get_by_role("textbox")).to_have_value(RIGHT)
        expect(code_box(page)).to_contain_text("You have solved this exercise")
        assert (seen.errors, seen.outside) == ([], [])
