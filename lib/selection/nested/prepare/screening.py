"""Decide which columns are quantities, which are categories and which to leave out.

These rules look at all rows. They say what a column is and how it is spelled, as its owner could
have, and estimate nothing.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable

import numpy as np
import pandas as pd

from lib.data.notation import Notation
from lib.data.numerals import is_number
from lib.limits import refuse_large
from lib.selection.folds import Rows
from lib.selection.nested.prepare import identifiers
from lib.selection.nested.prepare.cells import Text, as_numbers, is_numeric, level_key
from lib.selection.nested.prepare.codes import missing_codes
from lib.selection.nested.prepare.columns import Columns
from lib.selection.nested.prepare.distances import REACH, distances
from lib.selection.nested.prepare.encoding import featured_levels
from lib.selection.nested.prepare.findings import Finding, FindingKind, Kind
from lib.selection.nested.prepare.table import Category, Quantity
from lib.validation import Array

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
DATE = re.compile(
    r"\s*(?:\d{4}[-/.]\d\d?[-/.]\d\d?"
    rf"|\d\d?[-/. ](?:\d\d?|{MONTH})[-/. ]\d{{2,4}}"
    rf"|{MONTH} \d\d?, \d{{4}})(?:[ T].*)?",
    re.IGNORECASE,
)
DATE_KINDS = {"date", "datetime", "datetime64", "period", "time", "timedelta", "timedelta64"}
# Up to this many different words among numbers are stray remarks; more make the column text.
STRAY_WORDS = 5
TREND = 0.8  # rank correlation with time


def screen(
    table: pd.DataFrame,
    rows: Rows,
    times: Rows | None,
    labels: Collection[Hashable],
    keep: Collection[Hashable],
) -> Columns:
    """Sort the columns of `table` by their cells in `rows`. Those in `labels` name the groups."""
    columns = Columns(table.columns, len(rows))
    columns.findings += [Finding(Kind.GROUP_LABELS, name) for name in labels]
    numeric, features = {name: is_numeric(column) for name, column in table.items()}, 0
    # Text first: its levels decide whether the table is too large, which should be known early.
    for name in sorted((name for name in table if name not in labels), key=numeric.__getitem__):
        column, kept, known = table[name], name in keep, len(columns.categories)
        if numeric[name]:
            _screen_numbers(columns, column, rows, times, kept)
        else:
            _screen_text(columns, column.iloc[rows], kept)
        if added := columns.categories[known:]:
            features += len(featured_levels(*added[0]))
            refuse_large(len(rows), features + len(columns.quantities), "or more features")
    refuse_large(len(rows), features + len(columns.quantities), "features")
    place = {name: index for index, name in enumerate(table.columns)}
    columns.findings.sort(key=lambda finding: place[finding.column])
    return columns


def _screen_numbers(
    columns: Columns, column: pd.Series, rows: Rows, times: Rows | None, kept: bool
) -> None:
    name, whole = column.name, as_numbers(column, "X")
    if np.any(np.abs(whole) > 1e100):
        raise ValueError(f"X column '{name}' is too extreme to square safely; rescale it")
    values = whole[rows]
    distinct = np.unique(values[~np.isnan(values)])
    reason: FindingKind | None = None
    if len(distinct) < 2:
        reason = Kind.CONSTANT if len(distinct) else Kind.EMPTY
    elif not kept and identifiers.holds_codes(name, values):
        return _screen_text(columns, column.iloc[rows], kept)
    elif not kept:
        reason = identifiers.numeric_identifier(name, whole, ordered=times is not None)
    if reason:
        return columns.findings.append(Finding(reason, name, len(distinct)))
    codes = () if kept else missing_codes(values)
    two_valued = np.isin(distinct, codes, invert=True).sum() == 2
    trend, clock = (False, False) if times is None or two_valued else _follows_time(values, times)
    years = identifiers.holds_years(name, values)
    quantity = Quantity(name, codes, bool(two_valued), years, trend, clock, kept)
    columns.quantities.append((quantity, values))


def _follows_time(values: Array, times: Rows) -> tuple[bool, bool]:
    """Whether the column has a trend, and whether it never turns back or leaps."""
    in_order = values[np.argsort(times, kind="stable")]
    in_order = in_order[~np.isnan(in_order)]
    steps, ranks = np.diff(in_order), pd.Series(in_order).rank()
    trend = abs(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1]) > TREND
    steady = (steps.min() >= 0 or steps.max() <= 0) and distances(in_order).max() <= REACH
    return bool(trend), bool(trend and steady)


def _screen_text(columns: Columns, column: pd.Series, kept: bool) -> None:
    name = column.name
    if pd.api.types.infer_dtype(column, skipna=True) in DATE_KINDS:
        return columns.findings.append(Finding(Kind.DATES, name))
    text = Text.of(column)
    pairs = zip(text.spellings, text.counts.tolist(), strict=True)
    cells = Counter({spelling: count for spelling, count in pairs if spelling.strip()})
    if not cells:
        return columns.findings.append(Finding(Kind.EMPTY, name))
    mostly_numbers = _share(cells, is_number) > 0.5
    if mostly_numbers and not kept:
        _refuse_stray_words(column, cells)
    if not kept and (reason := _not_a_category(name, cells)):
        if reason is Kind.FREE_TEXT and _share(cells, _is_fraction) > 0.5:
            reason = Kind.NUMBERS_AS_TEXT
        return columns.findings.append(Finding(reason, name, len(cells)))
    category = Category.of(text)
    # A gap is one more level, so a column of "yes" and blanks is not constant.
    if len(category.keys) == 1:
        return columns.findings.append(Finding(Kind.CONSTANT, name))
    columns.categories.append((category, category.levels(text)))
    if mostly_numbers:
        columns.findings.append(Finding(Kind.NUMBERS_AS_LEVELS, name, len(category.keys)))
    others = sorted(set(cells) - set(category.labels))
    if merged := tuple(spelling for spelling in others if not is_number(spelling)):
        columns.findings.append(Finding(Kind.MERGED_LEVELS, name, len(merged), values=merged))


def _refuse_stray_words(column: pd.Series, cells: Counter[str]) -> None:
    """A few words among many numbers spoil a quantity, unless it was declared as categories."""
    # `read_table` refuses such a column itself, unless it is listed as categorical.
    if isinstance(column.dtype, pd.CategoricalDtype) or is_numeric(column) or Notation.of(column):
        return
    words = [cell for cell in cells if not is_number(cell.strip())]
    numbers = len(cells) - len(words)
    words += [""] * bool(column.eq("").any())
    if 0 < len(words) <= STRAY_WORDS and numbers > 10:
        raise ValueError(
            f"X column '{column.name}' mixes numbers with text such as {words[0]!r}; correct or "
            "blank those cells, or list the column in `keep` if it holds categories"
        )


def _not_a_category(name: Hashable, cells: Counter[str]) -> FindingKind | None:
    """`cells` counts the spellings that are not blank."""
    if _share(cells, DATE.fullmatch) > 0.9:
        return Kind.DATES
    if len(cells) > max(cells.total() / 2, 8):
        return Kind.FREE_TEXT
    levels = list({level_key(cell) for cell in cells})
    return Kind.REPEATED_ID if identifiers.is_repeated_id(name, levels, cells.total()) else None


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and not cell.isdecimal()


def _share(cells: Counter[str], test: Callable[[str], object]) -> float:
    """Judged from the 1,000 commonest spellings, since an id has one for every row."""
    commonest = cells.most_common(1000)
    return sum(n for cell, n in commonest if test(cell.strip())) / sum(n for _, n in commonest)
