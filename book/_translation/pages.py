"""Translate a page: its Markdown, and all that its code shows. The code itself is shared."""

import html
import re
from functools import partial
from pathlib import PurePath
from typing import Any

from book._tools.outputs import Cell
from book._translation.figures import translate_figure
from book._translation.markdown import translate_markdown
from book._translation.messages import Message, Translate, output_or_english, translated_output
from book._translation.words import _

# The types of output that lib/notebook gives on the site.
FIGURE = "application/vnd.regularization-checked.figure+json"
QUESTION = "application/vnd.regularization-checked.question+json"
# The text of a check, a table's cell or fold, or a report's paragraph.
HTML_TEXT = re.compile(
    r"(?P<opening><(?P<tag>p|td|th|summary)\b[^>]*>(?:<strong>)?(?P<tick>✓ )?)"
    r"(?P<text>.*?)(?=(?:</strong>)?</(?P=tag)>)",
    re.DOTALL,
)
# The spaces that line up a printed column, and the tick of a check.
PRINTED_TEXT = re.compile(r"(?m)^( *(?:✓ )?)(.+)")


def translate_text_page(page: PurePath, source: str, translate: Translate) -> str:
    if page.stem == "bibliography":  # Its entries stay as they were published.
        opening, *entries = re.split(r"(?m)^(?=## )", source, maxsplit=1)
        return translate_markdown(opening, translate) + "".join(entries)
    if page.stem == "benchmarks":
        return translate_markdown(source, partial(_measurement, translate))
    return translate_markdown(source, translate)


def _measurement(translate: Translate, message: Message) -> str | None:
    """A benchmark's table is an output, so that measuring again outdates no translation."""
    if message.place == "table":
        return translated_output(message.text, message.place, translate)
    return translate(message)


def translate_cells(cells: list[Cell], translate: Translate) -> list[Cell]:
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = translate_markdown("".join(cell["source"]), translate)
        for output in cell.get("outputs", []):
            if "text" in output:
                output["text"] = _printed("".join(output["text"]), translate)
            else:
                _translate_display(output["data"], translate)
    return cells


def _printed(text: str, translate: Translate) -> str:
    return PRINTED_TEXT.sub(
        lambda line: line[1] + output_or_english(line[2], "printed", translate), text
    )


def _translate_display(forms: dict[str, Any], translate: Translate) -> None:
    if question := forms.get(QUESTION):
        place = f"question {question['name']}"
        question["question"] = translate_markdown(question["question"], translate, place)
        for option in question["options"]:
            option["text"] = translate_markdown(option["text"], translate, f"{place}, option")
            option["why"] = translate_markdown(option["why"], translate, f"{place}, explanation")
    elif FIGURE in forms:
        caption = forms[FIGURE]["caption"]
        name = caption["label"].lower() if caption else "figure"
        forms["text/html"] = translate_figure(forms["text/html"], name, translate)
        if caption:
            caption["text"] = translate_markdown(caption["text"], translate, f"{name}, caption")
            caption["label"] = _("Figure {number}").format(number=name.split()[-1])
    elif "text/html" in forms:
        forms["text/html"] = _markup(forms["text/html"], translate)


def _markup(markup: str, translate: Translate) -> str:
    def replace(found: re.Match[str]) -> str:
        english = html.unescape(re.sub(r"</?span>", "", found["text"]))
        place = "check" if found["tick"] else "report" if found["tag"] == "p" else "table"
        return found["opening"] + html.escape(output_or_english(english, place, translate))

    return HTML_TEXT.sub(replace, markup)
