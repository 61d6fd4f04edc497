"""The built PDF, read with PDFium and pypdf and set against the notebooks."""

import base64
import re
import statistics
import struct
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import pypdfium2
import pytest
from pypdf import PdfReader

from book._kit.address import site_address
from book._kit.chapters import chapters, kit_folder, site_folder
from book._kit.pdf import NAME

ROOT = Path(__file__).parents[2]
MM = 72 / 25.4
LEFT, FOOT, RIGHT, TOP = 25 * MM, 20 * MM, 185 * MM, 273 * MM
OUR_FONTS = r"Source(Sans3|Serif4)|DejaVuSans(Mono)?$|STIXGeneral|MathJax_"


def letters(text):
    """What is left alone by line breaks, ligatures and curled quotation marks."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


@dataclass
class Link:
    page: int
    words: str
    anchor: str | None
    address: str | None


class Printed:
    """Pages count from 1."""

    def __init__(self, path):
        self.reader = PdfReader(path)
        self.sheets = pypdfium2.PdfDocument(path)
        self.numbers = range(1, len(self.sheets) + 1)
        self.text = {number: self.sheets[number - 1].get_textpage() for number in self.numbers}
        self.body = {
            number: text.get_text_bounded(0, FOOT - 4, 600, TOP + 4)
            for number, text in self.text.items()
        }
        self.places = {
            name: (self.page_of(place), float(place.top))
            for name, place in self.reader.named_destinations.items()
        }

    def page_of(self, destination):
        return self.reader.get_destination_page_number(destination) + 1

    def words_at(self, page, top):
        """Chromium puts a destination one top margin above its target."""
        depth = 220 if top > 840 else 110  # A chapter's title is set well down its page.
        return self.text[page].get_text_bounded(0, top - depth, 600, min(top, TOP + 4))

    def between(self, first, stop):
        return letters("".join(self.body[number] for number in range(first, stop)))

    def start(self, anchor):
        return self.places[f"/{anchor}"][0]

    @cached_property
    def boxes(self):
        """Left, bottom, right and top of each run of text, by page."""
        return {
            number: [text.get_rect(run) for run in range(text.count_rects())]
            for number, text in self.text.items()
        }

    @cached_property
    def links(self):
        found = []
        for number, page in enumerate(self.reader.pages, 1):
            for link in (link.get_object() for link in page.annotations or []):
                left, bottom, right, top = map(float, link["/Rect"])
                words = self.text[number].get_text_bounded(left + 1, bottom + 3, right - 1, top - 3)
                found.append(Link(number, words, link.get("/Dest"), link.get("/A", {}).get("/URI")))
        return found

    @cached_property
    def bookmarks(self):
        """Each one by the titles that lead to it."""

        def walk(items, above):
            path = above
            for item in items:
                if isinstance(item, list):
                    yield from walk(item, path)
                else:
                    path = (*above, item.title)
                    yield path, item

        return dict(walk(self.reader.outline, ()))


@pytest.fixture(scope="module")
def pdf():
    return Printed(kit_folder(ROOT) / NAME)


@pytest.fixture(scope="module")
def cells():
    return {chapter.name: chapter.notebook().cells for chapter in chapters(ROOT)}


def headings(cells, marks):
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.findall(rf"^{marks} (.+)", re.sub(r"(?s)```.*?```", "", prose), re.M)


def test_the_contents_give_the_page_that_each_heading_is_on(pdf, cells):
    listed = set()
    for link in pdf.links:
        line = re.fullmatch(r"(?s)(?:\d+\. )?(.+?)\s*(\d+)", link.words.strip())
        if line and pdf.start("contents") <= link.page < pdf.start("intro"):
            page, top = pdf.places[link.anchor]
            assert int(line[2]) == page, link
            assert letters(line[1]) in letters(pdf.words_at(page, top)), link
            listed.add((link.anchor[1:].partition(".")[0], letters(line[1])))
    wanted = {(name, letters(title)) for name in cells for title in headings(cells[name], "##")}
    assert wanted - listed == set()


def test_every_other_page_reference_is_right(pdf):
    checked = 0
    for link in pdf.links:
        pattern = r"^\s*(\d+)\s*$" if link.page >= pdf.start("index") else r"(?:\[p\.|page)\s*(\d+)"
        if link.anchor and (number := re.search(pattern, link.words)):
            assert int(number[1]) == pdf.places[link.anchor][0], link
            checked += 1
    assert checked > 1000


def test_bookmarks_nest_as_part_chapter_and_section(pdf, cells):
    for name in cells:
        [title] = headings(cells[name], "#")
        chapter = next(path for path in pdf.bookmarks if letters(path[-1]) == letters(title))
        assert len(chapter) == 2
        assert re.match(r"[IVX]+\. ", chapter[0])
        assert pdf.page_of(pdf.bookmarks[chapter]) == pdf.start(name)
        sections = [path for path in pdf.bookmarks if path[:-1] == chapter]
        assert [letters(s[-1]) for s in sections] == [*map(letters, headings(cells[name], "##"))]
        for path in sections:
            mark = pdf.bookmarks[path]
            assert "#" not in mark.title
            assert letters(mark.title) in letters(pdf.words_at(pdf.page_of(mark), float(mark.top)))


def test_pages_carry_their_labels_and_heads(pdf, cells):
    assert pdf.reader.metadata.title == "Regularization, Checked"
    assert pdf.reader.root_object["/Lang"] == "en-GB"
    for number in pdf.numbers[pdf.start("contents") - 1 :]:
        text = pdf.text[number]
        margins = text.get_text_bounded(bottom=TOP + 15) + text.get_text_bounded(top=FOOT - 12)
        assert pdf.sheets.get_page_label(number - 1) == str(number)
        figures = re.findall("[0-9]+", margins)
        assert str(number) == figures[-1 if number % 2 else 0]
    for name in cells:
        left_hand = pdf.start(name) // 2 * 2 + 2
        head = pdf.text[left_hand].get_text_bounded(bottom=TOP + 6)
        assert letters(headings(cells[name], "#")[0]) in letters(head)


def test_every_link_leads_somewhere(pdf):
    site = site_address(relative="../")
    assert [link for link in pdf.links if not link.address and link.anchor not in pdf.places] == []
    for address in {link.address for link in pdf.links if link.address}:
        if address.startswith(site):
            path = urlsplit(address.removeprefix(site)).path or "index.html"
            assert (site_folder(ROOT) / path).is_file()
        else:
            assert re.match(r"https?://", address) and ".invalid" not in address


def test_no_path_of_this_machine_is_in_it(pdf):
    addresses = [link.address for link in pdf.links if link.address]
    for text in [*addresses, *pdf.body.values(), *pdf.reader.metadata.values()]:
        assert "file:/" not in text and str(ROOT) not in text


def test_each_live_figure_gives_its_settings_and_links_to_the_site(pdf, cells):
    site = site_address(relative="../")
    live = [
        (name, *re.search(r'Caption\(\s*"(\d+)\.(\d+)"', cell.source).groups())
        for name in cells
        for cell in cells[name]
        if re.search(r"^explore\(", cell.source, re.M)
    ]
    assert len(live) >= len(cells)
    for name, chapter, count in live:
        address = f"{site}book/{name}.html#figure-{chapter}-{count}"
        page = next(link.page for link in pdf.links if link.address == address)
        caption = rf"Settings: .+ = .+ Live on the site\s+Figure {chapter}\.{count}\."
        assert re.search(caption, pdf.body[page]), address


def test_a_figure_that_floats_away_is_pointed_to(pdf):
    floated = {
        anchor.removesuffix(".from"): page
        for anchor, (page, _) in pdf.places.items()
        if anchor.endswith(".from") and pdf.places[anchor.removesuffix(".from")][0] != page
    }
    pointers = {link.anchor: link.page for link in pdf.links if " is on page " in link.words}
    assert floated and pointers == floated


def test_all_visible_code_can_be_read_and_no_folded_code(pdf, cells):
    chapters_text = pdf.between(pdf.start("intro"), pdf.start("solutions"))
    for name in cells:
        chapter = chapters_text[len(pdf.between(pdf.start("intro"), pdf.start(name))) :]
        for cell in cells[name]:
            if cell.cell_type == "code" and not cell.metadata.get("tags"):
                for line in re.sub(r"(?m)^(grade|folded)\(.*", "", cell.source).splitlines():
                    assert letters(line) in chapter, (name, line)
    assert "figurespanels" not in chapters_text and "foldedrecipes" not in chapters_text


def test_solutions_and_answers_are_at_the_back_and_only_there(pdf, cells):
    front = pdf.between(1, pdf.start("solutions"))
    back = pdf.between(pdf.start("solutions"), pdf.start("index"))
    for name in cells:
        sources = "\n".join(cell.source for cell in cells[name])
        solutions = re.findall(r"(?ms)^(`{3,}|:{3,})\{solution\}.*?dropdown(.*?)^\1$", sources)
        assert len(solutions) >= 2
        for _, solution in solutions:
            words = max(
                map(letters, re.split(r"\$+[^$]*\$+|\]\(.*?\)|\{\w+\}`.*?`", solution)), key=len
            )
            assert words[:60] in back and (len(words) < 40 or words not in front), (name, words)
        for kind, mark in [("solution", r"\{exercise\}"), ("answer", r"(?m)^ask\(")]:
            there = [key for key in pdf.places if re.fullmatch(rf"/{name}\..+\.{kind}", key)]
            assert len(there) == len(re.findall(mark, sources))
            for anchor in there:  # A place is in the file only if something links to it.
                task = anchor.removesuffix(f".{kind}")
                assert pdf.places[task][0] < pdf.start("solutions") <= pdf.places[anchor][0]
    assert not re.search("Whynot[A-E]|Notquite", front) and back.count("WhynotA") > len(cells)


def test_an_equation_cited_at_the_back_comes_with_its_page(pdf):
    back = [link for link in pdf.links if link.page >= pdf.start("solutions")]
    cited = [link for link in back if ".equation-" in (link.anchor or "")]
    assert cited
    assert {link.anchor for link in cited} == {link.anchor for link in cited if "p." in link.words}


def test_text_keeps_within_the_margins_and_is_not_shrunk(pdf):
    for number, boxes in pdf.boxes.items():
        # MathJax makes a long brace or bar from a thin piece, stretched very far and then clipped.
        lines = [(left, right) for left, bottom, right, top in boxes if top - bottom > 2.5]
        assert all(left > LEFT - 3 and right < RIGHT + 3 for left, right in lines), number
    # If anything is too wide, Chromium shrinks every page, and with it the 10 points of the prose.
    prose = pdf.sheets[pdf.start("intro") - 1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    sizes = [text.get_font_size() * text.get_matrix().a for text in prose]
    assert statistics.mode(sizes) == pytest.approx(10, abs=0.005)


def test_no_tick_is_squeezed_in_beside_a_figure(pdf):
    for number, text in pdf.text.items():
        assert "✓" not in text.get_text_bounded(left=RIGHT - 20), number


def test_no_heading_is_stranded_and_no_page_is_left_half_empty(pdf):
    openings = set()
    for path, mark in pdf.bookmarks.items():
        foot = pdf.text[pdf.page_of(mark)].get_text_bounded(0, FOOT - 4, 600, FOOT + 200)
        assert letters(foot.strip().rpartition("\n")[2]) != letters(mark.title), path
        if path[:-1] != ("Answers and solutions",) and len(path) < 3:
            openings.add(pdf.page_of(mark))
    for number in pdf.numbers[pdf.start("intro") - 1 : -1]:
        lowest = min(bottom for _, bottom, _, _ in pdf.boxes[number] if bottom > FOOT - 6)
        assert number + 1 in openings or lowest < FOOT + 0.4 * (TOP - FOOT), number


def resources(pdf, kind):
    """Those of every page, and of whatever it draws."""
    owners, seen = list(pdf.reader.pages), set()
    while owners:
        own = owners.pop().get("/Resources")
        own = own.get_object() if own else {}
        yield from (found.get_object() for found in own.get(kind, {}).values())
        for inner in [*own.get("/XObject", {}).values(), *own.get("/Pattern", {}).values()]:
            if inner.idnum not in seen:
                seen.add(inner.idnum)
                owners.append(inner.get_object())


def test_the_only_rasters_are_those_that_figures_hold(pdf):
    held = {
        struct.unpack(">II", base64.b64decode(header)[16:24])
        for chapter in chapters(ROOT)
        for header in re.findall(
            r"image/png;base64,(?:&#10;|\s)*([\w+/]{32})",
            (site_folder(ROOT) / chapter.page).read_text(encoding="utf-8"),
        )
    }
    images = [found for found in resources(pdf, "/XObject") if found["/Subtype"] == "/Image"]
    assert images and {(image["/Width"], image["/Height"]) for image in images} <= held


def test_every_font_is_ours_and_embedded(pdf):
    for font in resources(pdf, "/Font"):
        [face] = font.get("/DescendantFonts", [font])
        descriptor = face.get_object()["/FontDescriptor"]
        assert re.match(OUR_FONTS, descriptor["/FontName"].rpartition("+")[2])
        assert "/FontFile2" in descriptor or "/CharProcs" in font
    assert not re.search("[\0\ufffd\u4e00-\u9fff]", "".join(pdf.body.values()))
