"""The code in a handed-in file. A notebook is known by its contents, whatever its name."""

import json
from dataclasses import dataclass
from pathlib import Path

from book._kit import sheets
from book._kit.marking.status import Status, Unmarkable

LARGEST_MB = 200
NO_NOTEBOOK = "This is not a Jupyter notebook. Ask for the .ipynb file."
ADVICE = {
    ".ipynb": "It is named like a notebook, but is damaged or is something else. Ask for it again.",
    ".zip": "This is an archive, not a notebook. Unpack it, and mark again.",
}


@dataclass(frozen=True)
class Sheet:
    """The `chapter` that its metadata names, if any, and its code by cell, counted from 1.

    A chapter that is handed in whole has cells tagged as `solutions`.
    """

    chapter: str
    cells: dict[int, str]
    solutions: set[int]


def read_sheet(path: Path) -> Sheet:
    # Not nbformat: a sheet that breaks the schema somewhere can still be marked.
    try:
        notebook = json.loads(_contents(path))
        code = {n: c for n, c in enumerate(notebook["cells"], 1) if c["cell_type"] == "code"}
        sources = {number: "".join(cell.get("source") or "") for number, cell in code.items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        advice = ADVICE.get(path.suffix.lower(), NO_NOTEBOOK)
        raise Unmarkable(Status.NOT_A_NOTEBOOK, advice) from None
    if not (cells := {number: source for number, source in sources.items() if source.strip()}):
        raise Unmarkable(Status.EMPTY, "The notebook has no code.")
    solutions = {number for number in cells if _is_solution(code[number])}
    match notebook:
        case {"metadata": {sheets.KEY: {"chapter": str(chapter)}}}:
            return Sheet(chapter, cells, solutions)
    return Sheet("", cells, solutions)


def _is_solution(cell: object) -> bool:
    match cell:
        case {"metadata": {"tags": list(tags)}}:
            return "solution" in tags
    return False


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            next(path.iterdir(), None)  # A folder that may not be read is not an empty one.
            raise Unmarkable(Status.EMPTY, "The folder holds no file to mark.")
        if not path.is_file():
            raise Unmarkable(Status.UNREADABLE, "This is a broken link, or no ordinary file.")
        if path.stat().st_size > LARGEST_MB * 10**6:
            raise Unmarkable(Status.UNREADABLE, f"The file is larger than {LARGEST_MB} MB.")
        contents = path.read_bytes()
    except OSError as error:
        raise Unmarkable(Status.UNREADABLE, f"It cannot be read: {error.strerror}.") from None
    if not contents.strip():
        raise Unmarkable(Status.EMPTY, "The file is empty.")
    return contents
