"""The reader's own CSV file, as features and a target, and a second file to predict on."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype, is_bool_dtype

from lib.data.answers import are_answers, respell, spellings
from lib.data.ids import holds_ids
from lib.data.notation import Notation, in_first_units, own_mark, second_mark, shown_marks
from lib.data.numerals import Numerals, is_missing
from lib.data.records import NO_SEPARATOR
from lib.data.sheet import Sheet, read_sheet
from lib.data.totals import refuse_totals
from lib.validation import Array

OR_DECLARE = ", or list the column in `categorical` or `drop`"


def read_table(
    path: str | Path,
    target: str,
    categorical: Iterable[str] = (),
    drop: Iterable[str] = (),
    *,
    keep_totals: bool = False,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV file into features X and the column `target`, y.

    Columns of numbers come back as floats. Decimal commas, thousands separators and currency
    signs are understood, 12% is 0.12, and blanks or markers such as NA and ? are missing values.
    Other columns come back as text in which only blanks are missing: "None" and "NA" are
    categories. So are dates, ids such as 0042 or INV-7, and digits of one width with leading zeros,
    such as postcodes, unless they look like months or hours.

    Parameters
    ----------
    path
        UTF-8 text with commas, semicolons or tabs between the cells, and a header that names the
        columns. Blank rows, and a title above the header, are skipped.
    target
        The column to predict. Names match whatever their letter case and spacing.
    categorical
        Columns to read as text even if they hold numbers.
    drop
        Columns to leave out.
    keep_totals
        Whether to take a row for an example even if it adds up other rows.

    Returns
    -------
    X : DataFrame, shape (n, p)
        Its `attrs` say how the numbers were written, for `read_features`.
    y : Series, shape (n,)
        Missing in the rows that have no target.

    Raises
    ------
    ValueError
        When the file has no header, has a row of totals, or could be read in two ways, as with a
        word among numbers. The message names the place and the cure.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.read_table(data.ames_path(), "sale_price", categorical=["mo_sold"])
    >>> X.loc[0, "Lot_Area"].item(), X.loc[0, "Mo_Sold"], y.name
    (31770.0, '5', 'Sale_Price')
    """
    return as_table(read_sheet(path), target, categorical, drop, keep_totals)


def as_table(
    sheet: Sheet, target: str, categorical: Iterable[str], drop: Iterable[str], keep_totals: bool
) -> tuple[pd.DataFrame, pd.Series]:
    """`read_table`, for a file that has been split into cells."""
    target = sheet.find(str(target), "target")
    categories = {sheet.find(name, "`categorical`") for name in _listed(categorical)}
    dropped = {sheet.find(name, "`drop`") for name in _listed(drop)}
    if target in dropped:
        raise ValueError(f"`drop` lists the target {target!r}: take it out")
    columns = list(map(Numerals, sheet.columns))
    kept = {name: columns[sheet.place(name)] for name in sheet.names if name not in dropped}
    if len(kept) == 1:
        raise ValueError(f"the file has no column to learn from beside the target {target!r}")

    numeric = [column for column in columns if column.holds_numbers()]
    quantities = [
        column
        for column in numeric
        if column.cells.name in kept
        and column.cells.name not in categories
        and not column.holds_codes()
        and (column.cells.name == target or not holds_ids(column))
    ]
    semicolons, shown = sheet.separator == ";", shown_marks(quantities)
    marks = {column: own_mark(column, shown, semicolons) for column in numeric}
    values = _read_rows(sheet, columns, marks, keep_totals)
    for column in quantities:
        alternative = "" if column.cells.name == target else OR_DECLARE
        column.check(values[column], alternative)
        column.check_padding(alternative)
    for column in quantities:
        if marks[column] is None:
            column.refuse_doubt()

    numbers = {column.cells.name: values[column] for column in quantities}
    table = {
        name: numbers[name] if name in numbers else _text(column, name not in categories)
        for name, column in kept.items()
    }
    y = pd.Series(table.pop(target), name=target)
    if target not in numbers:
        # Beside two classes, NA or ? is a missing label and not a third class.
        labels = [label for label in y.dropna().unique() if not is_missing(label)]
        if len(set(map(str.casefold, labels))) == 2:
            y = y.where(y.isin(labels))
    X = pd.DataFrame(table)
    used = shown or {"." for column in quantities if column.doubtful}
    units = {c.cells.name: unit for c in quantities if (unit := "".join(c.units))}
    Notation(next(iter(used)) if len(used) == 1 else None, semicolons, units).attach(X)
    return X, y


