"""Which of a file's top rows names the columns."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lib.data.numerals import is_missing, is_number, value_of


def count_titles(top: Sequence[list[str]]) -> int:
    """How many rows stand above the header. A title is mostly empty, or shorter than the rows."""
    counts = [sum(map(bool, map(str.strip, row))) for row in top]
    most = max(counts)
    usual = min(most, float(np.median(list(map(len, top)))))
    wide = (i for i, row in enumerate(top) if 2 * counts[i] > most and len(row) >= usual)
    place = next(wide, 0)
    return place if 0 < place < len(top) - 1 and not lacks_header(top[place:]) else 0


def lacks_header(top: Sequence[list[str]]) -> bool:
    """Whether the first of these rows is one more example, like those below it."""
    labels, unlike, recurring = [], [], []
    for name, cells in _columns(top):
        numbers = [value_of(cell) for cell in cells if is_number(cell)]
        if is_number(name) and 2 * len(numbers) >= len(cells):
            labels.append(value_of(name))
            unlike.append(_stands_apart(name, numbers))
        elif not is_missing(name):
            if 2 * len(numbers) > len(cells):
                return False  # A word above numbers is a name.
            recurring.append(_recurs(name, cells))
    if not labels:
        return len(recurring) > 1 and all(recurring)
    if any(recurring) or len(set(labels)) < len(labels):
        return True
    return not _is_scale(labels, unlike)


def _columns(top: Sequence[list[str]]) -> Iterator[tuple[str, list[str]]]:
    """Each column's top cell, and the cells below it that hold a value."""
    header, *rows = top
    for place, name in enumerate(header):
        cells = (row[place].strip() for row in rows if place < len(row))
        yield name.strip(), [cell for cell in cells if not is_missing(cell)]


def _stands_apart(name: str, numbers: list[float]) -> bool:
    """Whether a number is far from those below it, or is whole where few of them are."""
    whole = list(map(float.is_integer, numbers))
    if not numbers or (name.isdecimal() and len(numbers) > 4 and 5 * sum(whole) < len(numbers)):
        return True
    low, high = min(numbers), max(numbers)
    margin = max(high - low, 0.1 * abs(high), all(whole)) * (1 + 4 / len(numbers))
    return not low - margin <= value_of(name) <= high + margin


def _recurs(name: str, cells: list[str]) -> bool:
    """Whether a text comes again below, or has their pattern of digits, as a date or an id has."""
    pattern = re.sub(r"\d+", "0", name)
    return name in cells or ("0" in pattern and pattern in {re.sub(r"\d+", "0", c) for c in cells})


def _is_scale(labels: list[float], unlike: list[bool]) -> bool:
    """Whether distinct numbers name columns, as years, wavelengths and 0, 1, 2 do."""
    steps = np.diff(labels)
    in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    if all(label in range(1900, 2101) for label in labels) and in_order:
        return len(labels) > 1 or unlike[0]
    if len(labels) == 1:
        return labels[0] == 0 and unlike[0]
    if labels == list(range(len(labels))):
        return len(labels) > 2 or any(unlike)
    if in_order and len(labels) > 2 and np.ptp(steps) <= 0.01 * abs(steps[0]):
        return len(labels) > 3 or labels == [1, 2, 3] or any(unlike)
    return 2 * sum(unlike) > len(labels) if in_order else all(unlike)
