"""The command's arguments, which are all checked before any sheet runs."""

import argparse
import asyncio
import sys
from collections.abc import Callable
from pathlib import Path

from book._kit.marking.exercises import Exercise, graded_exercises
from book._kit.marking.folder import HandedIn, handed_in
from book._kit.marking.kernel import CELLS_WORTH, ROOT, Limits
from book._kit.marking.table import as_table, summary
from book._kit.marking.text import visible
from book._kit.marking.whole_class import mark_class
from lib.report.spreadsheet import save_csv

WARNING = (
    "Marking runs the students' code with your rights. It is no sandbox: that code can read, "
    "change and send your files, and a determined cheat can forge a mark."
)


def main(arguments: list[str]) -> None:
    sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    folder = options.folder.expanduser()
    files, book = _files_in(folder), graded_exercises(ROOT)
    due = _due(book, options.chapter or [])
    _check_writable(out := (options.out or folder / "marks.csv").expanduser())
    print(WARNING, end="\n\n", flush=True)
    try:
        rows = asyncio.run(mark_class(files, book, due, Limits(options.seconds, options.memory)))
    except KeyboardInterrupt:
        raise SystemExit("\nMarking was stopped, and no marks were written.") from None
    written = save_csv(as_table(rows), out)
    print("", *summary(rows), sep="\n")
    print(f"Students: {len({row.student for row in rows})}. Marks: {visible(str(written))}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m book._kit.marking",
        description=f"Mark a folder of handed-in sheets, and write a CSV. {WARNING}",
    )
    add = parser.add_argument
    add("folder", type=_path, metavar="FOLDER", help="has a file or a subfolder for each student")
    add("--out", type=_path, metavar="FILE", help="the CSV (FOLDER/marks.csv); never overwritten")
    add("--chapter", action="append", metavar="NN", help="a chapter that was set; may be repeated")
    # With less than the least, a sheet cannot even import what it needs.
    seconds = f"time for a cell (%(default)s); a whole sheet has {CELLS_WORTH} times as long"
    add("--seconds", type=_at_least(3), default=60, metavar="N", help=seconds)
    add("--memory", type=_at_least(300), default=2000, metavar="MB", help="per sheet (%(default)s)")
    return parser


def _path(text: str) -> Path:
    # Path("") is the current folder, whose notebooks nobody asked to run.
    if not text:
        raise argparse.ArgumentTypeError("must not be empty")
    return Path(text)


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be a number, {least} or more, not {text}")
        return int(text)

    return number


def _files_in(folder: Path) -> list[HandedIn]:
    try:
        files = handed_in(folder)
    except NotADirectoryError:
        raise SystemExit(f"{folder} is a file. Name a folder of sheets, unpacked.") from None
    except OSError as error:
        raise SystemExit(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if not files:
        raise SystemExit(f"There is nothing to mark in {folder}.")
    return files


def _due(book: list[Exercise], chapters: list[str]) -> list[Exercise]:
    """A chapter is given by its number, as 6 or 06, or by its whole name."""
    starts = {f"{chapter.zfill(2)}-": chapter for chapter in chapters}
    for start, chapter in starts.items():
        if not any(f"{e.chapter}-".startswith(start) for e in book):
            first, last = book[0].chapter[:2], book[-1].chapter[:2]
            raise SystemExit(f"There is no chapter {chapter!r}. Give a number, {first} to {last}.")
    return [e for e in book if f"{e.chapter}-".startswith(tuple(starts))]


def _check_writable(out: Path) -> None:
    try:
        if out.is_dir():
            raise SystemExit(f"{out} is a folder. Give --out a file, such as {out / 'marks.csv'}.")
        save_csv(as_table([]), out).unlink()
    except OSError as error:
        raise SystemExit(f"Cannot write {out}: {error.strerror}. Name another --out.") from None
