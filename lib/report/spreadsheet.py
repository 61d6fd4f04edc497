"""A table as a CSV file that is safe to open in a spreadsheet."""

import os
import re
from itertools import chain, count
from pathlib import Path

import pandas as pd

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NEGATIVE_NUMBER = re.compile(r"-([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def as_csv(frame: pd.DataFrame) -> bytes:
    """A table as the contents of a CSV file, in which a spreadsheet finds no formula.

    Text that starts with =, +, -, @, a tab or a carriage return gets an apostrophe in front, in
    the header too, unless it is just a negative number.

    Parameters
    ----------
    frame
        Any table. Its row labels are left out, and its gaps become empty cells.

    Returns
    -------
    bytes
        UTF-8, with the mark at its start by which Excel knows that. Floats keep 12 digits.

    Examples
    --------
    >>> import pandas as pd
    >>> from lib import report
    >>> frame = pd.DataFrame({"id": ["=1+1", "007"], "prediction": [-3.5, None]})
    >>> report.as_csv(frame).decode("utf-8-sig").splitlines()
    ['id,prediction', "'=1+1,-3.5", '007,']
    """
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"frame must be a DataFrame, not a {type(frame).__name__}")
    cells = frame.astype(object).map(_cell)
    header = [_cell(name) for name in frame.columns]
    return cells.to_csv(header=header, index=False, lineterminator="\r\n").encode("utf-8-sig")


def save_csv(frame: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Write `as_csv(frame)` to a new file. No existing file is overwritten.

    Parameters
    ----------
    frame
        Any table.
    path
        Such as "predictions.csv". If that is taken, the file is "predictions-2.csv", and so on.

    Returns
    -------
    Path
        The file that was written.

    Examples
    --------
    >>> import tempfile
    >>> import pandas as pd
    >>> from lib import report
    >>> frame = pd.DataFrame({"prediction": [1.5]})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     [report.save_csv(frame, f"{folder}/predictions.csv").name for _ in range(2)]
    ['predictions.csv', 'predictions-2.csv']
    """
    contents, wanted = as_csv(frame), Path(path).expanduser()
    choices = chain([wanted], (wanted.with_stem(f"{wanted.stem}-{k}") for k in count(2)))
    free = next(choice for choice in choices if not os.path.lexists(choice))
    file = free.open("xb")
    try:
        with file:
            file.write(contents)
    except BaseException:
        free.unlink()
        raise
    return free


def _cell(value: object) -> str:
    if pd.isna(value) is True:
        return ""
    text = f"{value:z.12g}" if isinstance(value, float) else str(value)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text
