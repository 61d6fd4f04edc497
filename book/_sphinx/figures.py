"""Set each figure that a cell shows in a <figure>, with its caption and its anchor.

The caption is read as MyST, so its maths and links are treated like those of the prose.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from book._sphinx.cells import Cell, edit_cells
from book._translation.pages import FIGURE
from book._translation.words import _


class book_figure(nodes.General, nodes.Element):
    """<figure>. Sphinx would give its own figure node a second number."""


class book_caption(nodes.General, nodes.Element):
    """<figcaption>"""


def set_aside(app: Sphinx, docname: str, cells: list[Cell]) -> list[Cell]:
    """Leave a directive in each figure's place. Its picture is too long to parse as Markdown."""
    figures = app.env.temp_data["book_figures"] = []
    for cell in cells:
        for output in cell.get("outputs", []):
            if FIGURE in output.get("data", {}):
                directive = f"```{{cell-figure}} {len(figures)}\n```"
                figures.append({**output["data"][FIGURE], "markup": output["data"]["text/html"]})
                output["data"] = {"text/markdown": directive}
                cell["metadata"].setdefault("mystnb", {})["markdown_format"] = "myst"
    return cells


class CellFigure(SphinxDirective):
    """The figure that `set_aside` kept under this index."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        shown = self.env.temp_data["book_figures"][int(self.arguments[0])]
        figure = book_figure("", nodes.raw("", shown["markup"], format="html"))
        figure["classes"] += ["book-figure", *["live"] * shown["live"]]
        self.set_source_info(figure)
        if caption := shown["caption"]:
            figure["names"].append(caption["anchor"])
            figure["label"] = caption["label"]
            self.state.document.note_explicit_target(figure)
            # Translator: opens a caption, as in "Figure 7.1."
            label = _("{figure}.").format(figure=caption["label"])
            source = f"[{label}](#{caption['anchor']}) {caption['text']}"
            figure += book_caption("", *self.parse_text_to_nodes(source))
        return [figure]


def offer_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """Let another page link to a figure as it does to a heading."""
    for figure in doctree.findall(book_figure):
        for anchor in figure["ids"]:
            slugs = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
            slugs[anchor] = (figure.line, anchor, figure["label"])


def add_element(app: Sphinx, kind: type[nodes.Element], tag: str) -> None:
    def visit(writer: HTML5Translator, node: nodes.Element) -> None:
        writer.body.append(writer.starttag(node, tag))

    def depart(writer: HTML5Translator, node: nodes.Element) -> None:
        writer.body.append(f"</{tag}>\n")

    app.add_node(kind, html=(visit, depart))


def setup(app: Sphinx) -> None:
    edit_cells(app, set_aside)
    app.add_directive("cell-figure", CellFigure)
    app.connect("doctree-read", offer_anchors)
    add_element(app, book_figure, "figure")
    add_element(app, book_caption, "figcaption")
