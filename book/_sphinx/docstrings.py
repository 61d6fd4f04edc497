"""Take a docstring in NumPy's format apart, and turn its parts into document nodes.

The text is not markup, since it is full of | and *. Only `backticks`, indented blocks and
examples are given any meaning.
"""

import inspect
import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from docutils import nodes

LISTS = ("Parameters", "Attributes", "Returns", "Yields", "Raises")


class Item(NamedTuple):
    """One entry of a list, such as "X, y : shape (n, p)" with the indented lines below it."""

    names: list[str]
    shape: str
    meaning: str


def sections(docstring: str | None) -> dict[str, str]:
    """The text under each heading. What comes before the first is under ""."""
    # The blank line tells a heading from an underlined line that an example prints.
    parts = re.split(r"\n\n(\w[\w ]*)\n-{3,}\n", inspect.cleandoc(docstring or ""))
    return dict(zip(["", *parts[1::2]], parts[::2], strict=True))


def items(section: str) -> Iterator[Item]:
    for head, meaning in re.findall(r"^(\S.*)((?:\n+ .*)*)", section, flags=re.MULTILINE):
        names, _, shape = head.partition(" : ")
        yield Item(names.split(", "), shape, textwrap.dedent(meaning).strip("\n"))


def inline(text: str) -> Iterator[nodes.Node]:
    for position, part in enumerate(re.split(r"`([^`]+)`", text)):
        yield nodes.literal(part, part) if position % 2 else nodes.Text(part)


def prose(text: str) -> Iterator[nodes.Element]:
    for block in re.split(r"\n\s*\n", text.strip("\n")):
        words, prompt, code = block.partition(">>> ")
        for indented, lines in groupby(words.splitlines(), lambda line: line.startswith("    ")):
            joined = textwrap.dedent("\n".join(lines))
            if indented:
                yield nodes.literal_block(joined, joined, language="none")
            else:
                # A quoted value or a --flag must stay as it is typed.
                yield nodes.paragraph("", "", *inline(joined), support_smartquotes=False)
        if prompt:
            yield nodes.literal_block(prompt + code, prompt + code, language="pycon")


def listed(item: Item, types: Mapping[str, str]) -> list[nodes.Element]:
    """An item's names with their types and shape, then what it means."""
    head = nodes.paragraph(classes=["api-item"], support_smartquotes=False)
    head += nodes.strong(text=", ".join(item.names))
    kinds = [types.get(name.lstrip("*"), "") for name in item.names]
    if len(set(kinds)) == 1:
        kinds = kinds[:1]
    if detail := ", ".join(filter(None, [*kinds, item.shape])):
        head += [nodes.Text(" "), nodes.inline("", "", *inline(detail))]
    return [head, nodes.container("", *prose(item.meaning), classes=["api-meaning"])]


def render(docstring: str | None, types: Mapping[str, str]) -> Iterator[nodes.Element]:
    """The whole docstring, with each parameter's or field's entry of `types` beside its name."""
    for heading, text in sections(docstring).items():
        if heading:
            yield nodes.paragraph(text=heading, classes=["api-heading"])
        if heading in LISTS:
            for item in items(text):
                yield from listed(item, types if heading in ("Parameters", "Attributes") else {})
        else:
            yield from prose(text)
