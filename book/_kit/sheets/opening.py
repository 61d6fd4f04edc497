"""What a sheet says before its first exercise."""

import yaml

from book._kit.sheets.markdown import Page
from book._sphinx.launch import repository

OPENING = """\
# Exercises for chapter {number}: {title}

From [chapter {number}]({address}) of *Regularization, Checked*, whose symbols they use. A formula \
that an exercise cites is shown under it, and its number links to the place that explains it.

- **Install** the book's package, `lib`, once: {install} Then restart the kernel.
- **Work** from the top, running each cell. Double-click *Your answer* to write in it, with maths \
between dollar signs. Add cells as you need them.
- **Exercise {graded} is marked automatically.** Its cell ends in `grade(...)`, which tries your \
function and gives a hint. Keep that line, and the function's name. If you write several \
versions, give your best to `grade` last. The other exercises are for a person to read.
- **Hand in** this one file, named after yourself, such as `surname-forename.ipynb`. First restart \
the kernel and run every cell, to see that it works from the top."""


def opening(page: Page, graded: str) -> str:
    chapter = page.chapter
    config = yaml.safe_load((chapter.root / "_config.yml").read_text(encoding="utf-8"))
    if address := repository(chapter.root, config["repository"]["url"]):
        install = f"run `%pip install git+{address}` in a cell, and delete that cell."
    else:
        install = (
            "run `pip install .` in a copy of the book's repository, or `%pip install git+URL` in "
            "a cell, with the repository's address for `URL`, and delete that cell."
        )
    return OPENING.format(
        number=chapter.number,
        title=chapter.title(),
        address=page.address,
        install=install,
        graded=graded,
    )
