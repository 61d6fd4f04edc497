"""Questions, the progress in the contents, and what the browser keeps."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.answering import (
    CHAPTER,
    CODE_KEY,
    QUESTION_KEY,
    QUESTIONS,
    RIGHT,
    answer,
    code_box,
    press_check,
    reload,
)
from tests.browser.site import ROOT

RIGHT_CHOICE = QUESTIONS[0].right
WRONG_CHOICE = int(RIGHT_CHOICE == 0)
TASKS = len(QUESTIONS) + 1


@pytest.fixture(scope="module")
def seen(visit):
    with visit(CHAPTER) as seen:
        yield seen
        assert (seen.errors, seen.outside, seen.failed) == ([], [], [])


@pytest.fixture
def page(seen):
    seen.page.evaluate("localStorage.clear()")
    reload(seen.page)
    return seen.page


def store(page, items):
    page.evaluate("items => void Object.assign(localStorage, items)", items)
    reload(page)


def stored(page, key):
    return page.evaluate("key => localStorage.getItem(key)", key)


def badge(page):
    return page.locator(".bd-sidenav .current .solved-count")


def test_a_wrong_answer_explains_itself_and_a_right_one_explains_all(page):
    form = page.locator("form.question").first
    shown = form.locator(".explanation:visible")
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_have_text("Choose an answer first.")
    expect(shown).to_have_count(0)

    answer(page, 0, WRONG_CHOICE)
    expect(shown).to_contain_text("Not quite")
    expect(badge(page)).to_have_text(f"0/{TASKS}")
    form.get_by_role("radio").nth(RIGHT_CHOICE).press("Space")
    page.keyboard.press("Enter")
    for _ in ("at once", "after a reload"):
        expect(form.get_by_role("status")).to_contain_text("Right")
        expect(form.get_by_role("radio").nth(RIGHT_CHOICE)).to_be_checked()
        expect(shown).to_have_count(len(QUESTIONS[0].options))
        expect(badge(page)).to_have_text(f"1/{TASKS}")
        reload(page)


def test_questions_work_from_disk_and_with_scripts_off(visit):
    with visit(CHAPTER, from_disk=True) as seen:
        expect(answer(seen.page, 0, RIGHT_CHOICE).get_by_role("status")).to_contain_text("Right")
        expect(badge(seen.page)).to_have_text(f"1/{TASKS}")
    with visit(CHAPTER, scripts=False) as seen:
        seen.page.get_by_role("radio").and_(seen.page.locator(".wrong input")).first.press("Space")
        assert "Not quite" in seen.page.locator(".explanation:visible").inner_text()


def test_clearing_asks_first_and_takes_only_the_books_answers(page):
    store(page, {"another site": "kept"})
    form = answer(page, 0, RIGHT_CHOICE)
    area = code_box(page).get_by_role("textbox")
    area.fill(RIGHT)
    clear = page.get_by_role("button", name="Clear my answers")
    page.once("dialog", lambda dialog: dialog.dismiss())
    clear.click()
    assert stored(page, CODE_KEY)

    page.once("dialog", lambda dialog: dialog.accept())
    clear.click()
    expect(badge(page)).to_have_count(0)
    expect(form.locator(":checked, .explanation:visible")).to_have_count(0)
    assert area.input_value() == area.text_content()
    assert [stored(page, key) for key in (CODE_KEY, QUESTION_KEY)] == [None, None]
    assert stored(page, "another site") == "kept"


def test_a_second_tab_follows_the_first(page):
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("html[data-ready]", state="attached")
    code_box(other).get_by_role("textbox").fill(RIGHT)
    answer(other, 0, RIGHT_CHOICE)
    other.close()
    expect(code_box(page).get_by_role("textbox")).to_have_value(RIGHT)
    expect(badge(page)).to_have_text(f"1/{TASKS}")


@pytest.mark.parametrize("sample", sorted(ROOT.glob("tests/stored/answers-*.json")))
def test_every_released_format_opens_whole(page, sample):
    items = json.loads(sample.read_bytes())
    records = {key: json.loads(text) for key, text in items.items()}
    store(page, items)
    solved = sum(record["solved"] for record in records.values())
    expect(page.locator(".course-progress")).to_contain_text(f"solved {solved} of")
    expect(page.locator(".course-progress")).not_to_contain_text("could not")
    expect(code_box(page).get_by_role("textbox")).to_have_value(records[CODE_KEY]["code"])
    radios = page.locator("form.question").first.get_by_role("radio")
    expect(radios.nth(records[QUESTION_KEY]["choice"])).to_be_checked()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"version":1,"solved":true,"code":"<b>cut sho', "damaged"),
        ("null", "damaged"),
        ('{"version":1,"solved":true,"choice":"B","code":7}', "damaged"),
        ('{"version":2}', "newer edition"),
        (json.dumps({"version": 1, "solved": True, "choice": 0, "code": "#" * 10**6}), "too large"),
    ],
    ids=["cut short", "null", "wrong types", "newer", "oversized"],
)
def test_an_unreadable_answer_is_explained_and_costs_no_other(page, text, words):
    answer(page, 1, QUESTIONS[1].right)
    store(page, {CODE_KEY: text, QUESTION_KEY: text})
    expect(code_box(page).locator(".notice")).to_contain_text(words)
    expect(page.locator("form.question").first.get_by_role("status")).to_contain_text(words)
    expect(badge(page)).to_have_text(f"1/{TASKS} !")
    if words == "damaged":
        expect(code_box(page).locator(".printed")).to_have_text(text)
    assert stored(page, CODE_KEY) == text

    code_box(page).get_by_role("textbox").fill(RIGHT)
    assert (stored(page, CODE_KEY) == text) == (words == "newer edition")


def test_code_over_the_limit_is_refused_and_the_last_answer_kept(page):
    code_box(page).get_by_role("textbox").fill(RIGHT)
    press_check(page, "#" * 20_001)
    expect(code_box(page).locator(".notice")).to_contain_text("20,000 characters")
    expect(code_box(page).get_by_role("button", name="Stop")).to_be_hidden()
    reload(page)
    expect(code_box(page).get_by_role("textbox")).to_have_value(RIGHT)


def test_going_back_keeps_code_that_could_not_be_saved(page):
    area = code_box(page).get_by_role("textbox")
    area.fill("#" * 20_001)
    for name in ("pagehide", "pageshow"):
        page.evaluate("n => dispatchEvent(new PageTransitionEvent(n, { persisted: true }))", name)
    assert len(area.input_value()) == 20_001


def test_clearing_during_a_check_leaves_nothing_solved(visit):
    # A visit of its own, since the downloads that it stops count as failed requests.
    with visit(CHAPTER) as seen:
        page = seen.page
        press_check(page, RIGHT)
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Clear my answers").click()
        expect(code_box(page).locator(".verdict")).to_have_text("Stopped.")
        assert stored(page, CODE_KEY) is None
        assert (seen.errors, seen.outside) == ([], [])


def test_full_storage_is_reported_and_the_question_still_works(page):
    page.evaluate(
        """() => {
            localStorage.filler = "";
            for (let size = 2 ** 23; size >= 1; size /= 2)
                try { localStorage.filler += "x".repeat(size) } catch {}
        }"""
    )
    status = answer(page, 0, RIGHT_CHOICE).get_by_role("status")
    expect(status).to_contain_text("Right")
    expect(status).to_contain_text("will not be saved")
