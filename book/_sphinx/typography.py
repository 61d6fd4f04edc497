"""Give the Chinese edition its style sheet, and mark for it what CSS cannot tell by itself."""

import math
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from book._sphinx.translation import is_chinese
from book._translation.messages import HAN

CHARACTER = re.compile(f"[{HAN}，。、；：（）]")
TABLE_CELL = re.compile(r"<(t[dh])\b(.*?</\1>)", re.DOTALL)
# Such as "1.2 ± 0.3", "≤ 480 s" or "1.5e-13".
MEASUREMENT = re.compile(r"[≤≥] \S+( \w+)?|\S+ ± \S+|\S+e-\d+")
# In em: a letter, roughly, and a column that is wide enough for any text.
LATIN_WIDTH, ROOMY = 0.65, 10


def add_styles(app: Sphinx) -> None:
    if is_chinese(app):
        app.add_css_file("chinese.css", priority=900)  # After those of _config.yml.


def mark_emphasis(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Chinese is stressed with dots. An English title, or a credit with its links, is not."""
    for emphasis in doctree.findall(nodes.emphasis):
        if re.search(f"[{HAN}]", emphasis.astext()) and not emphasis.next_node(nodes.reference):
            emphasis["classes"].append("dotted")


def widen_cells(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    """A line may break after any character, so on a phone a column would shrink to one."""

    def widened(cell: re.Match[str]) -> str:
        text = re.sub("^[^>]*>|<[^>]*>", "", cell[2])
        if MEASUREMENT.fullmatch(text):
            return f'<{cell[1]} data-whole=""{cell[2]}'
        characters = len(CHARACTER.findall(text))
        width = characters + LATIN_WIDTH * (len(text) - characters)
        # A few stay on one line, and more make a block that is wider than it is high.
        least = math.ceil(min(width, 3.5 + math.sqrt(width), ROOMY))
        return f'<{cell[1]} data-least="{least}"{cell[2]}' if characters else cell[0]

    if is_chinese(app) and "body" in context:
        context["body"] = TABLE_CELL.sub(widened, context["body"])


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", add_styles)
    app.connect("doctree-resolved", mark_emphasis)
    app.connect("html-page-context", widen_cells)
