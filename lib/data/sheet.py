"""A CSV file as named columns of text."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from lib.data.cells import BREAK, Cells
from lib.data.header import count_titles, lacks_header
from lib.data.records import (
    NO_SEPARATOR,
    RowReader,
    Rows,
    choose_separator,
    count_filled,
    open_text,
)

TOP_ROWS = 30
BATCH_ROWS = 500
BATCH_CELLS = 200_000
NAMES_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Outline:
    """What a CSV file holds, without its cells.

    Attributes
    ----------
    names : length p
        The columns' names, in the file's order. An unnamed third column is "column 3".
    row_count
        How many rows below the header are not blank.
    """

    names: tuple[str, ...]
    row_count: int

    def find(self, name: str, argument: str) -> str:
        """The file's spelling of a column's name, whatever its letter case and spacing.

        Parameters
        ----------
        name
            The name as someone typed it.
        argument
            What a refusal calls the name, such as "target".

        Returns
        -------
        str
            One of `names`.

        Raises
        ------
        ValueError
            When no column has the name, or it could mean several.
        """
        matches = self._spellings.get(_plain(name), set())
        if name in matches:
            return name
        if len(matches) > 1:
            raise ValueError(
                f"{argument} {name!r} could mean any of {sorted(matches)}: type it exactly"
            )
        if not matches:
            shown = ", ".join(map(repr, self.names[:NAMES_SHOWN]))
            more = len(self.names) - NAMES_SHOWN
            raise ValueError(
                f"{argument} {name!r} is not a column of the file, whose header has {shown}"
                + (f" and {more} more" if more > 0 else "")
                + ": correct the name, or delete any title above the header"
            )
        return next(iter(matches))

    def __contains__(self, name: str) -> bool:
        """Whether a column has this name, whatever its letter case and spacing."""
        return _plain(name) in self._spellings

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        spellings = defaultdict(set)
        for name in self.names:
            spellings[_plain(name)].add(name)
        return dict(spellings)


@dataclass(frozen=True, eq=False)
class Sheet(Outline):
    """The `columns` of a file without its blank rows, and each row's place in `positions`.

    A row with too few or too many cells is cut to size, and `flaw` is the refusal that it earns.
    """

    columns: tuple[Cells, ...]
    positions: NDArray[np.int64]
    separator: str
    flaw: str | None

    def place(self, name: str) -> int:
        """Where the one column with this spelling stands."""
        first, *others = self._places[name]
        if others:
            raise ValueError(f"the header has two columns {name!r}: rename one")
        return first

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, name in enumerate(self.names):
            places[name].append(place)
        return dict(places)


def table_outline(path: str | Path) -> Outline:
    """Name a CSV file's columns and count its rows, quickly, without reading the cells.

    Parameters
    ----------
    path
        A file such as `read_table` takes.

    Returns
    -------
    Outline
        `names`, `row_count`, and `find`, which gives the file's spelling of a name.

    Raises
    ------
    ValueError
        When the file cannot be read, has no header, or has no rows.

    Examples
    --------
    >>> from lib import data
    >>> outline = data.table_outline(data.ames_path())
    >>> outline.row_count, outline.find("sale_price", "target")
    (2930, 'Sale_Price')
    """
    with open_text(path) as file:
        separator = choose_separator(file)
        header, *rows = _top(RowReader(file, separator), path).cells
        row_count = len(rows) + count_filled(file, separator)
    names = [
        _name(cell, place)
        for place, cell in enumerate(header)
        if cell.strip() or any("".join(row[place : place + 1]).strip() for row in rows)
    ]
    return Outline(tuple(names), row_count)


def read_sheet(path: str | Path, expected: Sequence[str] = ()) -> Sheet:
    """Read a file. A row that holds all the `expected` names is its header, whatever they are."""
    with open_text(path) as file:
        alone = len(expected) == 1 and _is_only_column(file, expected[0])
        separator = NO_SEPARATOR if alone else choose_separator(file)
        reader = RowReader(file, separator)
        top = _top(reader, path, expected)
        header = top.cells[0]
        texts, (lines, numbers, widths, overflows) = _gather(top.part(1), reader, len(header))
    columns = {
        place: Cells(_name(cell, place), text, lines)
        for place, (cell, text) in enumerate(zip(header, texts, strict=True))
        # A separator at the end of every line makes a column with no name and no cells.
        if cell.strip() or text.replace(BREAK, "").strip()
    }
    # Cells past the header's end must be empty and in every row, or a cell may have been split.
    short = widths <= max(columns)
    long = (overflows > 0) | (widths > max(len(header), widths.min()))
    flaw = None
    if short.any():
        flaw = (
            f"line {lines[short.argmax()]} has fewer cells than the header in line {top.lines[0]}: "
            "give it one cell for each name, or delete it"
        )
    elif long.any():
        flaw = (
            f"line {lines[long.argmax()]} has more cells than the header in line {top.lines[0]}: "
            f"give it one cell for each name, with quotes around any that contains {separator!r}"
        )
    names = tuple(column.name for column in columns.values())
    positions = numbers - top.numbers[0] - 1
    return Sheet(names, len(lines), tuple(columns.values()), positions, separator, flaw)


def _top(reader: RowReader, path: str | Path, expected: Sequence[str] = ()) -> Rows:
    """The header, and the few rows below it that show it to be one."""
    top = reader.take(TOP_ROWS)
    if not top.cells:
        raise ValueError(f"path {str(path)!r} is empty")
    wanted = set(map(_plain, expected))
    named = (i for i, row in enumerate(top.cells) if wanted and wanted <= set(map(_plain, row)))
    place = next(named, None)
    top = top.part(count_titles(top.cells) if place is None else place)
    if place is None and (len(top.cells) > 1 or expected) and lacks_header(top.cells):
        raise ValueError(
            f"the file has no header, as line {top.lines[0]} holds values and not names: "
            "add a line above it that names each column"
        )
    if len(top.cells) < 2:
        raise ValueError(f"path {str(path)!r} has no rows below its header")
    return top


def _is_only_column(file: TextIO, name: str) -> bool:
    """Whether a top line is just this name, so that a comma in the file separates nothing."""
    lines = list(map(_plain, islice(filter(str.strip, file), 2)))
    file.seek(0)
    # Under a title that happens to be the name, the header holds the name again.
    return lines[:1] == [_plain(name)] and lines[0] not in "".join(lines[1:])


def _gather(batch: Rows, reader: RowReader, width: int) -> tuple[list[str], NDArray[np.int64]]:
    """Each column's text; and each row's line, number, width, and whether it overflows.

    Rows are turned into columns a batch at a time, so that few cells are ever separate objects.
    """
    pieces, facts = [], []
    while rows := batch.cells:
        widths = np.fromiter(map(len, rows), np.int64)
        overflows = np.zeros_like(widths)
        for i in np.flatnonzero(widths != width).tolist():
            overflows[i] = any(map(str.strip, rows[i][width:]))
            rows[i] = (rows[i] + [""] * width)[:width]
        facts.append(np.array([batch.lines, batch.numbers, widths, overflows]))
        pieces.append(list(map(BREAK.join, zip(*rows, strict=True))))
        batch = reader.take(min(BATCH_ROWS, max(BATCH_CELLS // width, TOP_ROWS)))
    return list(map(BREAK.join, zip(*pieces, strict=True))), np.hstack(facts)


def _name(cell: str, place: int) -> str:
    return unicodedata.normalize("NFC", cell.strip()) or f"column {place + 1}"


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace('"', "").split())
