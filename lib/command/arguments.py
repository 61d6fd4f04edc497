"""The command line, as settings."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import NoReturn

DESCRIPTION = """\
Compare ridge, the lasso, the elastic net, an unpenalized fit and a baseline on
a CSV file, by nested cross-validation. Print the verdict, write report.html
and, with --predict, write the best model's predictions to predictions.csv."""
EPILOG = """\
Put FILE first. Names match whatever their letter case and spacing. Put quotes
around a name that has spaces, and write --drop=-x for one that starts with -.

examples:
  regularize houses.csv --target price
  regularize houses.csv --target price --predict new.csv --out results
  regularize visits.csv --target ill --groups patient --drop bill "days in bed"
"""
SEEDS = range(2**32)


@dataclass(frozen=True)
class Settings:
    """What was asked for. `time_order` is a column, or whether the rows run oldest first."""

    file: Path
    target: str
    predict: Path | None
    out: Path
    categorical: list[str]
    drop: list[str]
    keep: list[str]
    groups: str | None
    time_order: str | bool
    ids: list[str]
    keep_totals: bool
    seed: int

    @property
    def inputs(self) -> list[Path]:
        """The files to read."""
        return [self.file] if self.predict is None else [self.file, self.predict]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see regularize --help)")


def parse(arguments: Sequence[str] | None) -> Settings:
    """The settings, or a ValueError for any mistake that shows without reading a table."""
    given = _parser().parse_args(arguments)
    if given.file is None:
        raise ValueError("name a CSV file first, as in: regularize houses.csv --target price")
    if given.target is None:
        raise ValueError("name the column to predict, as in: --target price")
    if given.seed not in SEEDS:
        raise ValueError(f"--seed must be from 0 to {SEEDS[-1]}, not {given.seed}")
    given.out = given.out or Path(f"{given.file.stem}-results")
    settings = Settings(**vars(given))
    for path in settings.inputs:
        if not path.is_file():
            # Each file is read more than once, which a pipe does not allow.
            why = "is not an ordinary file" if path.exists() else "does not exist"
            raise ValueError(f"'{path}' {why}: name a CSV file")
    return settings


def version() -> str:
    """The version of the installed package."""
    try:
        return metadata.version("regularization-checked")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return Path(os.path.expanduser(text))


class _Once(argparse.Action):
    """argparse would let a second value replace the first without a word."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: str | Sequence[str] | None,
        option_string: str | None = None,
    ) -> None:
        if getattr(namespace, self.dest) is not self.default:
            parser.error(f"{option_string} may be given only once")
        setattr(namespace, self.dest, values)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="regularize",
        usage="regularize FILE --target COLUMN [--predict NEW] [--out DIR] [options]",
        description=DESCRIPTION,
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"regularize {version()}")

    def several(group: argparse._ArgumentGroup, flag: str, help: str, dest: str = "") -> None:
        name = dest or flag.removeprefix("--")
        group.add_argument(
            flag, dest=name, nargs="+", action="extend", default=[], metavar="COLUMN", help=help
        )

    job = parser.add_argument_group("the job")
    job.add_argument(
        "file",
        nargs="?",
        type=_path,
        metavar="FILE",
        help='a table saved as "CSV UTF-8", with the column names in its first row',
    )
    job.add_argument(
        "--target",
        action=_Once,
        metavar="COLUMN",
        help="the column to predict: a number, or one of two classes",
    )
    job.add_argument(
        "--predict",
        action=_Once,
        type=_path,
        metavar="NEW",
        help="a second file of rows to predict; it needs no target",
    )
    job.add_argument(
        "--out",
        action=_Once,
        type=_path,
        metavar="DIR",
        help="the folder for the results (default: houses-results for houses.csv); a rerun "
        "replaces its own files there, and never one that you made or edited",
    )
    columns = parser.add_argument_group("columns (each takes several, and may be repeated)")
    several(columns, "--drop", "ignore these, above all any not known before the target is")
    several(columns, "--categorical", "these hold labels, even if they look like numbers")
    several(
        columns,
        "--keep",
        "use these as they are, even if they look like ids or copies of the target; name the "
        "target to keep its extreme values",
    )
    several(
        columns,
        "--id",
        "these name the rows: copy them into predictions.csv, and do not learn from them "
        "(default: the columns that look like ids)",
        dest="ids",
    )
    rows = parser.add_argument_group("rows")
    rows.add_argument(
        "--groups",
        action=_Once,
        metavar="COLUMN",
        help="rows that share a value here, such as one patient's visits, stay on one side of "
        "every split",
    )
    rows.add_argument(
        "--time-order",
        action=_Once,
        nargs="?",
        const=True,
        default=False,
        metavar="COLUMN",
        help="train only on the past: by a column of times, or with the rows oldest first",
    )
    rows.add_argument(
        "--keep-totals",
        action="store_true",
        help="take a row for an example even if it adds up other rows, in either file",
    )
    rows.add_argument(
        "--seed", type=int, default=0, metavar="N", help="seeds the folds and refits (default: 0)"
    )
    return parser
