"""No glyph is missing where the system has no Chinese font: in pages, scripts and saved figures."""

import base64
import html
import io
import re
from functools import cache

import numpy as np
import polib
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from book._translation.catalogue import FOLDER
from book._translation.sources import GROUPS
from tests.browser.site import PAGES, ROOT, SITE

CHINESE = re.compile("[\u2e80-\ud7ff\uf900-\uffef\U00020000-\U0003ffff]")
FACE = re.compile(r'font-family:"(.*?)";font-weight:(\d+);.*?url\((.*?)\);unicode-range:(.*?)}')
CHAPTER = "zh/book/06-l2-eigen-shrinkage.html"


def characters_of(font):
    return set(map(chr, TTFont(font).getBestCmap()))


@cache
def drawn_by(font, ranges):
    ends = [[int(end, 16) for end in span[2:].split("-")] for span in ranges.split(",")]
    allowed = {chr(code) for span in ends for code in range(span[0], span[-1] + 1)}
    return characters_of(font) & allowed


@cache
def text_of(page):
    return (SITE / page).read_text("utf-8")


def drawn(page, family, weight="400"):
    faces = FACE.findall(text_of(page).partition("</head>")[0])
    return set().union(
        *(
            drawn_by(((SITE / page).parent / file).resolve(), ranges)
            for *kind, file, ranges in faces
            if kind == [family, weight]
        )
    )


@pytest.fixture(scope="module")
def all_chinese():
    """The search can show the text of any page, and scripts that of the other catalogues."""
    texts = [text_of(f"zh/{page}") for page in PAGES]
    for name in GROUPS:
        texts += [entry.msgstr for entry in polib.pofile(str(ROOT / FOLDER / f"{name}.po"))]
    found = set(CHINESE.findall("".join(texts)))
    assert len(found) > 1000
    return found


@pytest.mark.parametrize("page", PAGES)
def test_a_chinese_page_has_a_glyph_for_all_that_it_can_show(page, all_chinese):
    page = f"zh/{page}"
    for weight in ("400", "600"):
        assert all_chinese - drawn(page, "Book Chinese", weight) == set()
        assert set("“”…—") <= drawn(page, "Book Marks", weight)
    labels = re.findall(r"(?:<|\\u003c)text [^>]*>(.*?)(?:<|\\u003c)/text>", text_of(page))
    assert set(html.unescape("".join(labels))) - all_chinese - drawn(page, "Book Labels") == set()


def test_the_search_page_has_glyphs_for_a_term_typed_in_traditional_characters():
    assert set("正則化權重衰減軟閾值過擬合") <= drawn("zh/search.html", "Book Chinese")


def test_the_chinese_in_the_english_pages_has_glyphs():
    found = {page: set(CHINESE.findall(text_of(page))) for page in PAGES}
    assert found["book/reference/glossary.html"]
    assert [page for page in PAGES if found[page] - drawn(page, "Book Chinese")] == []


def saved(figure, kind):
    with figure.page.expect_download() as saving:
        figure.get_by_role("button", name=kind).click()
    return saving.value.path().read_bytes()


def test_a_saved_figure_carries_the_fonts_of_its_labels(visit):
    with visit(CHAPTER) as seen:
        figure = seen.page.locator("figure.live").first
        figure.get_by_role("slider").first.press("End")
        svg = saved(figure, "SVG").decode()
        labels = set("".join(re.findall("<text [^>]*>(.*?)</text>", svg)))
        fonts = [io.BytesIO(base64.b64decode(data)) for data in re.findall(r'base64,([^"]*)', svg)]
        assert CHINESE.search("".join(labels))
        assert set(CHINESE.findall("".join(labels))) <= set().union(*map(characters_of, fonts))
        assert (seen.errors, seen.failed) == ([], [])


def test_from_disk_a_png_has_the_labels_of_the_svg_from_a_server(visit):
    with visit(CHAPTER) as seen:
        svg = saved(seen.page.locator("figure.live").first, "SVG").decode()
    with visit(CHAPTER, from_disk=True) as seen:
        figure = seen.page.locator("figure.live").first
        png = Image.open(io.BytesIO(saved(figure, "PNG")))
        assert CHINESE.search(saved(figure, "SVG").decode())
        assert (seen.errors, seen.failed) == ([], [])

        seen.page.goto("about:blank")
        size = f"display: block; width: {png.width}px; height: {png.height}px"
        seen.page.set_content(f"<style>svg {{ {size} }}</style>{svg}")
        seen.page.evaluate("document.fonts.ready")
        expected = Image.open(io.BytesIO(seen.page.locator("svg").screenshot()))
    # Blurred, since the two smooth their edges differently.
    one, other = (np.asarray(image.convert("L").reduce(4), int) for image in (png, expected))
    assert np.abs(one - other).max() < 80


def test_the_fonts_load_from_disk_with_scripts_off(visit):
    with visit(CHAPTER, from_disk=True, scripts=False) as seen:
        fonts = seen.page.evaluate("[...document.fonts].map(font => [font.family, font.status])")
        assert ["Book Labels", "loaded"] in fonts
        assert seen.failed == []
