"""A CSV file as rows of cells. A row may span several lines, inside quotes."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, compress, islice, pairwise, tee
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

# The rarest in ordinary text come first, and win a tie.
SEPARATORS = "\t;|,"
NO_SEPARATOR = "\0"
ALL_BUT_QUOTES_AND_BREAKS = bytes(set(range(256)) - set(b'"\n'))


class Rows(NamedTuple):
    """The `cells` of some rows, the `lines` that they start in, and a spreadsheet's `numbers`."""

    cells: list[list[str]]
    lines: NDArray[np.int64]
    numbers: NDArray[np.int64]

    def part(self, start: int, stop: int | None = None) -> "Rows":
        """A slice of these rows."""
        return Rows(self.cells[start:stop], self.lines[start:stop], self.numbers[start:stop])


class RowReader:
    """Takes rows from a file in batches, which is several times as fast as one by one."""

    def __init__(self, file: TextIO, separator: str) -> None:
        lines, self._raw = tee(file)
        self._reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        self._taken = 0

    def take(self, count: int) -> Rows:
        """The next `count` rows that are not blank, or as many as are left."""
        cells: list[list[str]] = []
        places = [np.empty((2, 0), np.int64)]
        while len(cells) < count:
            rows, lines = self._parse(count - len(cells))
            if not rows:
                break
            filled = list(map(bool, map(str.strip, map("".join, rows))))
            cells += compress(rows, filled)
            places.append(np.array([lines, self._taken + 1 + np.arange(len(rows))])[:, filled])
            self._taken += len(rows)
        return Rows(cells, *np.hstack(places))

    def _parse(self, count: int) -> tuple[list[list[str]], NDArray[np.int64]]:
        """The next rows, blank or not, and their lines."""
        first, rows = self._reader.line_num + 1, []
        try:
            for row in islice(self._reader, count):
                rows.append(row)
        except csv.Error:
            raise _open_quote(f"line {first + sum(map(_span, rows))}") from None
        raw = list(islice(self._raw, self._reader.line_num + 1 - first))
        if "\0" in "".join(raw):
            raise _not_text(first + ["\0" in line for line in raw].index(True))
        if len(raw) == len(rows):
            return rows, first + np.arange(len(rows))
        starts = np.cumsum([0, *map(_span, rows)])
        for start, stop in pairwise(starts):
            try:
                if stop - start > 1:  # A stray quote would swallow the rows below it.
                    next(csv.reader(raw[start:stop], self._reader.dialect, strict=True))
            except csv.Error:
                raise _open_quote(f"line {first + start}") from None
        return rows, first + starts[:-1]


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """The open file. A failure to read it becomes a ValueError."""
    path = Path(path).expanduser()
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        before = path.read_text(encoding="utf-8", errors="replace").partition("\ufffd")[0]
        raise _not_text(before.count("\n") + 1) from None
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


def count_filled(file: TextIO, separator: str) -> int:
    """How many rows are not blank, from here to the file's end."""
    count = 0
    while text := file.read(2**18) + file.readline():
        block = text.encode() + b"\n"
        if '"' in text and _leaves_quote_open(block):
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


def _span(row: list[str]) -> int:
    return 1 + "".join(row).count("\n")


def _leaves_quote_open(block: bytes) -> bool:
    """Whether some line has an odd number of quotation marks."""
    return b'"' in block.translate(None, ALL_BUT_QUOTES_AND_BREAKS).replace(b'""', b"")


def _open_quote(place: str) -> ValueError:
    return ValueError(f"{place} has a quotation mark that is not closed: close it or delete it")


def _not_text(line: int) -> ValueError:
    return ValueError(f'line {line} is not UTF-8 text: save the table as "CSV UTF-8"')
