"""Once the pages are written, give them the fonts that they need, and no more.

This runs on every build and over all pages, since Sphinx rewrites only those that changed.
"""

from sphinx.application import Sphinx

from book._sphinx.fonts.chinese import add_chinese_fonts
from book._sphinx.fonts.files import FontFolder
from book._sphinx.fonts.trimming import ICONS, MATHS, trim
from book._sphinx.translation import is_chinese


def fit_fonts(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    paths = (app.outdir / f"{name}.html" for name in [*app.env.found_docs, "genindex", "search"])
    written = {path: path.read_text(encoding="utf-8") for path in paths if path.exists()}
    static = app.outdir / "_static"
    folder = FontFolder(static / "fonts", cache=app.srcdir / "_build" / "fonts")

    pages = trim(ICONS, static, written, folder)
    if is_chinese(app):  # The English sheet also serves the formulas of the slides.
        pages = trim(MATHS, static, pages, folder)
    pages = add_chinese_fonts(app, pages, folder)

    for path, page in pages.items():
        if page != written[path]:
            path.write_text(page, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", fit_fonts)
