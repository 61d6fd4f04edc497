"""Typeset every formula while the site is built, so that a page needs no script to show it."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from book._sphinx.maths.typesetter import FormulaError, Typesetter

STYLES = "maths/typeset.css"
# What must stay on a formula's line: the bracket of "($x$", and the end of "$x$)," or "$i$th".
# Chinese has no space to show which side a mark belongs to.
CHINESE_OPENING, CHINESE_CLOSING = "（“《", "，。、；：？！）”》"
OPENING = re.compile(rf"[^\w\s{CHINESE_CLOSING}]*\Z")
CLOSING = re.compile(rf"[A-Za-z]*[^\w\s{CHINESE_OPENING}]*")

logger = logging.getLogger(__name__)


class KeepPunctuation(SphinxPostTransform):
    """A browser would break the line between a formula and its comma."""

    default_priority = 900
    formats = ("html",)

    def run(self, **_: Any) -> None:
        for formula in list(self.document.findall(nodes.math)):
            word: nodes.Element = formula
            while isinstance(word.parent, nodes.Inline) and len(word.parent) == 1:
                word = word.parent  # A link or emphasis that holds nothing else.
            before, after = cut_beside(word, -1), cut_beside(word, +1)
            joins = ["joins-before"] * text_outside(word, -1).endswith(tuple(CHINESE_OPENING))
            joins += ["joins-after"] * text_outside(word, +1).startswith(tuple(CHINESE_CLOSING))
            if before or after or joins:
                unit = nodes.inline(classes=["unbroken", *joins])
                word.parent.replace(word, unit)
                unit += [nodes.Text(before), word, nodes.Text(after)]


def cut_beside(word: nodes.Element, side: int) -> str:
    """Cut from the text on one side of a formula what must stay on its line."""
    position = word.parent.index(word) + side
    if not (0 <= position < len(word.parent) and isinstance(word.parent[position], nodes.Text)):
        return ""
    text = word.parent[position].astext()
    found = CLOSING.match(text) if side > 0 else OPENING.search(text)
    word.parent[position] = nodes.Text(text[: found.start()] + text[found.end() :])
    return found[0]


def text_outside(word: nodes.Element, side: int) -> str:
    """The text beside the link or emphasis that a formula begins or ends. It cannot be cut in."""
    edge = word
    while isinstance(edge.parent, nodes.Inline) and edge is edge.parent[-1 if side > 0 else 0]:
        edge = edge.parent
    position = edge.parent.index(edge) + side
    within = edge is not word and 0 <= position < len(edge.parent)
    return edge.parent[position].astext() if within else ""


def typeset(writer: HTML5Translator, node: nodes.Element, *, display: bool) -> str:
    try:
        return writer.builder.typesetter.html(node.astext(), display=display)
    except FormulaError as error:
        page = writer.builder.current_docname
        logger.warning("%s, in the formula %s", error, node.astext().strip(), location=(page, None))
        return ""


def visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(writer.starttag(node, "span", "", CLASS="math notranslate"))
    writer.body.append(typeset(writer, node, display=False) + "</span>")
    raise nodes.SkipNode


def visit_display(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", "", CLASS="math notranslate"))
    writer.body.append(typeset(writer, node, display=True))
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def start(app: Sphinx, builder: Builder) -> None:
    if builder.format == "html":
        builder.typesetter = Typesetter()
        builder.typesetter.write_styles(app.outdir / "_static" / STYLES)
        app.connect("build-finished", lambda *_: builder.typesetter.close())


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("typeset", (visit_inline, None), (visit_display, None))
    app.add_post_transform(KeepPunctuation)
    app.add_css_file(STYLES)
    app.connect("write-started", start)
