"""The words around the Chinese edition's content, and that its forms and figures work."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from book._translation.catalogue import FOLDER, Catalogue
from book._translation.faults import ENGLISH_PHRASE
from book._translation.messages import HAN, WAITING_LABEL, WORDS, Message
from book._translation.site_words import SCRIPTS, marked
from tests.browser import launch
from tests.browser.answering import CHAPTER, QUESTIONS, answer
from tests.browser.playground import PAGE, Playground
from tests.browser.site import PAGES, ROOT, SITE, visiting

# What may stand by itself in Latin letters.
NAMES = re.compile(r"Binder|CONTRIBUTING\.md|Ctrl|Lasso|RMSE|lib|\.ipynb|\.md|\.pdf")
CATALOGUE = Catalogue(ROOT, "site")


def chinese(english, **values):
    translation = CATALOGUE.translate(Message(english, WORDS))
    return (translation or english + WAITING_LABEL).format(**values)


@cache
def anything_waits():
    files = (ROOT / FOLDER).rglob("*.po")
    return any("\n# waiting\n" in file.read_text(encoding="utf-8") for file in files)


def english_among(texts):
    assert len(set(texts)) > 40

    def is_english(text):
        if WAITING_LABEL in text:
            return not anything_waits()
        if re.search(f"[{HAN}]", text):
            return ENGLISH_PHRASE.search(re.sub("“.*?”", "", text))  # A command is quoted.
        return re.search("[A-Za-z]{2}", NAMES.sub("", text))

    return sorted(filter(is_english, set(texts)))


@pytest.fixture
def read(browser, address):
    def open_page(path):
        return visiting(browser, address, path, "furniture.js", viewport=launch.DESKTOP)

    return open_page


def test_babel_finds_every_call_in_the_scripts():
    """It has no parser of JavaScript, and passes over what it cannot follow."""
    scripts = [path for path in (ROOT / SCRIPTS).rglob("*.js") if "node_modules" not in path.parts]
    sources = [path.read_text(encoding="utf-8") for path in scripts]
    users = "".join(text for text in sources if re.search(r"(import \{|const) _\b", text))
    calls = len(re.findall(r"(?<!\w)_\(", users))
    assert len([*marked(ROOT, SCRIPTS)]) == calls > 60


def test_no_page_has_english_around_its_content(read):
    with read("zh/search.html") as seen:
        found = {
            page: english_among(seen.page.evaluate("page => parsed(page).then(furniture)", page))
            for page in PAGES
        }
        assert {page: texts for page, texts in found.items() if texts} == {}
        in_english = seen.page.evaluate("page => parsed(page).then(furniture)", f"../{CHAPTER}")
        assert {"Check", "Main", "Link to this heading", "Play"} <= {*english_among(in_english)}


def test_a_chapter_works_in_chinese_and_shares_its_answers(read):
    with read(f"zh/{CHAPTER}") as seen:
        page = seen.page
        form = page.locator("form.question").first
        form.get_by_role("radio").nth([o.right for o in QUESTIONS[0].options].index(True)).check()
        form.get_by_role("button", name=chinese("Check")).click()
        right = "Right. Every option is now explained."
        expect(form.get_by_role("status")).to_have_text(chinese(right))

        figure = page.locator("figure.live:has(.play)").first
        figure.get_by_role("button", name=chinese("Enlarge")).click()
        drawn = figure.locator("dialog .panels").inner_html()
        figure.get_by_role("button", name=chinese("Play")).click()
        figure.get_by_role("button", name=chinese("Pause")).click()
        figure.get_by_role("slider").first.press("End")
        assert figure.locator("dialog .panels").inner_html() != drawn
        assert english_among(page.evaluate("furniture()")) == []
        figure.get_by_role("button", name=chinese("Close")).click()

        page.get_by_role("link", name="English", exact=True).click()
        page.wait_for_selector("html[lang=en][data-ready]", state="attached")
        expect(form.get_by_role("status")).to_have_text(right)
        answer(page, 1, [option.right for option in QUESTIONS[1].options].index(True))
        page.get_by_role("link", name="中文", exact=True).click()
        page.wait_for_selector("html[lang=zh-CN][data-ready]", state="attached")
        expect(page.locator(".solved-count")).to_have_text(f"2/{len(QUESTIONS) + 1}")
        assert (seen.errors, seen.outside) == ([], [])


def test_the_playground_works_in_chinese(read):
    with read(f"zh/{PAGE}") as seen:
        play, said = Playground(seen.page), []
        training, _ = play.errors()
        play.choose(chinese("None"))
        assert play.errors()[0] < training
        play.press(chinese("Add point"))
        play.wait_for_speech("16")
        said += seen.page.evaluate("furniture()")
        play.choose(chinese("Disc and diamond"))
        play.wait_for_speech("w₁")
        said += seen.page.evaluate("furniture()")
        play.open("degree=99")
        expect(play.root.get_by_role("alert")).to_contain_text("“99”")
        assert english_among(said + seen.page.evaluate("furniture()")) == []
        assert seen.errors == []


def test_exercises_and_figures_have_chinese_titles():
    page = (SITE / "zh" / CHAPTER).read_text(encoding="utf-8")
    before, after = chinese("Exercise {number} ({name})", number="8.1", name="|").split("|")
    assert re.search(f'"admonition-title">{re.escape(before)}.+{re.escape(after)}</p>', page)
    assert f"<summary>{chinese('Solution to exercise {number}', number='8.1')}</summary>" in page
    label = chinese("{figure}.", figure=chinese("Figure {number}", number="8.1"))
    assert re.search(f"<figcaption>\\s*<p><a [^>]*>(<span[^>]*>)?{re.escape(label)}<", page)
