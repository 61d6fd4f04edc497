"""The command's arguments, which are all checked before any sheet runs."""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path

from book._kit.marking.exercises import Exercise, graded_exercises, of_chapter
from book._kit.marking.folder import HandedIn, handed_in
from book._kit.marking.limits import ROOT, Limits
from book._kit.marking.table import as_table, summary
from book._kit.marking.text import visible
from book._kit.marking.whole_class import mark_class
from lib.report.spreadsheet import save_csv

WARNING = (
    "Marking runs the students' code with your rights. It is no sandbox: that code can read, "
    "change and send your files, and a determined cheat can forge a mark."
)
# Below these, a sheet cannot even import what it needs.
LEAST_SECONDS, LEAST_MEGABYTES = 3, 300


def run(arguments: list[str]) -> None:
    sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    folder = options.folder.expanduser()
    files, book = _files_in(folder), graded_exercises(ROOT)
    due = _due(book, options.chapter)
    _check_writable(out := (options.out or folder / "marks.csv").expanduser())
    print(WARNING, end="\n\n", flush=True)
    try:
        rows = mark_class(files, book, due, Limits(options.seconds, options.memory))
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
    parser.add_argument(
        "folder", type=_path, metavar="FOLDER", help="has a file or a subfolder for each student"
    )
    parser.add_argument(
        "--out",
        type=_path,
        metavar="FILE",
        help="the CSV to write (FOLDER/marks.csv); if the name is taken, it gets a number",
    )
    parser.add_argument(
        "--chapter",
        action="append",
        default=[],
        metavar="NN",
        help="the chapter that was set, such as 06; repeat it for several (each sheet's own)",
    )
    parser.add_argument(
        "--seconds",
        type=_at_least(LEAST_SECONDS),
        default=30,
        metavar="N",
        help="the time that one run of a sheet may spend computing or sleeping (%(default)s)",
    )
    parser.add_argument(
        "--memory",
        type=_at_least(LEAST_MEGABYTES),
        default=2000,
        metavar="MB",
        help="the memory that a sheet may hold (%(default)s)",
    )
    return parser


def _path(text: str) -> Path:
    # Path("") is the current folder, whose notebooks nobody asked to run.
    if not text:
        raise argparse.ArgumentTypeError("must not be empty")
    return Path(text)


def _at_least(least: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) < math.inf:
            raise argparse.ArgumentTypeError(f"must be a number, {least} or more, not {text}")
        return float(text)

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
    for chapter in chapters:
        if not of_chapter(book, chapter):
            first, last = book[0].chapter[:2], book[-1].chapter[:2]
            raise SystemExit(f"There is no chapter {chapter!r}. Give a number, {first} to {last}.")
    return [e for e in book if any(of_chapter([e], chapter) for chapter in chapters)]


def _check_writable(out: Path) -> None:
    try:
        if out.is_dir():
            raise SystemExit(f"{out} is a folder. Give --out a file, such as {out / 'marks.csv'}.")
        save_csv(as_table([]), out).unlink()
    except OSError as error:
        raise SystemExit(f"Cannot write {out}: {error.strerror}. Name another --out.") from None
