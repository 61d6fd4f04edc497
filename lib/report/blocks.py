"""What a report is made of: plain data, which says nothing of where it will be shown."""

import numbers
import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Paragraph:
    """Some `text`, with no markup in it. It is `strong` if the reader must not miss it."""

    text: str
    strong: bool = False


@dataclass(frozen=True)
class Table:
    """A `header` and `rows` of text. `numeric` says of each column whether it holds numbers.

    A table with a `fold` is for looking things up: a page hides it under that label until it is
    opened, and plain text leaves it out.
    """

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]
    fold: str = ""


@dataclass(frozen=True)
class Picture:
    """A matplotlib `figure`, with plain text: `alt` for those who cannot see it, and `caption`."""

    figure: Figure
    alt: str
    caption: str = ""


Block = Paragraph | Table | Picture


@dataclass(frozen=True)
class Section:
    """One part of a report: a `heading` and its `blocks`, each a Paragraph, Table or Picture.

    `guide` holds paragraphs that explain the blocks to someone who has not read the book.
    """

    heading: str
    blocks: tuple[Block, ...]
    guide: tuple[str, ...] = ()


def tabulate(frame: pd.DataFrame, formats: str | Mapping[str, str] = ".3g") -> Table:
    """`frame` as text, with its row labels unless they just count the rows."""
    columns = [
        [str(name), *(_entry(value, formats, name) for value in column)]
        for name, column in frame.items()
    ]
    numeric = [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]
    if frame.index.name or not isinstance(frame.index, pd.RangeIndex):
        columns.insert(0, [str(frame.index.name or ""), *map(str, frame.index)])
        numeric.insert(0, False)
    header, *rows = zip(*columns, strict=True)
    return Table(header, tuple(rows), tuple(numeric))


def _entry(value: object, formats: str | Mapping[str, str], column: str) -> str:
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
