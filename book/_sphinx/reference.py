"""The `lib` reference: every public name, with its docstring.

A page asks for it with the comment "% lib-reference". JupyterLab hides a comment, where it would
show an error for a directive that it does not know.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from types import ModuleType
from typing import Protocol

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from book._sphinx.docstrings import prose, render
from book._sphinx.public import comment_on, members, public_modules, written_types


class Shown(str):
    """A default value as a reader would type it."""

    def __repr__(self) -> str:
        return str(self)


def parameters(function: Callable[..., object]) -> str:
    """A signature without `self` and annotations."""
    plain = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        if inspect.isroutine(default):
            default = Shown(default.__name__)
        if parameter.name != "self":
            plain.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(plain))


def has_constructor(cls: type) -> bool:
    is_protocol = Protocol in cls.__bases__
    return not is_protocol and (inspect.isfunction(cls.__init__) or inspect.isfunction(cls.__new__))


def constant(name: str, value: object, module: ModuleType) -> Iterator[nodes.Element]:
    # A function would be shown by its address in memory.
    shown = re.sub(r"<function \S+ at 0x\w+>", "…", repr(value))
    yield nodes.paragraph("", "", nodes.literal(text=shown))
    comment = comment_on(name, module)
    yield from prose(comment[:1].upper() + comment[1:])


def entries(owner: type | ModuleType, anchor: str) -> Iterator[nodes.definition_list_item]:
    for name, value in members(owner):
        is_function = callable(value) and inspect.isroutine(value)
        shown = name if anchor.count(".") == 1 else f".{name}"
        term = nodes.term("", "", nodes.strong(text=shown), support_smartquotes=False)
        term["ids"] = [f"{anchor}.{name}"]
        if is_function or (isinstance(value, type) and has_constructor(value)):
            term += nodes.inline(text=parameters(value))

        body = nodes.definition()
        if is_function or isinstance(value, type):
            body += render(inspect.getdoc(value), written_types(value))
        elif isinstance(value, property | cached_property | ModuleType):
            body += render(inspect.getdoc(value), {})
        else:
            body += constant(name, value, owner)
        if isinstance(value, type | ModuleType) and (inner := [*entries(value, *term["ids"])]):
            body += nodes.definition_list("", *inner, classes=["api"])
        yield nodes.definition_list_item("", term, body)


def contents(module: ModuleType) -> nodes.paragraph:
    links = nodes.paragraph(classes=["api-contents"])
    for name, _ in members(module):
        links += [nodes.reference("", name, refid=f"{module.__name__}.{name}"), nodes.Text(" ")]
    return links


class LibReference(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        sections = []
        for module in public_modules():
            name = module.__name__
            section = nodes.section(names=[name])
            section += [nodes.title(text=name), *render(module.__doc__, {}), contents(module)]
            section += nodes.definition_list("", *entries(module, name), classes=["api"])
            self.state.document.note_implicit_target(section, section)
            sections.append(section)
        return sections


def expand_comment(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = re.sub(r"(?m)^% lib-reference$", "```{lib-reference}\n```", source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", expand_comment)
    app.add_directive("lib-reference", LibReference)
