"""Add to Chromium's pages their heads, bookmarks and labels, and the site's real address."""

import logging

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    Fit,
    IndirectObject,
    NameObject,
    TextStringObject,
)

from book._kit.address import site_address
from book._kit.pdf.document import Book
from book._kit.pdf.links import SITE
from book._kit.pdf.outline import Entry
from book._kit.pdf.printing import Place


def finish(pages: PdfReader, heads: PdfReader, book: Book, places: dict[str, Place]) -> PdfWriter:
    # pypdf copies a few shared objects twice, and then warns that it has more than it read.
    logging.getLogger("pypdf._writer").setLevel(logging.ERROR)
    pdf = PdfWriter(clone_from=pages)
    for page, head in zip(pdf.pages, heads.pages, strict=True):
        _lay_under(pdf, page, head)
        _address_links(page)
    _add_bookmarks(pdf, book.outline, places, None)
    pdf.set_page_label(0, len(pdf.pages) - 1, style="/D")
    pdf.metadata = {"/Title": book.title}
    pdf.root_object[NameObject("/Lang")] = TextStringObject("en-GB")
    pdf.create_viewer_preferences().display_doctitle = True
    pdf.page_mode = "/UseOutlines"
    return pdf


def _lay_under(pdf: PdfWriter, page: PageObject, head: PageObject) -> None:
    """`merge_page` would parse and rewrite every figure on the page."""
    form = _stream(head["/Contents"].get_data())
    form[NameObject("/Subtype")] = NameObject("/Form")
    form[NameObject("/BBox")] = head.mediabox
    form[NameObject("/Resources")] = head["/Resources"].clone(pdf)
    forms = page["/Resources"].setdefault(NameObject("/XObject"), DictionaryObject())
    forms[NameObject("/Head")] = pdf._add_object(form.flate_encode())
    call = pdf._add_object(_stream(b"/Artifact BMC /Head Do EMC\n"))
    page[NameObject("/Contents")] = ArrayObject([call, page.raw_get("/Contents")])


def _stream(data: bytes) -> DecodedStreamObject:
    stream = DecodedStreamObject()
    stream.set_data(data)
    return stream


def _address_links(page: PageObject) -> None:
    for link in page.annotations or []:
        action = link.get_object().get("/A", {})
        if (address := action.get("/URI", "")).startswith(SITE):
            real = site_address(relative="../") + address.removeprefix(SITE)
            action[NameObject("/URI")] = TextStringObject(real)


def _add_bookmarks(
    pdf: PdfWriter, entries: list[Entry], places: dict[str, Place], parent: IndirectObject | None
) -> None:
    for entry in entries:
        place = places[entry.anchor]
        bookmark = pdf.add_outline_item(
            entry.title, place.page - 1, parent, fit=Fit.xyz(top=place.top), is_open=entry.is_part
        )
        _add_bookmarks(pdf, entry.children, places, bookmark)
