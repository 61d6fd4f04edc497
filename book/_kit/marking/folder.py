"""Who handed in what. A file at the top is a student's, and so is all that is in a subfolder."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from book._kit.marking.table import is_table_of_marks

# What computers leave behind. A hidden file may still be a notebook that was handed in.
CLUTTER = re.compile(
    r"\._.*|\.(?!(.*\.)?ipynb$).*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.I | re.S
)
# Moodle's ending comes after the name and a number, which is kept: two students may share a name.
MOODLE = "_assignsubmission_"
EXTENSION = re.compile(r"(?<=.)(\.ipynb)*\.\w{1,5}$", re.I | re.S)


@dataclass(frozen=True)
class HandedIn:
    """`file` is the `path` within the folder. For a subfolder with no files, it is that."""

    student: str
    file: str
    path: Path


def handed_in(folder: Path) -> list[HandedIn]:
    found = []
    for entry in sorted(folder.iterdir()):
        if CLUTTER.fullmatch(entry.name) or is_table_of_marks(entry):
            continue
        if entry.is_dir():
            name, paths = entry.name, _files_under(entry) or [entry]
        else:
            name, paths = EXTENSION.sub("", entry.name), [entry]
        # macOS spells an accent in a file's name as a character of its own.
        student = unicodedata.normalize("NFC", name.partition(MOODLE)[0])
        found += [HandedIn(student, path.relative_to(folder).as_posix(), path) for path in paths]
    return found


def _files_under(folder: Path) -> list[Path]:
    paths = []
    for place, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not CLUTTER.fullmatch(name)]
        paths += [Path(place, name) for name in files if not CLUTTER.fullmatch(name)]
    return sorted(paths)
