"""Code and tables on the page."""

import ast
import inspect
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

import pandas as pd
from numpy.typing import ArrayLike

from lib.notebook.output import publish
from lib.report.blocks import Table, tabulate
from lib.report.markup import table_markup
from lib.report.text import table_text

Definition = Callable[..., object] | ModuleType | str | os.PathLike[str]
Tabular: TypeAlias = (
    pd.DataFrame | Mapping[str, ArrayLike] | Iterable[Mapping[str, object]] | ArrayLike
)
_LANGUAGES = {".py": "python", ".R": "r"}


def source(*definitions: Definition) -> None:
    """Show the real code of functions or classes, or of files given by their paths.

    Parameters
    ----------
    *definitions
        Functions, classes or paths. Each docstring in them is cut to its first paragraph.

    Examples
    --------
    Outside Jupyter only the name is printed.

    >>> from lib import penalties
    >>> from lib.notebook import source
    >>> source(penalties.soft_threshold)
    The code of soft_threshold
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


def table(rows: Tabular, formats: str | Mapping[str, str] = ".3g") -> None:
    """Show a DataFrame, or anything that makes one, with its text exactly as typed.

    Parameters
    ----------
    rows
        A DataFrame, a mapping from names to columns, or a list of rows. Row labels are shown
        unless they just count the rows.
    formats
        A format such as ".2f" for every float, or one for each column by name.

    Examples
    --------
    >>> from lib.notebook import table
    >>> table({"method": ["ridge", "lasso"], "gain": [0.8512, -0.02]}, {"gain": ".1%"})
    method  gain
    ridge   85.1%
    lasso   −2.0%
    """
    show_table(tabulate(pd.DataFrame(rows), formats))


def show_table(block: Table) -> None:
    """One output, with the table as markup and as text. The text of a folded one is its label."""
    publish({"text/html": table_markup(block), "text/plain": block.fold or table_text(block)})
