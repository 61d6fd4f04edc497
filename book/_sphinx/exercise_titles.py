"""Title the Chinese exercises and solutions. sphinx-exercise has English brackets and spaces."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_enumerable_node, solution_node

from book._sphinx.translation import is_chinese
from book._translation.words import _


def retitle(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not is_chinese(app):
        return

    def number(label: str) -> str:
        return ".".join(map(str, app.env.toc_fignumbers[docname]["exercise"][label]))

    for exercise in doctree.findall(exercise_enumerable_node):
        if name := exercise[0][1:-1]:  # Between its brackets.
            title = _("Exercise {number} ({name})").replace("{number}", number(exercise["label"]))
            before, after = map(nodes.Text, title.split("{name}"))
            # Sphinx would put the number before a title node again.
            exercise[0] = nodes.paragraph(
                "", "", before, *name, after, classes=["admonition-title"]
            )
    for solution in doctree.findall(solution_node):
        title = _("Solution to exercise {number}").format(number=number(solution["target_label"]))
        solution[0] = nodes.title(text=title)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", retitle, priority=400)  # Before the solutions are folded.
