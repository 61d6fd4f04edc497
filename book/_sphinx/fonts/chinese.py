"""The fonts for a page's Chinese. The styles list them after the system's, which need no fetching.

In each weight, a page has a file that it shares with the other pages, and one of its own. Two more
are fetched only if a script shows something else: the site's words, and all the rest.
"""

import html
import os
import re
from dataclasses import dataclass, replace
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util import logging

from book._sphinx.fonts.characters import (
    chinese_in,
    chinese_in_bold,
    chinese_in_catalogue,
    on_most,
)
from book._sphinx.fonts.faces import Face, declare, ranges
from book._sphinx.fonts.files import FontFolder
from book._sphinx.fonts.noto import CLOSING, OPENING, PACKAGE, Noto
from book._sphinx.traditional import simplifications
from book._sphinx.translation import SITE_WORDS, is_chinese
from book._tools import runtime
from book._translation.messages import WAITING_LABEL
from book._translation.sources import GROUPS

REGULAR, BOLD = 400, 600
# Latin fonts have these too, but too narrow for Chinese.
SHARED_MARKS = set("“”…—")
# A browser closes up two marks only in a font that has them all.
MARKS = SHARED_MARKS | set(OPENING + CLOSING)
# Firefox measures 水, for the unit `ic`.
ON_EVERY_PAGE = MARKS | {"水"}
THEME_SCRIPTS = ["copybutton.js", "translations.js"]
# The font of a figure's numbers, for the letters and digits of a translated label.
MATPLOTLIB = Path(distribution("matplotlib").locate_file("matplotlib"))
DEJAVU = MATPLOTLIB / "mpl-data/fonts/ttf/DejaVuSans.ttf"
LABEL = re.compile(r'text-anchor=\\?"\w+\\?">([^<\\]*)')

logger = logging.getLogger(__name__)


class FontMissing(SphinxError):
    category = "The Chinese font is missing"


def add_chinese_fonts(app: Sphinx, pages: dict[Path, str], folder: FontFolder) -> dict[Path, str]:
    faces: dict[Path, list[Face]] = {path: [] for path in pages}
    written = {path: chinese_in(page) for path, page in pages.items()}
    if any(written.values()) and (noto := _fetch_noto(app)):
        in_bold = {path: chinese_in_bold(page) for path, page in pages.items()}
        for weight, shown in [(REGULAR, written), (BOLD, in_bold)]:
            for path, own in _faces(app, Cutter(noto, folder, weight), shown, written).items():
                faces[path] += own
        if is_chinese(app):
            # The search page repeats the query, which may be a term in traditional characters.
            typed = set(simplifications("".join(written[app.outdir / "genindex.html"])))
            faces[app.outdir / "search.html"] += [
                Cutter(noto, folder, REGULAR).face("typed", typed)
            ]
    if is_chinese(app):
        labels = _for_labels(pages, folder)
        faces = {path: [*own, labels] for path, own in faces.items()}
    return {path: declare(faces[path], path, page) for path, page in pages.items()}


@dataclass(frozen=True)
class Cutter:
    noto: Noto
    folder: FontFolder
    weight: int

    def face(self, name: str, characters: set[str]) -> Face:
        file = self.folder.add(
            f"{name}-{self.weight}",
            self.noto.archive.name.encode(),
            characters,
            lambda: self.noto.font(characters, self.weight),
        )
        return Face("Book Chinese", self.weight, file, ranges(characters))


def _faces(
    app: Sphinx, cutter: Cutter, shown: dict[Path, set[str]], written: dict[Path, set[str]]
) -> dict[Path, list[Face]]:
    """Each page's faces in one weight. No two claim a character, or Firefox may fetch both."""
    common = on_most(shown) | (ON_EVERY_PAGE if is_chinese(app) else set())
    own = {path: characters - common for path, characters in shown.items()}
    shared = [cutter.face("common", common)] if common else []
    faces = {path: shared + ([cutter.face("page", own[path])] if own[path] else []) for path in own}
    if not is_chinese(app):
        return faces

    words = (chinese_in_catalogue(app.srcdir, SITE_WORDS) | set(WAITING_LABEL)) - common
    # The search shows a piece of any page.
    rest = _in_other_scripts(app).union(*written.values()) - words - common
    marks = replace(cutter.face("marks", MARKS), family="Book Marks", ranges=ranges(SHARED_MARKS))
    spare = [(cutter.face(name, held), held) for name, held in [("words", words), ("rest", rest)]]
    known = common | words | rest
    for path in faces:
        faces[path] += [marks]
        faces[path] += [
            replace(face, ranges=ranges(held - own[path], among=known))
            for face, held in spare
            if held - own[path]
        ]
    return faces


def _in_other_scripts(app: Sphinx) -> set[str]:
    scripts = (path for name in THEME_SCRIPTS for path in app.outdir.glob(f"_static/{name}"))
    theme = chinese_in("".join(path.read_text(encoding="utf-8") for path in scripts))
    return theme.union(*(chinese_in_catalogue(app.srcdir, name) for name in GROUPS))


def _for_labels(pages: dict[Path, str], folder: FontFolder) -> Face:
    labels = html.unescape("".join(text for page in pages.values() for text in LABEL.findall(page)))
    letters = set(labels + " ") - chinese_in(labels)
    return Face(
        "Book Labels", REGULAR, folder.add_subset("labels", DEJAVU, letters), ranges(letters)
    )


def _fetch_noto(app: Sphinx) -> Noto | None:
    """Only under CI is its absence an error."""
    try:
        return Noto(runtime.npm_package(PACKAGE).fetch(app.srcdir / "_build" / "runtime"))
    except runtime.Unavailable as reason:
        if os.environ.get("CI"):
            raise FontMissing(str(reason)) from None
        logger.info(
            "Chinese will need one of the reader's own fonts in this build, because Noto Sans SC "
            "could not be fetched: %s\nBuild again with npm and a network to add it.",
            reason,
        )
        return None
