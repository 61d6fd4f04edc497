"""Cutting the fonts to what a site uses, and building without the Chinese one."""

import re
import shutil
from importlib.metadata import distribution

import pytest
from fontTools.ttLib import TTFont

from book._sphinx.fonts.files import FontFolder
from book._sphinx.fonts.trimming import ICONS, MATHS, trim
from book._sphinx.maths.typesetter import Typesetter
from tests.toolchain.miniature import Miniature, text

THEME = distribution("pydata-sphinx-theme").locate_file(
    "pydata_sphinx_theme/theme/pydata_sphinx_theme/static"
)


def trimmed(symbols, static, page):
    """The page as it is written, and its sheet's text and fonts."""
    folder = FontFolder(static / "fonts", static / "cache")
    [page] = trim(symbols, static, {static / "page.html": page}, folder).values()
    sheet = static / re.search(r'href="([^"?]*)', page)[1]
    styles = sheet.read_text("utf-8")
    fonts = [TTFont(sheet.parent / file) for file in re.findall(r"src:url\((.*?)\)", styles)]
    return page, styles, fonts


def codes(fonts):
    return {code for font in fonts for code in font.getBestCmap() or {}}


def test_the_icons_of_pages_scripts_and_styles_are_kept_and_follow_a_change(tmp_path):
    static = shutil.copytree(THEME, tmp_path / "static", ignore=shutil.ignore_patterns("*.map"))
    (static / "mine.css").write_text(r'p::after { content: "\f303" }')
    gitlab, closing_cross, pencil, rocket = 0xF296, 0xF00D, 0xF303, 0xF135
    page, styles, fonts = trimmed(
        ICONS, static, f'<link href="{ICONS.sheet}"><i class="fa-gitlab">'
    )
    assert {gitlab, closing_cross, pencil} <= codes(fonts)
    assert rocket not in codes(fonts) and ".fa-rocket" not in styles
    assert ".fa-gitlab:before" in styles and ".fa-xmark:before" in styles
    assert not any("Awesome" in font["name"].getDebugName(1) for font in fonts)

    again, styles, fonts = trimmed(ICONS, static, page + '<i class="fa-rocket">')
    assert rocket in codes(fonts) and ".fa-rocket:before" in styles
    assert not again.startswith(page), "A browser would keep the old sheet."


def test_the_symbols_of_formulas_are_kept_with_the_pieces_of_tall_brackets(tmp_path):
    typesetter = Typesetter()
    try:
        typesetter.write_styles(tmp_path / MATHS.sheet)
        formula = typesetter.html(r"\left\{\rule{0em}{9em}\lambda\right.", display=True)
    finally:
        typesetter.close()
    _, styles, fonts = trimmed(MATHS, tmp_path, f'<link href="{MATHS.sheet}">{formula}')
    assert set(map(ord, "λ⎧⎨⎩")) <= codes(fonts)
    assert ord("μ") not in codes(fonts)
    assert ".mjx-c1D706" in styles and ".mjx-c1D707" not in styles


@pytest.fixture
def book(tmp_path):
    book = Miniature(tmp_path)
    book.write("_toc.yml", "format: jb-book\nroot: book/01-a\n")
    book.write_notebook("01-a", text('# 1. A\n\n<span lang="zh-Hans">正则化</span>'))
    return book


def test_without_npm_the_site_is_built_with_the_readers_fonts_except_under_ci(book):
    assert "The Chinese font is missing" in book.run("book", succeeds=False, PATH="", CI="true")
    assert "the reader's own fonts" in book.run("book", PATH="", CI="")
    assert "@font-face" not in book.read("_build/html/book/01-a.html")
