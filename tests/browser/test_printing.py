"""What reaches the paper."""

import pytest

from tests.browser.answering import answer, code_box

CHAPTER = "book/02-weight-decay.html"
# The browser's dialogue would stop the test, so only the event before it is sent.
NO_DIALOGUE = "() => { window.print = () => dispatchEvent(new Event('beforeprint')) }"


@pytest.mark.parametrize(
    ("choice", "printed"),
    [
        ("Print with solutions", lambda count: [True] * count),
        ("Print without solutions", lambda count: [False] * count),
        (None, lambda count: [True] + [False] * (count - 1)),
    ],
    ids=["with", "without", "as unfolded"],
)
def test_paper_gets_the_solutions_that_the_reader_chose(visit, choice, printed):
    with visit(CHAPTER) as seen:
        page = seen.page
        seen.use_theme("dark")
        solutions = page.locator("details.solution > .fold-body").all()
        assert len(solutions) >= 2
        assert page.locator(".tag_solution:visible, .solution .fold-body:visible").count() == 0
        page.locator("details.solution > summary").first.click()

        answer(page, 0, 0)
        code_box(page).get_by_role("textbox").fill("my answer")

        page.evaluate(NO_DIALOGUE)
        if choice:
            page.get_by_role("button", name="Print this page").press("Enter")
            page.get_by_role("button", name=choice).press("Enter")
        else:
            page.evaluate("print()")
        page.emulate_media(media="print")
        seen.resize(700)
        assert [solution.is_visible() for solution in solutions] == printed(len(solutions))
        first, *_, last = page.locator(".explanation").all()
        assert [first.is_visible(), last.is_visible()] == printed(2)
        assert code_box(page).get_by_role("textbox").is_visible() == printed(1)[0]
        assert page.locator("html").get_attribute("data-theme") == "light"
        assert page.locator("h1:visible").count() == 1
        assert page.locator(".controls:visible, .bd-sidebar-primary:visible").count() == 0
        assert page.evaluate("probes.sidewaysScroll()") == 0
        assert page.evaluate("probes.scrollingBoxes().map(box => box.textContent)") == []

        page.evaluate("dispatchEvent(new Event('afterprint'))")
        page.emulate_media(media="screen")
        assert [each.is_visible() for each in solutions] == [True] + [False] * (len(solutions) - 1)
        assert page.locator("html").get_attribute("data-theme") == "dark"


def test_a_page_without_solutions_offers_no_choice(visit):
    with visit("book/reference/notation.html") as seen:
        assert seen.page.get_by_role("button", name="Print this page").count() == 0
