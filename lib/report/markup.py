"""Text, tables and figures as pieces of HTML."""

import html
import re

from matplotlib.figure import Figure

from lib.report.blocks import Paragraph, Table
from lib.report.svg import Drawing


def as_typed(text: str) -> str:
    """HTML that shows `text` as it is, with none of it read as markup or as mathematics."""
    # A typesetter takes whatever stands between two such marks within one run of text.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def paragraph_markup(paragraph: Paragraph, look: str = "") -> str:
    """A paragraph, with the CSS in `look` where the page has none for it."""
    tag, style = "strong" if paragraph.strong else "span", f' style="{look}"' if look else ""
    return f'<p class="mathjax_ignore"{style}><{tag}>{as_typed(paragraph.text)}</{tag}></p>'


def table_markup(table: Table) -> str:
    """A table in a box that can scroll, under its fold if it has one."""

    def row(tag: str, texts: tuple[str, ...]) -> str:
        pairs = zip(texts, table.numeric, strict=True)
        return f"<tr>{''.join(_cell(tag, text, numeric) for text, numeric in pairs)}</tr>"

    box = (
        '<div class="book-table mathjax_ignore" tabindex="0">'
        f"<table><thead>{row('th', table.header)}</thead>\n<tbody>\n"
        + "\n".join(row("td", texts) for texts in table.rows)
        + "\n</tbody></table></div>"
    )
    if table.fold:
        return f"<details><summary>{as_typed(table.fold)}</summary>{box}</details>"
    return box


def panels_markup(figure: Figure, alt: str) -> str:
    """A figure as SVG, whose panels stack on a narrow screen."""
    drawing = Drawing()
    return drawing.markup(drawing.panels(figure), alt)


def _cell(tag: str, text: str, numeric: bool) -> str:
    tag = tag if text else "td"
    return f'<{tag} style="text-align:{"right" if numeric else "left"}">{as_typed(text)}</{tag}>'
