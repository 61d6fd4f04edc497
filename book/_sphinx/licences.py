"""Write _static/licences.txt: the terms of the scripts, styles and fonts that the site carries."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

PACKAGES = [
    "accessible-pygments",
    "myst-nb",
    "pydata-sphinx-theme",
    "sphinx",
    "sphinx-book-theme",
    "sphinx-copybutton",
    "sphinx-exercise",
]
# What the packages bundle without the text of its licence.
BUNDLED = Path(__file__).with_name("bundled")
HEADING = "This site carries files of the projects below, each under its own terms."


def notices() -> Iterator[str]:
    for path in sorted(BUNDLED.glob("*.txt")):
        yield path.read_text(encoding="utf-8")
    for package in map(distribution, PACKAGES):
        [licence] = (file for file in package.files or [] if file.stem == "LICENSE")
        yield f"{package.name}\n\n{licence.read_text()}"


def write(app: Sphinx) -> None:
    target = app.outdir / "_static" / "licences.txt"
    target.parent.mkdir(parents=True, exist_ok=True)
    # The byte order mark tells a browser the encoding where the server does not.
    target.write_text(f"\n\n{'=' * 80}\n".join([HEADING, *notices()]), encoding="utf-8-sig")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write)
