"""Read text as numbers, or say which cell stands in the way."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NoReturn

import numpy as np

from lib.data.cells import BREAK, Cells
from lib.validation import Array

# These mean "no value" only among numbers: among categories, NA may be North America.
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n", "?", ".", "-", "--", "–", "—"}
)
CURRENCIES = "$€£¥₹"


def _digits(decimal: str, thousands: str) -> str:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}})+|\d+)"
    return rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"


# The two ways to write a number, by their decimal mark: 1,234.5 and 1.234,5.
DIGITS = {".": _digits(".", ","), ",": _digits(",", ".")}
SIGN = rf"(?:[-+−]?[{CURRENCIES}]?\s?|[{CURRENCIES}]\s?[-+−])"
NUMBER = {
    ".": re.compile(rf"{SIGN}{DIGITS['.']}\s?[{CURRENCIES}%]?"),
    # $1,200 is never a dollar and twenty cents.
    ",": re.compile(rf"(?!.?[$£].*,\d{{3}}$){SIGN}{DIGITS[',']}\s?[{CURRENCIES}%]?"),
}
# One number with something around it: "<5", "12 kg", "USD 30", but not "A1" or "Store 7".
QUANTITY = re.compile(rf"(\W*?|[A-Z]{{3}} |\w{{1,2}}\$ ?)({'|'.join(DIGITS.values())})(\D{{0,12}})")
PADDED = re.compile(r"0\d+")
TIME_NAME = re.compile(r"(?<![a-z])(sec|second|min|minute|hour|time|day|week|month|age)s?(?![a-z])")
LEADING_ZERO = re.compile(rb"0(?<![\d.,]0)")
TO_SHAPE = bytes.maketrans(b"012345678\1", b"9999999990")


def is_number(cell: str) -> bool:
    """Whether the text spells a number, with either decimal mark."""
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def is_missing(cell: str) -> bool:
    """Whether the text is blank or a marker such as NA."""
    return cell.lower() in MISSING


def value_of(cell: str, mark: str | None = None) -> float:
    """A number's value without its unit. By default a point is the decimal mark if it can be."""
    mark = mark or ("." if NUMBER["."].fullmatch(cell) else ",")
    return float(_undress(cell, cell, mark))


