"""What a sheet says before its first exercise."""

import os
from pathlib import Path

import yaml

from book._kit.sheets.markdown import Page
from book._sphinx.launch import origin, public_address

OPENING = """\
# Exercises for chapter {number}: {title}

From [chapter {number}]({address}) of *Regularization, Checked*, whose symbols they use. A formula \
that an exercise cites is shown under it, and its number links to the place that explains it.

- **Install** the book's package, `lib`, once: {install} Then restart the kernel.
- **Work** from the top, running each cell. Double-click *Your answer* to write in it, with maths \
between dollar signs. Add cells as you need them.
- **Exercise {graded} is marked automatically.** Its cell ends in `grade(...)`, which tries your \
function and gives a hint. Keep that line, and the function's name. The other exercises are for a \
person to read.
- **Hand in** this one file, named after yourself, such as `surname-forename.ipynb`. First restart \
the kernel and run every cell, to see that it works from the top."""


def opening(page: Page, title: str, graded: str) -> str:
    if address := repository(page.chapter.root):
        install = f"run `%pip install git+{address}` in a cell, and delete that cell."
    else:
        install = (
            "run `pip install .` in a copy of the book's repository, or `%pip install git+URL` in "
            "a cell, with the repository's address for `URL`, and delete that cell."
        )
    number = page.chapter.number
    return OPENING.format(
        number=number, title=title, address=page.address, install=install, graded=graded
    )


def repository(root: Path) -> str | None:
    """The address that the site's buttons have, if any."""
    config = yaml.safe_load((root / "_config.yml").read_text(encoding="utf-8"))
    setting = config["repository"]["url"] or os.environ.get("BOOK_REPOSITORY")
    return public_address(setting or origin(root))
