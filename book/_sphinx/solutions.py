"""Number exercises by chapter, and fold each solution with the cells tagged `solution` after it.

The fold is a plain <details>, so it works by keyboard and with scripts off. Any other
admonition with the class `dropdown` is folded the same way.
"""

from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.util import logging
from sphinx_exercise.nodes import is_exercise_node, solution_node

from book._sphinx.cells import Cell, edit_cells, markdown_cell
from book._sphinx.numbering import numbered

END = "end of the solution's cells"

logger = logging.getLogger(__name__)


class fold(nodes.General, nodes.Element):
    """<details>"""


class fold_title(nodes.General, nodes.TextElement):
    """<summary>"""


def mark_ends(app: Sphinx, docname: str, cells: list[Cell]) -> list[Cell]:
    """Markdown cells leave no trace in the doctree, so a comment marks where each run ends."""
    marked = []
    for tagged, run in groupby(cells, lambda cell: "solution" in cell["metadata"].get("tags", [])):
        marked += run
        if tagged:
            marked.append(markdown_cell(f"% {END}"))
    return marked


def gather(app: Sphinx, doctree: nodes.document) -> None:
    """Move what lies between a solution directive and the next mark into the solution."""
    for mark in [node for node in doctree.findall(nodes.comment) if node.astext().strip() == END]:
        parent = mark.parent
        before = parent.children[: parent.index(mark)]
        starts = [
            position
            for position, node in enumerate(before)
            if isinstance(node, solution_node) or is_exercise_node(node)
        ]
        if starts and isinstance(solution := before[starts[-1]], solution_node):
            for node in before[starts[-1] + 1 :]:
                parent.remove(node)
                solution += node
        else:
            logger.warning(
                "cells tagged `solution` must follow a {solution} directive and hold no heading",
                location=mark,
            )
        parent.remove(mark)


def number_by_chapter(app: Sphinx, builder: Builder) -> None:
    """Exercise 6.2 is the second of 06-name.ipynb. Sphinx would count through the whole book."""
    for docname, numbers in app.env.toc_fignumbers.items():
        exercises = numbers.get("exercise", {})
        for position, label in enumerate(exercises, start=1):
            exercises[label] = numbered(docname, position)


def make_folds(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for box in list(doctree.findall(lambda node: isinstance(node, nodes.Admonition))):
        # sphinx-exercise wraps every body in a section, and gives them all the same id.
        for section in [child for child in box if isinstance(child, nodes.section)]:
            box.replace(section, section.children)
        if "dropdown" in box["classes"] and isinstance(box[0], nodes.title):
            title = fold_title("", "", *box[0].children)
            body = nodes.container("", *box[1:], classes=["fold-body"])
            box.replace_self(fold("", title, body))


def setup(app: Sphinx) -> None:
    edit_cells(app, mark_ends)
    app.connect("doctree-read", gather)
    app.connect("write-started", number_by_chapter)
    app.connect("doctree-resolved", make_folds)
    app.add_node(
        fold,
        html=(
            lambda writer, node: writer.body.append(writer.starttag(node, "details", CLASS="fold")),
            lambda writer, node: writer.body.append("</details>\n"),
        ),
    )
    app.add_node(
        fold_title,
        html=(
            lambda writer, node: writer.body.append("<summary>"),
            lambda writer, node: writer.body.append("</summary>\n"),
        ),
    )
