"""Join the pages in one HTML document, between the front matter and the solutions and index."""

import html
from dataclasses import dataclass
from pathlib import Path

import yaml
from bs4 import Tag

from book._kit.address import site_address
from book._kit.pdf import links
from book._kit.pdf.index import index
from book._kit.pdf.markup import element, render
from book._kit.pdf.outline import Entry, chapter_entry
from book._kit.pdf.pages import printable
from book._kit.pdf.plan import Part
from book._kit.pdf.pointers import leave_gaps
from book._kit.pdf.solutions import take_solutions


@dataclass(frozen=True)
class Book:
    title: str
    markup: str
    outline: list[Entry]


def assemble(root: Path, plan: list[Part]) -> Book:
    address = site_address(relative="")
    printed = {page for part in plan for page in part.pages}
    solutions = element('<article id="solutions"><h1>Answers and solutions</h1></article>')
    contents: list[Tag] = []
    outline = [Entry("Contents", "contents")]
    for part in plan:
        pages = [_linked(root, page, printed) for page in part.pages]
        solutions.extend(filter(None, map(take_solutions, pages)))
        entries = list(map(chapter_entry, pages))
        for page, entry in zip(pages, entries, strict=True):
            _set_opening(page, entry)
        if part.caption:
            entries = [Entry(part.caption, entries[0].anchor, entries, is_part=True)]
            pages[0].insert(0, element(render("part.html", part=entries[0])))
        contents += pages
        outline += entries
    back = [solutions, index(root, printed)]
    outline += map(chapter_entry, back)
    links.require_targets(contents + back)

    citation = yaml.safe_load((root / "CITATION.cff").read_text(encoding="utf-8"))
    book = citation["preferred-citation"]
    markup = render(
        "book.html",
        book=book,
        address=address,
        site=links.SITE,
        outline=outline[1:],
        pages=map(str, contents + back),
    )
    return Book(book["title"], markup, outline)


def _linked(root: Path, page: str, printed: set[str]) -> Tag:
    content = printable(root, page)
    links.rename_ids(content, page)
    links.redirect(content, page, printed)
    leave_gaps(content)
    if content["id"] == "intro":  # On the site it has the title of the book.
        content.h1.string = "Introduction"
    return content


def _set_opening(page: Tag, entry: Entry) -> None:
    if entry.number:
        page.h1.string = f" {entry.name}"
        page.h1.insert(0, element(f"<small>Chapter {html.escape(entry.number)}</small>"))
