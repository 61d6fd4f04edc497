"""Cut a page into the places that a search can lead to: sections, exercises and `lib` entries."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from docutils.utils.math import tex2unichar
from sphinx_exercise.nodes import is_exercise_node, solution_node

from book._sphinx.questions import question
from book._translation.messages import HAN

ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
SYMBOLS = {
    **tex2unichar.mathalpha,
    **tex2unichar.mathord,
    **tex2unichar.mathbin,
    **tex2unichar.mathrel,
    **tex2unichar.mathop,
    **{name: name for name in ("log", "exp", "max", "min", "cos", "sin")},
    **{"lVert": "‖", "rVert": "‖", "lvert": "|", "rvert": "|", "sqrt": "√", "dots": "…"},
}


@dataclass
class Passage:
    id: str
    title: str
    text: str = ""
    code: str = ""
    # "Exercise", in the edition's language, if it is one.
    kind: str = ""


def with_colon(label: str) -> str:
    return label + ("：" if re.search(f"[{HAN}]", label) else ": ")


def plain_maths(tex: str) -> str:
    """A formula as it might be typed in a message, for an excerpt."""
    tex = re.sub(r"\\[td]?frac\s*(\w|\{[^{}]*\})(\w|\{[^{}]*\})", r"(\1)/(\2)", tex)
    tex = re.sub(r"\(\{?(\\?\w+)\}?\)(?=/)|(?<=/)\(\{?(\\?\w+)\}?\)", r"{\1\2}", tex)
    tex = re.sub(r"\\(hat|bar|tilde)\s*(\\?\w+|\{[^{}]*\})", lambda m: m[2] + ACCENTS[m[1]], tex)
    tex = re.sub(r"\\([a-zA-Z]+)", lambda command: SYMBOLS.get(command[1], ""), tex)
    return re.sub(r"\\.|[{}]", "", tex.replace(r"\|", "‖"))


def words(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return plain_maths(node.astext())
    if isinstance(node, nodes.math_block):
        return " […] "
    if isinstance(node, nodes.Text):
        return node.astext()
    return "" if isinstance(node, nodes.raw) else "".join(map(words, node.children))


def inside(tag: str, markup: str) -> str:
    found = re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", markup, flags=re.DOTALL)
    return html.unescape(re.sub(r"<[^>]+>", "", " ".join(found)))


def start(node: nodes.Node) -> Passage | None:
    """The passage that begins at `node`, if one does."""
    # An exercise wraps its body in a section that has no title.
    if isinstance(node, nodes.section) and isinstance(node[0], nodes.title):
        return Passage("" if node.parent is node.document else node["ids"][0], words(node[0]))
    if is_exercise_node(node):
        return Passage(node["label"], words(node[0][-1]), kind=words(node[0][0]))
    if isinstance(node, nodes.definition_list_item) and "api" in node.parent["classes"]:
        return Passage(node[0]["ids"][0], node[0]["ids"][0])
    return None


def passages(parent: nodes.Element, current: Passage) -> Iterator[Passage]:
    """The passages within `parent`. What belongs to none of them is added to `current`."""
    for node in parent.children:
        if isinstance(node, solution_node | question | nodes.comment | nodes.Text):
            continue  # An excerpt must not give an answer away, or quote a wrong one.
        if inner := start(node):
            yield inner
            yield from passages(node, inner)
        elif isinstance(node, nodes.math_block):
            current.text += " […]"
        elif isinstance(node, nodes.raw):
            current.code += " " + inside("pre", node.astext())
        elif isinstance(node, nodes.literal_block | nodes.term):
            current.code += " " + node.astext()
        elif isinstance(node, nodes.paragraph):
            if not {"api-contents", "api-heading"} & {*node["classes"]}:
                current.text += " " + words(node)
        elif isinstance(node, nodes.title):
            if isinstance(parent, nodes.admonition):
                current.text += " " + with_colon(words(node))
        else:
            yield from passages(node, current)
