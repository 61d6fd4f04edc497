"""The reader's Python, in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.answering import CHAPTER, RIGHT, code_box, press_check, reload, verdict_on
from tests.course import CHAPTERS, graded_in
from tests.exercises.listed import LISTED, source_of

CHECK_ALL = """async (jobs) => {
    const { check } = await import("#book/course/python.js");
    const { signal } = new AbortController();
    const messages = [];
    for (const [name, functionName, code] of jobs) {
        const verdict = await check({ name, functionName, code }, () => {}, signal);
        messages.push(verdict.message);
    }
    return messages;
}"""


@pytest.fixture(scope="module")
def seen(visit):
    """One page for the tests that can share a Python."""
    with visit(CHAPTER) as seen:
        yield seen
        assert (seen.errors, seen.outside, seen.failed) == ([], [], [])


@pytest.mark.parametrize("name", LISTED)
def test_the_page_gives_the_verdicts_and_hints_of_the_notebook(seen, name):
    listed = [entry for kind in ("right", "wrong") for entry in LISTED[name][kind]]
    entries = [entry for entry in listed if "needs" not in entry]
    messages = seen.page.evaluate(
        CHECK_ALL, [[name, "answer", source_of(name, e)] for e in entries]
    )
    for entry, message in zip(entries, messages, strict=True):
        assert message.startswith("✗" if "hint" in entry else "✓"), message
        assert entry.get("hint", "correct") in message


def test_every_worked_solution_passes_in_the_page(seen):
    cells = [cell for path in CHAPTERS for cell in graded_in(path, worked=True)]
    messages = seen.page.evaluate(CHECK_ALL, [[c.name, c.function, c.code] for c in cells])
    assert messages == [f"✓ {cell.name}: correct on every input tried" for cell in cells]


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\ndef my_soft_threshold(v, t)\n    return v", 2, "SyntaxError"),
        ("def my_soft_threshold(v, t):\n\n    return v[99]", 3, "IndexError"),
        ("def my_soft_threshold(v, t):\n    return my_soft_threshold(v, t)", 2, "RecursionError"),
        ("from scipy.special import expit", 1, "scipy is not available in the page"),
        ("from lib import linear", 1, "lib is not available in the page"),
    ],
)
def test_an_error_shows_and_marks_its_line(seen, code, line, words):
    verdict = verdict_on(seen.page, code)
    assert f"line {line}" in verdict
    assert words in verdict
    marked = code_box(seen.page).locator(".lines > .failed")
    assert marked.text_content() == code.splitlines()[line - 1]


def test_what_the_code_prints_or_raises_stays_text(seen):
    markup = "<img src=x.png><b>$x^2$</b>"
    assert markup in verdict_on(seen.page, f"print('{markup}')\nraise ValueError('{markup}')")
    expect(code_box(seen.page).locator(".printed")).to_have_text(markup)
    assert code_box(seen.page).locator("img, b, math").count() == 0


def test_an_endless_loop_is_stopped_and_the_page_stays_usable(seen):
    page, box = seen.page, code_box(seen.page)
    press_check(page, "print('begun')\nwhile True:\n    pass")
    expect(box.locator(".printed")).to_have_text("begun", timeout=120_000)
    page.locator("details.solution > summary").first.click()
    expect(page.locator("details.solution[open]")).to_have_count(1)
    expect(box.locator(".verdict")).to_contain_text("stopped after 10 seconds", timeout=30_000)

    press_check(page, "print('again')\nwhile True:\n    pass")
    expect(box.locator(".printed")).to_have_text("again", timeout=120_000)
    box.get_by_role("button", name="Stop").press("Enter")
    expect(box.locator(".verdict")).to_contain_text("Stopped")
    expect(box.get_by_role("button", name="Check")).to_be_focused()
    assert "ended Python itself" in verdict_on(page, "import os\nos._exit(1)")
    assert verdict_on(page, RIGHT).startswith("✓")


def test_python_loads_only_at_the_first_check_with_progress_and_after_a_failure(visit):
    with visit(CHAPTER) as seen:
        page, requested = seen.page, []
        page.context.on("request", lambda request: requested.append(request.url))
        reload(page)
        code_box(page).get_by_role("textbox").fill(RIGHT)
        page.wait_for_load_state("networkidle")
        assert requested
        assert [url for url in requested if "/python/" in url] == []

        page.route("**/numpy.whl*", lambda route: route.fulfill(status=404), times=1)
        assert "could not be loaded (numpy.whl" in verdict_on(page, RIGHT)

        page.evaluate(
            """() => {
                const bar = document.querySelector(".code-box progress");
                window.shares = [];
                const note = () => bar.hidden || shares.push(bar.position);
                new MutationObserver(note).observe(bar, { attributes: true });
            }"""
        )
        assert verdict_on(page, RIGHT).startswith("✓")
        shares = [share for share in page.evaluate("shares") if share >= 0]
        assert shares == sorted(shares)
        assert shares[0] < 0.5 and shares[-1] == 1
        assert any("/python/pyodide.asm.wasm" in url for url in requested)

        reload(page)
        expect(code_box(page).get_by_role("textbox")).to_have_value(RIGHT)
        expect(code_box(page)).to_contain_text("You have solved this exercise")
        assert (seen.errors, seen.outside) == ([], [])


def test_from_disk_the_box_says_what_to_do(visit):
    with visit(CHAPTER, from_disk=True) as seen:
        expect(code_box(seen.page).locator(".notice")).to_contain_text("make serve")
        assert verdict_on(seen.page, RIGHT) == ""
        assert (seen.errors, seen.outside, seen.failed) == ([], [], [])


def test_built_without_python_the_box_says_what_to_do(visit):
    def without_python(route):
        route.fulfill(
            content_type="text/html",
            body=route.fetch().text().replace('"hasPython":true', '"hasPython":false'),
        )

    with visit(CHAPTER) as seen:
        seen.page.route(f"**/{CHAPTER}", without_python)
        reload(seen.page)
        expect(code_box(seen.page).locator(".notice")).to_contain_text("built without Python")
        assert verdict_on(seen.page, RIGHT) == ""


def test_the_editor_indents_and_does_not_trap_the_keyboard(seen):
    page, box = seen.page, code_box(seen.page)
    area, check = box.get_by_role("textbox"), box.get_by_role("button", name="Check")
    area.fill("")
    area.press_sequentially("if 1:\nx = 1\n")
    area.press("Shift+Tab")
    area.press_sequentially("y = 2")
    expect(area).to_have_value("if 1:\n    x = 1\ny = 2")
    area.press("ControlOrMeta+a")
    area.press("Tab")
    expect(area).to_have_value("    if 1:\n        x = 1\n    y = 2")
    area.press("ControlOrMeta+z")
    expect(area).to_have_value("if 1:\n    x = 1\ny = 2")

    area.press("Escape")
    area.press("Tab")
    expect(check).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(check).to_be_focused()

    page.once("dialog", lambda dialog: dialog.accept())
    box.get_by_role("button", name="Start again").click()
    assert area.input_value() == area.text_content()


def test_pasted_tabs_and_no_break_spaces_become_spaces(seen):
    seen.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    area = code_box(seen.page).get_by_role("textbox")
    area.fill("")
    seen.page.evaluate("text => navigator.clipboard.writeText(text)", "if\u00a01:\n\tx = '\t'")
    area.press("ControlOrMeta+v")
    expect(area).to_have_value("if 1:\n    x = '\t'")


def test_on_a_phone_the_box_grows_to_hold_its_wrapped_lines(seen):
    seen.resize(375)
    area = code_box(seen.page).get_by_role("textbox")
    area.fill("\n".join(["    total = " + "first_term + " * 9 + "1"] * 12))
    sizes = area.evaluate("a => [a.scrollHeight - a.clientHeight, a.scrollWidth - a.clientWidth]")
    assert sizes == [0, 0]
