"""Code and tables on the page."""

import ast
import inspect
import numbers
import os
import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from lib.notebook.output import as_typed, publish

_LANGUAGES = {".py": "python", ".R": "r"}


def source(*definitions: Any) -> None:
    """Show the real code of functions or classes, or of files given by their paths.

    Each docstring is cut to its first paragraph.
    """
    for definition in definitions:
        if isinstance(definition, str | os.PathLike):
            path = Path(definition)
            name, code = path.name, path.read_text(encoding="utf-8")
            language = _LANGUAGES.get(path.suffix, "text")
        else:
            name, code = definition.__name__, textwrap.dedent(inspect.getsource(definition))
            language = "python"
        if language == "python":
            code = _with_short_docstrings(code)
        fence = "``" + max(re.findall("`+", code), key=len, default="`")
        block = f"{fence}{language}\n{code.rstrip()}\n{fence}"
        publish({"text/markdown": block, "text/plain": f"The code of {name}"})


def _with_short_docstrings(code: str) -> str:
    documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    docstrings = [
        node.body[0]
        for node in ast.walk(ast.parse(code))
        if isinstance(node, documented) and ast.get_docstring(node)
    ]
    lines = code.split("\n")
    for docstring in sorted(docstrings, key=lambda node: -node.lineno):
        place = slice(docstring.lineno - 1, docstring.end_lineno)
        first, *rest = re.split(r"\n\s*\n", "\n".join(lines[place]))
        if rest:
            quotes = re.findall("\"{3}|'{3}", first)[0]
            own_line = "\n" in first or first.endswith(quotes[0])
            lines[place] = [first + ("\n" + " " * docstring.col_offset) * own_line + quotes]
    return "\n".join(lines)


def table(rows: Any, formats: str | Mapping[str, str] = ".3g") -> None:
    """Show a DataFrame, or anything that makes one, with its text exactly as typed.

    `formats` is a format such as ".2f" for every float, or one for each column by name. Row
    labels are shown unless they just count the rows.
    """
    frame = pd.DataFrame(rows)
    columns = [
        [str(name), *(_entry(value, formats, name) for value in column)]
        for name, column in frame.items()
    ]
    kinds = ["number" if pd.api.types.is_numeric_dtype(kind) else "words" for kind in frame.dtypes]
    if frame.index.name or not isinstance(frame.index, pd.RangeIndex):
        columns.insert(0, [str(frame.index.name or ""), *map(str, frame.index)])
        kinds.insert(0, "words")
    header, *body = lines = list(zip(*columns, strict=True))

    def row(tag: str, texts: tuple[str, ...]) -> str:
        cells = (_cell(tag, text, kind) for text, kind in zip(texts, kinds, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    markup = (
        '<div class="book-table mathjax_ignore" tabindex="0">'
        f"<table><thead>{row('th', header)}</thead>\n<tbody>\n"
        + "\n".join(row("td", texts) for texts in body)
        + "\n</tbody></table></div>"
    )
    widths = [max(map(len, column)) for column in columns]
    plain = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    publish({"text/html": markup, "text/plain": plain})


def _entry(value: Any, formats: str | Mapping[str, str], column: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return str(value)
    named = not isinstance(formats, str) and column in formats
    if isinstance(value, numbers.Integral) and not named:
        return str(value)
    text = format(value, formats if isinstance(formats, str) else formats.get(column, ".3g"))
    # Round-off decides the sign of a zero, and it differs between machines.
    return text.lstrip("+-") if not re.search("[1-9n]", text) else text.replace("-", "−")


def _cell(tag: str, text: str, kind: str) -> str:
    tag = tag if text else "td"
    side = "right" if kind == "number" else "left"
    return f'<{tag} style="text-align:{side}">{as_typed(text)}</{tag}>'
