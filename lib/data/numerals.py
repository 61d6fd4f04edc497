"""Read columns of text as numbers, or say which cell stands in the way.

A column is a Series of text, indexed by line number.
"""

import math
import re

import pandas as pd

# These mean "no value" only among numbers: among categories, NA may be North America.
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n", "?", ".", "-", "--", "–", "—"}
)


def _digits(decimal: str, thousands: str) -> str:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}})+|\d+)"
    return rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"


# The two ways to write a number, by their decimal mark: 1,234.5 and 1.234,5.
DIGITS = {".": _digits(".", ","), ",": _digits(",", ".")}
NUMBER = {
    mark: re.compile(rf"([-+−]?)([$€£¥₹]?)\s?([-+−]?)({digits})\s?([$€£¥₹%]?)")
    for mark, digits in DIGITS.items()
}
PLAIN = re.compile(r"-?(?:0|[1-9]\d{0,19})(?:\.\d+)?(?:[eE][-+]?\d\d?)?")
# One number with something around it: "<5", "12 kg", "USD 30", but not "A1" or "Store 7".
QUANTITY = re.compile(rf"(\W*?|[A-Z]{{3}} |\w{{1,2}}\$ ?)({'|'.join(DIGITS.values())})(\D{{0,12}})")


def filled(column: pd.Series) -> pd.Series:
    """The cells that are neither blank nor a marker such as NA."""
    return column[~column.str.lower().isin(MISSING)]


def is_number(cell: str) -> bool:
    """Whether the text spells a number, with either decimal mark."""
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def is_missing(cell: str) -> bool:
    """Whether the text is blank or a marker such as NA."""
    return cell.lower() in MISSING


def value_of(cell: str) -> float:
    """A cell's number, with a decimal point if that fits."""
    return _value(cell, "." if NUMBER["."].fullmatch(cell) else ",")


def holds_numbers(column: pd.Series) -> bool:
    """Whether a column is meant as numbers, even if some of its cells cannot be read as such."""
    if all(map(PLAIN.fullmatch, filter(None, column.tolist()))):
        return True
    counts = filled(column).value_counts()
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
    return 2 * readable >= counts.sum() or len(numbers) > len(wordings)


def read_numbers(table: pd.DataFrame, semicolons: bool, cure: str) -> dict[str, pd.Series]:
    """Each column as floats, with NaN where a value is missing. `cure` ends each refusal."""
    readings = {name: _readings(filled(column), cure) for name, column in table.items()}
    # 1,234 can be read both ways; a column that cannot shows which way the file is written.
    marks = {mark for ways in readings.values() if len(ways) == 1 for mark in ways}
    numbers = {}
    for name, ways in readings.items():
        mark = next(iter(ways)) if len(ways) == 1 else _settle(table[name], ways, marks, semicolons)
        numbers[name] = ways[mark].reindex(table.index)
    return numbers


def _value(cell: str, mark: str) -> float:
    """The cell's number if `mark` is the decimal mark, and NaN if it then has none."""
    match = NUMBER[mark].fullmatch(cell)
    if not match:
        return math.nan
    sign, before, late_sign, digits, after = match.groups()
    if (sign and late_sign) or (before in ("$", "£") and mark == "," and "," in digits[-4:-3]):
        return math.nan  # $1,200 is never a dollar and twenty cents
    size = float(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", "."))
    if math.isinf(size):
        return math.nan
    return (-size if sign + late_sign in ("-", "−") else size) / (100 if after == "%" else 1)


def _readings(column: pd.Series, cure: str) -> dict[str, pd.Series]:
    """The column's values under each decimal mark that fits all its cells."""
    distinct = column.unique().tolist()
    if all(map(PLAIN.fullmatch, distinct)) and any(math.isnan(_value(c, ",")) for c in distinct):
        return {".": column.astype(float)}  # the usual column, read without the slow tests below
    ways = {
        mark: column.map({cell: _value(cell, mark) for cell in distinct}).astype(float)
        for mark in NUMBER
    }
    unread = min((values.isna() for values in ways.values()), key=lambda failed: failed.sum())
    _refuse(
        column[unread],
        "is not a number, or not written like the others. Write a plain number such as 1234.5, "
        f"or leave the cell empty.{cure}",
    )
    _refuse(
        column[column.str.fullmatch(r"0\d+")],
        f"starts with a zero, as a code does. If it is a quantity, remove the zero.{cure}",
    )
    units = column.str.replace("[^$€£¥₹%]", "", regex=True)
    if units.nunique() > 1:
        _refuse(
            column[units != units.mode()[0]],
            "differs from the other cells in its currency or percent sign. Use one unit for all.",
        )
    return {mark: values for mark, values in ways.items() if values.notna().all()}


def _settle(
    column: pd.Series, ways: dict[str, pd.Series], marks: set[str], semicolons: bool
) -> str:
    """The decimal mark of a column that both marks fit."""
    if len(marks) == 1:
        return next(iter(marks))
    doubtful = filled(column)[ways["."] != ways[","]]
    # A point is a decimal point unless the file gives reason for doubt, as ; and € do.
    if not semicolons and not marks:
        doubtful = doubtful[doubtful.str.contains("[,€]")]
    _refuse(
        doubtful,
        "could hold a decimal mark or a thousands separator. Save the file with decimal points, "
        "no thousands separators, and commas between the columns.",
    )
    return "."


def _refuse(cells: pd.Series, cause: str) -> None:
    if len(cells):
        others = f" (and {len(cells) - 1} more)" if len(cells) > 1 else ""
        place = f"column {cells.name!r}, line {cells.index[0]}{others}"
        raise ValueError(f"{place}: {cells.iloc[0]!r} {cause}")
