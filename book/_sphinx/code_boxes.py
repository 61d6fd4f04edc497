"""Make a code box of each cell outside a solution that ends in `grade("name", function)`."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import is_exercise_node

from book._sphinx.cells import Cell, edit_cells, markdown_cell
from book._sphinx.course import note_task

GRADED = re.compile(r'(?P<code>.*?)\s*^grade\("(?P<name>\w+)", (?P<function>\w+)\)\s*', re.S | re.M)


class code_box(nodes.General, nodes.Element):
    """Has the grader's `name`, the `function` to grade, and the `code` to start from."""


def to_directive(cell: Cell) -> Cell:
    for_reader = cell["cell_type"] == "code" and "solution" not in cell["metadata"].get("tags", [])
    if not (for_reader and (found := GRADED.fullmatch("".join(cell["source"])))):
        return cell
    return markdown_cell(
        f"~~~~{{code-box}} {found['name']} {found['function']}\n"
        f"import numpy as np\n\n\n{found['code']}\n~~~~"
    )


class CodeBox(SphinxDirective):
    has_content = True
    required_arguments = 2

    def run(self) -> list[nodes.Node]:
        name, function = self.arguments
        note_task(self.env, "exercise", name)
        # The last line is where the reader's first line goes.
        return [code_box(name=name, function=function, code="\n".join([*self.content, "    "]))]


def move_into_exercises(app: Sphinx, doctree: nodes.document) -> None:
    for box in list(doctree.findall(code_box)):
        if is_exercise_node(exercise := box.previous_sibling()):
            box.parent.remove(box)
            exercise += box


def write_box(writer: HTML5Translator, node: code_box) -> None:
    writer.body.append(writer.builder.templates.render("code-box.html", node.attributes))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    edit_cells(app, lambda app, docname, cells: list(map(to_directive, cells)))
    app.add_directive("code-box", CodeBox)
    app.connect("doctree-read", move_into_exercises)
    app.add_node(code_box, html=(write_box, None))
