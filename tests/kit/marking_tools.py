"""Made-up sheets, and the rows that marking gives them."""

import csv
import json
import re
import time
from functools import cache
from unittest.mock import patch

import psutil

from book._kit.chapters import chapters
from book._kit.marking import command
from book._kit.marking.exercises import graded_exercises
from book._kit.sheets import sheet
from tests.exercises.listed import LISTED, source_of
from tests.toolchain.miniature import ROOT

BOOK = {exercise.name: exercise for exercise in graded_exercises(ROOT)}


def listed(name, hint=None, function=None):
    """The first right answer, or the wrong one with this hint, under the sheet's name for it."""
    entry = next(e for e in LISTED[name]["wrong"] if e["hint"] == hint) if hint else {}
    return re.sub(r"\banswer\b", function or BOOK[name].function, source_of(name, entry))


def graded(name, hint=None, function=None):
    return f'{listed(name, hint, function)}\n\ngrade("{name}", {function or BOOK[name].function})'


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}


def bare(*sources):
    """A notebook with these cells, from the second on. It spares the slow imports of a sheet."""
    setup = "import numpy as np\nfrom lib.exercises.grading import verdict_on as grade"
    return {"cells": [*map(code, [setup, *sources])], "metadata": {}, "nbformat": 4}


@cache
def _blank(name):
    [chapter] = (each for each in chapters(ROOT) if each.name == BOOK[name].chapter)
    return json.dumps(sheet(chapter))


def filled(name, answer=None, *, before=(), after=(), **changes):
    """The real sheet, with `answer` in place of its starting cell, and more cells around that."""
    notebook = json.loads(_blank(name))
    cells = notebook["cells"]
    [place] = (i for i, cell in enumerate(cells) if f'\ngrade("{name}"' in cell["source"])
    middle = cells[place]["source"] if answer is None else answer
    cells[place : place + 1] = map(code, [*before, middle, *after])
    return notebook | changes


def write(folder, files):
    """A file's contents are a notebook or bytes. None makes a folder."""
    for name, contents in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if contents is None:
            path.mkdir()
        else:
            path.write_bytes(contents if isinstance(contents, bytes) else as_bytes(contents))
    return folder


def as_bytes(notebook):
    return json.dumps(notebook, ensure_ascii=False).encode(errors="backslashreplace")


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def main(arguments):
    """The command, spared from reading every chapter again."""
    with patch.object(command, "graded_exercises", return_value=list(BOOK.values())):
        command.main(arguments)


def mark(folder, *options):
    """Unless the options set a limit on time, no machine is slow enough to meet it."""
    main([str(folder), "--seconds", "600", *options])
    return read_rows(folder / "marks.csv")


def eventually(condition):
    """Whether it comes true. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return bool(condition())


def has_ended(pid):
    def ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(ended)