class Numerals:
    """How one column would read as numbers.

    A cell's shape is its text with 9 for each digit but a leading zero. A million numbers have a
    handful of shapes, so the patterns are matched against those.

    `shapes` are those of the cells that hold something, and `words` those that are not numbers.
    `marks` are the decimal marks that fit the most shapes. `units` are the currency and percent
    signs, with "" for a number that has none.
    """

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self._outlines = _shape(cells.text)
        self._untrimmed = set(self._outlines.split(BREAK))
        self.shapes = {s for s in map(str.strip, self._untrimmed) if not is_missing(s)}
        self._fits = {mark: set(filter(NUMBER[mark].fullmatch, self.shapes)) for mark in NUMBER}
        numbers = self._fits["."] | self._fits[","]
        self.words = self.shapes - numbers
        most = max(map(len, self._fits.values()))
        self.marks = [mark for mark, fitting in self._fits.items() if len(fitting) == most]
        self.units = set(map(_unit, numbers))

    @property
    def shown_mark(self) -> str | None:
        """The decimal mark, if all cells are numbers and only one mark fits them."""
        alone = len(self.marks) == 1 and self._fits[self.marks[0]] == self.shapes
        return self.marks[0] if alone else None

    @property
    def doubtful(self) -> set[str]:
        """The shapes, such as 9,999, whose value depends on a mark that the column leaves open."""
        either = self._fits["."] & self._fits[","] if len(self.marks) > 1 else set()
        return {shape for shape in either if "." in shape or "," in shape}

    @property
    def name_words(self) -> str:
        """The name in plain words: "orderNo" and "Order_No." both become "order no"."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.cells.name)
        return " ".join(re.findall(r"[^\W_]+|#", spaced)).lower()

    def holds_numbers(self) -> bool:
        """Whether the column is meant as numbers, even if some cells cannot be read as such."""
        if not self.words:
            return True
        if self.words == self.shapes and not any(map(QUANTITY.fullmatch, self.words)):
            return False
        counts = Counter(cell for cell in self.cells.typed() if not is_missing(cell))
        numbers, wordings, readable = set(), set(), 0
        for cell, count in counts.items():
            if is_number(cell):
                numbers.add(cell)
                readable += count
            elif quantity := QUANTITY.fullmatch(cell):
                numbers.add(quantity[2])
                wordings.add(f"{quantity[1]}#{quantity[3]}")
            else:
                wordings.add(cell)
        return 2 * readable >= counts.total() or len(numbers) > len(wordings)

    def holds_codes(self) -> bool:
        """Whether the cells are digits of one width, some with a leading zero, as postcodes are."""
        return self._is_padded() and self._has_one_width() and not self.counts_time()

    def values(self, mark: str) -> Array:
        """The numbers, with 12% as 0.12, and NaN for each cell that is not one under `mark`."""
        fitting = self._fits[mark]
        cells = _undress(self.cells.text, "".join(fitting), mark).split(BREAK)
        if unread := {shape for shape in self._untrimmed if shape.strip() not in fitting}:
            pairs = zip(cells, self._outlines.split(BREAK), strict=True)
            cells = ["nan" if shape in unread else cell for cell, shape in pairs]
        values = np.fromiter(map(float, map(str.strip, cells)), float, len(cells))
        if "%" in self.units:
            values[self.rows_like(shape for shape in fitting if "%" in shape)] /= 100
        return values

    def rows_like(self, shapes: Iterable[str]) -> list[int]:
        """The places of the cells that have one of these shapes."""
        wanted = set(shapes)
        outlines = self._outlines.split(BREAK) if wanted else []
        return [row for row, shape in enumerate(outlines) if shape.strip() in wanted]

    def check(self, values: Array, alternative: str = "") -> None:
        """Refuse cells that are not numbers of one kind. `alternative` is one more cure."""
        if self.words:
            cure = f"write one such as 1234.5, or leave the cell empty{alternative}"
            self._refuse_shapes(self.words.__contains__, f"is not a plain number: {cure}")
        if self._fits[self.marks[0]] != self.shapes:
            counts = Counter(map(str.strip, self._outlines.split(BREAK)))
            usual = max(self._fits.values(), key=lambda shapes: sum(counts[s] for s in shapes))
            self._refuse_shapes(
                (self.shapes - usual).__contains__,
                f"has another decimal mark than the other cells: use one for all{alternative}",
            )
        if len(self.units) > 1:
            filled = (cell for cell in self.cells.typed() if not is_missing(cell))
            [(unit, _)] = Counter(map(_unit, filled)).most_common(1)
            self._refuse_shapes(
                lambda shape: shape in self.shapes and _unit(shape) != unit,
                "differs from the other cells in its currency or percent sign: "
                f"use one unit for all{alternative}",
            )
        if np.isinf(values).any():
            self.cells.refuse(
                lambda cell: is_number(cell) and np.isinf(value_of(cell)),
                f"is too large to compute with: correct it{alternative}",
            )

    def check_padding(self, alternative: str) -> None:
        """Refuse leading zeros, unless they pad a time."""
        if self._is_padded() and not self.counts_time():
            self._refuse_shapes(
                lambda shape: bool(PADDED.fullmatch(shape)),
                f"starts with a zero, as a code does: remove the zero{alternative}",
            )

    def refuse_doubt(self) -> NoReturn:
        """Refuse a column whose decimal mark nothing settles."""
        self._refuse_shapes(
            self.doubtful.__contains__,
            "could hold a decimal mark or a thousands separator: save the column without "
            "thousands separators, or with four decimals",
        )

    def _is_padded(self) -> bool:
        return any(map(PADDED.fullmatch, self.shapes))

    def _has_one_width(self) -> bool:
        return all(map(str.isdecimal, self.shapes)) and len(set(map(len, self.shapes))) == 1

    def counts_time(self) -> bool:
        """Whether the name speaks of time, or the cells could be months, hours or days."""
        words = self.name_words
        if TIME_NAME.search(words) and not re.search(r"(?<![a-z])(id|code|zone)\b", words):
            return True
        return self.shapes <= {"09", "99"} and bool(np.nanmax(self.values(".")) <= 31)

    def _refuse_shapes(self, is_wrong: Callable[[str], bool], cause: str) -> NoReturn:
        self.cells.refuse(lambda cell: is_wrong(_shape(cell)), cause)


def _shape(text: str) -> str:
    marked = LEADING_ZERO.sub(b"\1", text.encode().replace(b"\1", b"\2"))
    return marked.translate(TO_SHAPE).decode()


def _unit(number: str) -> str:
    return "".join(sign for sign in CURRENCIES + "%" if sign in number)


def _undress(text: str, sample: str, mark: str) -> str:
    """The text as `float` reads numbers, without the signs and separators that `sample` has."""
    for sign in set(sample).difference("eE+-−", mark):
        if not sign.isdecimal():
            text = text.replace(sign, "")
    return text.replace(mark, ".").replace("−", "-")
