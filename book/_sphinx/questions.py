"""Replace each cell that calls `ask` with a form, whose texts are parsed like the page's prose."""

import json
from string import ascii_uppercase

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from book._sphinx.cells import Cell, edit_cells, markdown_cell
from book._sphinx.course import note_task
from book._sphinx.numbering import number_text
from book._translation.pages import QUESTION
from book._translation.words import _


class question(nodes.General, nodes.Element):
    """Has a `name` and a `number`. Holds the question's text, and then its options."""


class answer_option(nodes.General, nodes.Element):
    """Is `right` or not. Holds a label and an explanation."""


class option_label(nodes.General, nodes.Element):
    """Has a `position`, from 0. Holds the option's text."""


class explanation(nodes.General, nodes.Element):
    """Why its option is right or wrong."""


def to_directives(app: Sphinx, docname: str, cells: list[Cell]) -> list[Cell]:
    edited = []
    for cell in cells:
        forms = [output.get("data", {}) for output in cell.get("outputs", [])]
        asked = [form[QUESTION] for form in forms if QUESTION in form]
        if asked and len(asked) != len(forms):
            raise ValueError(f"{docname}: the cell of {asked[0]['name']!r} must hold only `ask`")
        edited += [markdown_cell(f"~~~{{question}}\n{json.dumps(q)}\n~~~") for q in asked] or [cell]
    return edited


class Question(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        asked = json.loads("\n".join(self.content))
        count = note_task(self.env, "question", asked["name"])
        form = question(name=asked["name"], number=number_text(self.env.docname, count))
        text = self.parse_text_to_nodes(asked["question"])
        form += nodes.container("", *text, classes=["question-text"])
        for position, offered in enumerate(asked["options"]):
            [line, *more] = self.parse_text_to_nodes(offered["text"])
            if more or not isinstance(line, nodes.paragraph):
                raise self.error(f"an option must be one paragraph: {offered['text']!r}")
            label = option_label("", line, position=position)
            why = explanation("", *self.parse_text_to_nodes(offered["why"]))
            form += answer_option("", label, why, right=offered["right"])
        return [form]


def open_question(writer: HTML5Translator, node: question) -> None:
    name, title = node["name"], _("Question {number}").format(number=node["number"])
    writer.body.append(
        f'<form class="question" id="question-{name}" data-name="{name}" autocomplete="off">'
        f"<fieldset><legend>{title}</legend>"
    )


def close_question(writer: HTML5Translator, node: question) -> None:
    check = _("Check")
    writer.body.append(
        '</fieldset><div class="task-actions" hidden>'
        f'<button class="primary">{check}</button><p role="status"></p></div></form>\n'
    )


def open_option(writer: HTML5Translator, node: answer_option) -> None:
    writer.body.append(f'<div class="option {"right" if node["right"] else "wrong"}">')


def write_label(writer: HTML5Translator, node: option_label) -> None:
    position = node["position"]
    writer.body.append(
        f'<label><input type="radio" name="choice" value="{position}">'
        f"<b>{ascii_uppercase[position]}.</b> <span>"
    )
    for child in node[0].children:  # A <label> may not hold a <p>.
        child.walkabout(writer)
    writer.body.append("</span></label>")
    raise nodes.SkipNode


def open_explanation(writer: HTML5Translator, node: explanation) -> None:
    verdict = _("✓ Right.") if node.parent["right"] else _("✗ Not quite.")
    writer.body.append(f'<div class="explanation"><strong>{verdict}</strong> ')


def close_division(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append("</div>\n")


def setup(app: Sphinx) -> None:
    edit_cells(app, to_directives)
    app.add_directive("question", Question)
    app.add_node(question, html=(open_question, close_question))
    app.add_node(answer_option, html=(open_option, close_division))
    app.add_node(option_label, html=(write_label, None))
    app.add_node(explanation, html=(open_explanation, close_division))
