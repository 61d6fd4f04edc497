"""A CSV file as a stream of records. A record is a row, and may span lines inside quotes."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

# The rarest in ordinary text come first, and win a tie.
SEPARATORS = "\t;|,"
NO_SEPARATOR = "\0"
ALL_BUT_QUOTES_AND_BREAKS = bytes(set(range(256)) - set(b'"\n'))


class Record(NamedTuple):
    """The `cells` of the row that starts in `line`. A spreadsheet numbers it `row`."""

    line: int
    row: int
    cells: list[str]


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """The open file. A failure to read it becomes a ValueError."""
    path = Path(path).expanduser()
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        raise ValueError(f'{path.name!r} is not UTF-8 text: save it as "CSV UTF-8"') from None
    except OSError as error:
        raise ValueError(
            f"path {str(path.absolute())!r} cannot be read: {error.strerror}"
        ) from None


def choose_separator(file: TextIO) -> str:
    """The separator that splits most of the top lines. The file is left at its start."""
    lines = [line[:2000] for line in islice(filter(str.strip, file), 30)]
    file.seek(0)

    def merit(separator: str) -> tuple[int, int]:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        split = sum(len(row) > 1 for row in rows)
        # Lines joined by quotes are one row, so count the rows that stay whole.
        return split - len(rows) if split else -len(lines) - 1, -"".join(chain(*rows)).count('"')

    return max(SEPARATORS, key=merit)


def filled_records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """The records that are not blank."""
    return (record for record in _records(lines, separator) if any(map(str.strip, record.cells)))


def count_filled(file: TextIO, separator: str) -> int:
    """How many records are not blank, from here to the file's end."""
    count = 0
    while text := file.read(2**18) + file.readline():
        block = text.encode() + b"\n"
        if '"' in text and b'"' in block.translate(None, ALL_BUT_QUOTES_AND_BREAKS).replace(
            b'""', b""
        ):
            # A line leaves a quote open, so lines are not records here.
            lines = io.StringIO(text).readlines()
            rows = csv.reader(chain(lines, file), delimiter=separator, skipinitialspace=True)
            try:
                while rows.line_num < len(lines):
                    count += any(map(str.strip, next(rows)))
            except csv.Error:
                raise _open_quote("a line") from None
        else:
            content = block.translate(None, f' \t"{separator}'.encode())
            breaks = np.frombuffer(content, np.uint8) == ord("\n")
            count += int(np.count_nonzero(breaks[1:] > breaks[:-1]))
    return count


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    taken: list[str] = []

    def take(text: str) -> str:
        if "\0" in text:
            raise UnicodeDecodeError("utf-8", b"\0", 0, 1, "no text holds this byte")
        taken.append(text)
        return text

    line, rows = 1, csv.reader(map(take, lines), delimiter=separator, skipinitialspace=True)
    try:
        for row, cells in enumerate(rows, start=1):
            if len(taken) > 1:  # A stray quote would swallow the rows below it.
                next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            yield Record(line, row, cells)
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise _open_quote(f"line {line}") from None


def _open_quote(place: str) -> ValueError:
    return ValueError(f"{place} has a quotation mark that is not closed: close it or delete it")
