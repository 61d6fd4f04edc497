"""The reader's own CSV file, as features and a target."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from lib.data.numerals import filled, holds_numbers, read_numbers
from lib.data.sheet import Sheet, read_sheet


def read_table(
    path: str | Path, target: str, categorical: Iterable[str] = (), drop: Iterable[str] = ()
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV file into features X and the column `target`, y.

    The file is UTF-8 text whose first row names the columns, with commas, semicolons or tabs
    between them. Names match whatever their letter case and spacing. Columns in `drop` are left
    out, and those in `categorical` are read as categories even if they hold numbers.

    Columns of numbers come back as floats. Decimal commas, thousands separators and currency
    signs are understood, 12% is 0.12, and blanks or markers such as NA and ? are missing values.
    Other columns, dates included, come back as text in which only blanks are missing: "None" and
    "NA" are categories. Rows without a target are kept, with a missing y.

    Whatever could be read in two ways, such as a word among numbers, raises a ValueError that
    names the place and the cure.
    """
    sheet = read_sheet(path)
    target = sheet.find(str(target), "target")
    categories = _find_all(sheet, categorical, "categorical")
    dropped = _find_all(sheet, drop, "drop")
    if target in dropped:
        raise ValueError(f"drop lists the target {target!r}: take it out of drop")
    cells = _select(sheet, [name for name in sheet.names if name not in dropped])
    if cells.shape[1] == 1:
        raise ValueError(f"the file has no column to learn from beside the target {target!r}")

    numeric = [name for name in cells if name not in categories and holds_numbers(cells[name])]
    cure = " If the column holds categories or ids, list it in `categorical` or `drop`."
    table = _convert(cells, numeric, sheet.separator == ";", cure)
    y = table.pop(target)
    if target not in numeric and filled(y.dropna()).str.casefold().nunique() == 2:
        # Beside two classes, NA or ? is a missing label and not a third class.
        y = filled(y.dropna()).reindex(y.index)
    return table, y


def read_features(path: str | Path, like: pd.DataFrame, carry: Iterable[str] = ()) -> pd.DataFrame:
    """Read a second CSV file, to predict on, with the columns of the X from `read_table`.

    The result has the names, order and kinds (numbers or categories) of the columns in `like`.
    The file's other columns, such as a target, are left out. Those named in `carry` are appended
    as text, under those names. Blank rows above the last filled one are kept, with no values.
    """
    if not isinstance(like, pd.DataFrame):
        raise ValueError(f"like must be the X that read_table gave, not a {type(like).__name__}")
    sheet = read_sheet(path, [str(name) for name in like])
    names = [sheet.find(str(name), "feature") for name in like]
    cells = _select(sheet, names)
    cells = cells.set_axis(like.columns, axis=1)
    numeric = [name for name in like if pd.api.types.is_any_real_numeric_dtype(like[name])]
    # A column that was empty in the first file has no kind, and nothing was learned from it.
    cells.loc[:, like.isna().all().to_numpy()] = ""
    cure = " This column held numbers in the first file."
    table = _convert(cells, numeric, sheet.separator == ";", cure)
    for name in [carry] if isinstance(carry, str) else carry:
        if name in sheet and (found := sheet.find(name, "carry")) not in names:
            table[name] = [cell or None for cell in sheet.columns[sheet.place(found)].typed()]
    return table.set_axis(sheet.positions).reindex(pd.RangeIndex(sheet.positions[-1] + 1))


def _select(sheet: Sheet, names: list[str]) -> pd.DataFrame:
    if sheet.flaw:
        raise ValueError(sheet.flaw)
    lines = sheet.columns[0].lines
    last = next(cell.casefold().rstrip(":") for c in sheet.columns if (cell := c.tidy()[-1]))
    if last in ("total", "totals", "grand total", "sum"):
        raise ValueError(f"line {lines[-1]} holds totals, not an example: delete it")
    return pd.DataFrame({name: sheet.columns[sheet.place(name)].tidy() for name in names}, lines)


def _find_all(sheet: Sheet, names: Iterable[str] | None, argument: str) -> set[str]:
    listed = [] if names is None else [names] if isinstance(names, str) else names
    return {sheet.find(str(name), argument) for name in listed}


def _convert(cells: pd.DataFrame, numeric: list[str], semicolons: bool, cure: str) -> pd.DataFrame:
    columns = dict(cells.mask(cells == "").items()) | read_numbers(cells[numeric], semicolons, cure)
    return pd.DataFrame(columns).reset_index(drop=True)