def read_features(
    path: str | Path, like: pd.DataFrame, *, keep_totals: bool = False
) -> pd.DataFrame:
    """Read a second CSV file, to predict on, as `read_table` read the first.

    A number such as 1.234 is read with the first file's decimal mark, unless this file shows its
    own. Yes and no get the first file's spelling, whether typed as TRUE, yes or 1. Where only one
    file has % signs, a column is read on the scale that matches the first file's values.

    Parameters
    ----------
    path
        A file such as `read_table` takes. Its other columns, such as a target, are left out.
    like : shape (n, p)
        The X from `read_table`, or some of its columns. Any other DataFrame gives the names and
        kinds of the columns, but cannot say how its numbers were written.
    keep_totals
        As for `read_table`.

    Returns
    -------
    DataFrame
        The columns of `like`, in its order and of its kinds. Row i is the file's row i + 1 under
        the header: a blank row is kept, with every value missing, unless it comes after the last
        filled one.

    Raises
    ------
    ValueError
        When `read_table` would refuse the file, or a column is absent, or it cannot be read as the
        first file's was, as with € in place of $.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.read_table(data.ames_path(), "Sale_Price")
    >>> new = data.read_features(data.ames_path(), like=X[["Lot_Area", "Street"]])
    >>> new.head(1).to_dict("records")
    [{'Lot_Area': 31770.0, 'Street': 'Pave'}]
    """
    if not isinstance(like, pd.DataFrame):
        raise ValueError(f"like must be the X that read_table gave, not a {type(like).__name__}")
    if like.columns.has_duplicates:
        raise ValueError("like has two columns of one name: rename one")
    return as_features(read_sheet(path, _listed(like.columns)), like, keep_totals)


def as_features(sheet: Sheet, like: pd.DataFrame, keep_totals: bool) -> pd.DataFrame:
    """`read_features`, for a file that has been split into cells."""
    columns = list(map(Numerals, sheet.columns))
    models = {
        columns[sheet.place(sheet.find(str(name), "feature"))]: model
        for name, model in like.items()
    }
    if len(models) < like.shape[1]:
        raise ValueError("like has two names for one column of the file: type them exactly")
    known = {
        column: model.to_numpy(dtype=float, na_value=np.nan)
        for column, model in models.items()
        if is_any_real_numeric_dtype(model)
    }
    others = [column for column in columns if column not in models and column.holds_numbers()]
    first = Notation.of(like)
    shown = shown_marks(known) or shown_marks(others)
    semicolons = None if sheet.separator == NO_SEPARATOR else sheet.separator == ";"
    marks = {column: own_mark(column, shown, bool(semicolons)) for column in others}
    marks |= {c: second_mark(c, shown, semicolons, first, known[c]) for c in known}
    values = _read_rows(sheet, columns, marks, keep_totals)

    table = {}
    for column, model in models.items():
        if len(model) and pd.isna(known.get(column, model.array)).all():
            # A column that was empty in the first file has no kind, and taught nothing.
            table[model.name] = np.full(sheet.row_count, np.nan)
        elif column not in known:
            table[model.name] = _levels(column, model)
        elif column.words and are_answers(column.words) and spellings(model):
            table[model.name] = respell(column.cells, {False: 0, True: 1}).to_numpy(dtype=float)
        else:
            column.check(values[column], " (the first file had numbers here)")
            if marks[column] is None:
                column.refuse_doubt()
            table[model.name] = in_first_units(
                column, values[column], first, str(model.name), known[column]
            )
    return _in_place(pd.DataFrame(table, pd.RangeIndex(sheet.row_count)), sheet)


def as_typed(sheet: Sheet, names: Iterable[str]) -> pd.DataFrame:
    """The columns with these exact names as text, in the rows that `as_features` gives."""
    cells = {name: sheet.columns[sheet.place(name)].typed() for name in names}
    table = pd.DataFrame(cells, pd.RangeIndex(sheet.row_count), dtype=str)
    return _in_place(table.mask(table == ""), sheet)


def _listed(names: Iterable[str] | None) -> list[str]:
    return [] if names is None else [names] if isinstance(names, str) else list(map(str, names))


def _read_rows(
    sheet: Sheet, columns: list[Numerals], marks: dict[Numerals, str | None], keep_totals: bool
) -> dict[Numerals, Array]:
    """The numbers in the columns that have `marks`, once every row is known to be an example.

    Totals are looked for first, since their label or footnote would be refused less clearly.
    """
    likelier = "," if sheet.separator == ";" else "."
    values = {column: column.values(mark or likelier) for column, mark in marks.items()}
    if not keep_totals:
        refuse_totals(columns, list(values.values()))
    if sheet.flaw:
        raise ValueError(sheet.flaw)
    return values


def _text(column: Numerals, may_be_codes: bool) -> pd.Series:
    """The cells as categories. Among codes, as among numbers, a marker such as NA is missing."""
    cells = column.cells.tidy()
    codes = may_be_codes and not column.words
    levels = {c: np.nan if not c or (codes and is_missing(c)) else c for c in set(cells)}
    return pd.Series(list(map(levels.get, cells)), dtype=str)


def _levels(column: Numerals, model: pd.Series) -> pd.Series:
    """A second file's cells, where the first file's `model` did not hold numbers."""
    if is_bool_dtype(model.dtype):
        return respell(column.cells, {False: False, True: True}).astype("boolean")
    if own := spellings(model):
        return respell(column.cells, own)
    return _text(column, all(str(level).isdecimal() for level in model.dropna().unique()))


def _in_place(table: pd.DataFrame, sheet: Sheet) -> pd.DataFrame:
    """The table with the file's blank rows put back."""
    rows = pd.RangeIndex(sheet.positions[-1] + 1)
    if len(rows) > len(table):
        return table.set_axis(sheet.positions).reindex(rows)
    whole = [name for name in table.select_dtypes("boolean") if table[name].notna().all()]
    return table.astype(dict.fromkeys(whole, bool)) if whole else table
