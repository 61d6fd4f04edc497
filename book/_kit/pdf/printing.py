"""Print with Chromium. It cannot refer to a page's number, so the book is printed twice."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from pypdf import PdfReader

from book._kit.chapters import site_folder
from book._kit.fonts import MATPLOTLIB_FONTS, SANS, SERIF, write_fonts
from book._kit.pdf.markup import fill_page_numbers
from book._kit.pdf.pointers import fill_pointers
from book._tools import chromium

HERE = Path(__file__).parent
LOAD_FONTS = "Promise.all([...document.fonts].map((font) => font.load())).then(() => {})"
FIT = (HERE / "fit.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Place:
    """`page` counts from 1, and `top` is in points above the sheet's foot."""

    page: int
    top: float


@dataclass(frozen=True)
class Printer:
    browser: Browser
    folder: Path

    def print_book(self, markup: str) -> tuple[PdfReader, dict[str, Place]]:
        """The pages, and the place of everything that is linked to."""
        numbers = {anchor: place.page for anchor, place in _places(self.print(markup)).items()}
        pages = self.print(fill_pointers(fill_page_numbers(markup, numbers), numbers))
        places = _places(pages)
        if moved := [anchor for anchor, page in numbers.items() if places[anchor].page != page]:
            raise SystemExit(f"Filling in the PDF's page numbers moved {', '.join(moved[:5])}.")
        return pages, places

    def print(self, markup: str) -> PdfReader:
        """Each printing loads afresh: a document changed in place may break its pages elsewhere."""
        path = self.folder / "document.html"
        path.write_text(markup, encoding="utf-8")
        with self.browser.new_page() as tab:
            tab.emulate_media(media="print")
            tab.goto(path.as_uri(), timeout=0)
            tab.evaluate(LOAD_FONTS)
            if too_wide := tab.evaluate(FIT):
                raise SystemExit("Too wide for the PDF's page:\n" + "\n".join(too_wide))
            # Tags would more than double the size of the file.
            return PdfReader(BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True)))


@contextmanager
def printer(root: Path, folder: Path) -> Iterator[Printer]:
    write_fonts(root, folder / "fonts", [SERIF, SANS])
    shutil.copy(MATPLOTLIB_FONTS / "STIXGeneral.ttf", folder / "fonts")
    shutil.copytree(HERE / "styles", folder / "styles")
    static = site_folder(root) / "_static"
    shutil.copytree(static / "maths", folder / "maths")
    for name in ("maths.css", "pygments.css"):
        shutil.copy(static / name, folder)
    with sync_playwright() as playwright, chromium.start(playwright) as browser:
        yield Printer(browser, folder)


def _places(pdf: PdfReader) -> dict[str, Place]:
    numbers = {page.indirect_reference.idnum: number for number, page in enumerate(pdf.pages, 1)}
    return {
        name.removeprefix("/"): Place(numbers[page.idnum], float(top))
        for name, (page, _, _, top, _) in pdf.root_object["/Dests"].items()
    }
