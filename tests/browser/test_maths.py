"""Formulas as the browser lays them out, with scripts off."""

import re

from tests.browser.site import SITE

CHAPTER = "book/06-l2-eigen-shrinkage.html"


def test_formulas_are_drawn_in_their_fonts_with_scripts_off(visit):
    with visit(CHAPTER, scripts=False) as seen:
        page = seen.page
        assert page.locator("span.math mjx-c").first.bounding_box()["width"] > 5
        assert not re.search(r"\\[(\[]|\\[a-z]{3,}", page.locator("section").first.inner_text())
        fonts = page.evaluate("[...document.fonts].map(font => [font.family, font.status])")
        assert ["MJXTEX", "loaded"] in fonts
        assert ["MJXTEX-I", "loaded"] in fonts
        assert (seen.outside, seen.failed) == ([], [])


def test_a_screen_reader_finds_each_formula_once(visit):
    with visit(CHAPTER) as seen:
        formula = seen.page.locator("div.math:visible").first
        assert formula.get_by_role("math").count() == 1
        tree = seen.page.context.new_cdp_session(seen.page).send("Accessibility.getFullAXTree")
        roles = {node["role"]["value"] for node in tree["nodes"] if not node["ignored"]}
        assert {"MathMLMath", "MathMLFraction"} <= roles


def test_long_formulas_wrap_only_where_they_must(visit):
    count_wrapped = """selector => [...document.querySelectorAll(selector)].filter(formula => {
        const lefts = [...formula.children].map(part => part.getBoundingClientRect().left);
        return lefts.some(left => left < lefts[0] - 1);
    }).length"""
    with visit(CHAPTER) as seen:
        seen.page.evaluate("probes.unfold()")
        assert seen.page.evaluate(count_wrapped, "mjx-parts") == 0
        seen.resize(320)
        assert seen.page.evaluate(count_wrapped, "mjx-parts") > 0
        assert seen.page.evaluate(count_wrapped, "span.math mjx-math:has(mjx-break)") > 0


def test_a_chapter_loads_no_script_for_formulas_icons_or_the_search_index(address):
    scripts = re.findall(r'<script[^>]* src="([^"]*)"', (SITE / CHAPTER).read_text("utf-8"))
    assert scripts
    assert [
        script for script in scripts if re.search("mathjax|fontawesome|searchindex", script)
    ] == []
