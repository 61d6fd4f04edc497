"""The whole book as one PDF: the built pages, joined in one document and printed by Chromium."""

from pathlib import Path
from tempfile import TemporaryDirectory

from book._kit.chapters import kit_folder
from book._kit.pdf.document import assemble
from book._kit.pdf.finishing import finish
from book._kit.pdf.heads import heads_markup
from book._kit.pdf.plan import Part, read_plan
from book._kit.pdf.printing import printer
from book._tools import chromium

NAME = "regularization-checked.pdf"


def build(root: Path) -> None:
    write(root, read_plan(root), kit_folder(root) / NAME)


def write(root: Path, plan: list[Part], path: Path) -> None:
    """Print the pages in `plan`. Links to any other page lead to the site."""
    chromium.require()
    book = assemble(root, plan)
    with TemporaryDirectory() as folder, printer(root, Path(folder)) as press:
        pages, places = press.print_book(book.markup)
        heads = press.print(heads_markup(book.outline, places, len(pages.pages)))
    path.parent.mkdir(parents=True, exist_ok=True)
    finish(pages, heads, book, places).write(path)
