"""The shadows of a box that scrolls, as pixels. test_pages.py finds every such box."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

PAGE = "book/reference/notation.html"
BOXES = {
    "formula": "div.math > mjx-container",
    "table": ".pst-scrollable-table-container",
    "code": "pre",
}
# Content of a given width, with no text at the edges.
FILL = """(box, width) => {
    const content = box.querySelector("table") ?? box.appendChild(document.createElement("div"));
    for (const part of box.children) part.style.display = "none";
    box.style.color = "transparent";
    Object.assign(content.style, { display: "table", width, minWidth: width, height: "3em" });
}"""


def shaded_sides(box):
    pixels = np.asarray(Image.open(io.BytesIO(box.screenshot())).convert("L"), dtype=float)
    columns = np.median(pixels, axis=0)
    contrast = np.abs(columns - np.median(columns))
    return [contrast[:4].max() > 80, contrast[-4:].max() > 80]


@pytest.mark.parametrize("kind", BOXES)
def test_a_shadow_lies_on_each_side_that_has_more_with_scripts_off(visit, kind):
    path = "book/02-weight-decay.html" if kind == "code" else PAGE
    with visit(path, scripts=False) as seen:
        seen.page.set_viewport_size({"width": 375, "height": 900})
        box = seen.page.locator(f".bd-article {BOXES[kind]}:visible").first
        box.evaluate(FILL, "1000px")
        for position, sides in [(0, [False, True]), (300, [True, True]), (2000, [True, False])]:
            box.evaluate("(box, left) => box.scrollTo({ left, behavior: 'instant' })", position)
            assert shaded_sides(box) == sides
        box.evaluate("box => box.scrollBy({ left: -6, behavior: 'instant' })")
        assert shaded_sides(box) == [True, True]


def test_a_box_added_later_scrolls_by_keyboard_and_is_no_stop_once_it_fits(visit):
    with visit(PAGE) as seen:
        seen.resize(375)
        seen.page.locator("h1:visible").evaluate(
            "title => title.insertAdjacentHTML('afterend', `<pre id=new>${'-'.repeat(70)}</pre>`)"
        )
        box = seen.page.locator("#new")
        expect(box).to_have_attribute("tabindex", "0")
        box.press("ArrowRight")
        expect(box).not_to_have_js_property("scrollLeft", 0)
        assert shaded_sides(box)[1]
        seen.resize(1366)
        expect(box).not_to_have_attribute("tabindex", "0")
        assert shaded_sides(box) == [False, False]
