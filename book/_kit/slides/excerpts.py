"""Turn a piece of the chapter's page into what a slide shows of it."""

import copy
import html
import textwrap

from bs4 import Tag
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from book._kit.slides.marks import Item, MarkError
from book._kit.slides.material import holds, only

PUNCTUATION = [f"mjx-c{ord(mark):X}" for mark in ",.;"]


def excerpt(item: Item, found: Tag) -> str:
    """The markup for any item but a figure or a line of the slide's own."""
    match item.kind:
        case "box":
            return str(_detached(found.parent))
        case "formula":
            return _formula(_detached(found))
        case "myth":
            return f'<p class="myth">{_detached(found).decode_contents()}</p>'
        case "code":
            return _code(found, item.text, item.options.get("to"))
        case "output":
            [line] = (line for line in found.get_text().splitlines() if holds(line, item.text))
            look = "check" if found.name == "p" else "printed"
            return f'<p class="{look}">{html.escape(line)}</p>'
        case "table":
            return _table(_detached(found), item.options.get("rows"))
        case "question":
            return _question(_detached(found), item.text)
    return str(_detached(found))


def _detached(tag: Tag) -> Tag:
    """A copy without links and ids, which belong to the page."""
    tag = copy.copy(tag)
    for link in tag.find_all("a"):
        link.unwrap()
    for element in [tag, *tag.find_all(id=True)]:
        del element["id"]
    return tag


def _formula(display: Tag) -> str:
    """Without the commas and the full stop of the sentence that its lines stood in."""
    for line in [*display.find_all("mjx-mtr"), display]:
        if (last := line.find_all("mjx-c")[-1])["class"][0] in PUNCTUATION:
            last.extract()
    return str(display)


def _code(listing: Tag, first: str, last: str | None) -> str:
    lines = listing.get_text().splitlines()
    start = next(number for number, line in enumerate(lines) if holds(line, first))
    ends = (number for number in range(start, len(lines)) if holds(lines[number], last or first))
    if (end := next(ends, None)) is None:
        raise MarkError(f"no line from {first!r} on holds {last!r}")
    lexer = get_lexer_by_name(listing.parent.parent["class"][0].removeprefix("highlight-"))
    return highlight(textwrap.dedent("\n".join(lines[start : end + 1])), lexer, HtmlFormatter())


def _table(table: Tag, pieces: list[str] | None) -> str:
    if pieces:
        rows = [(row.get_text(" "), row.extract()) for row in table.select("tbody > tr")]
        table.tbody.extend([only("row", str(piece), rows) for piece in pieces])
    return str(table)


def _question(form: Tag, name: str) -> str:
    """A step marks the right option and gives its reason. A click on another gives that one's."""
    options, reasons = [], []
    for option in form.select(".option"):
        verdict = option["class"][-1]
        option.input["name"] = name
        options.append(f'<div class="{verdict}">{option.label}</div>')
        reasons.append(f'<div class="{verdict}">{option.select_one(".explanation")}</div>')
    return (
        f'<div class="poll">{form.select_one(".question-text")}<i class="fragment"></i>'
        f'<div class="options" role="radiogroup" aria-label="{form.legend.get_text()}">'
        f'{"".join(options)}</div><div class="reasons">{"".join(reasons)}</div></div>'
    )
