"""Running heads, printed apart and laid under the pages: Chromium's own cannot name a section."""

from dataclasses import dataclass

from book._kit.pdf.markup import render
from book._kit.pdf.outline import Entry
from book._kit.pdf.printing import Place


@dataclass(frozen=True)
class Head:
    """A page that opens a chapter has no `words`, and has its number at the foot."""

    number: int
    words: str


def heads_markup(outline: list[Entry], places: dict[str, Place], count: int) -> str:
    chapters = [one for entry in outline for one in (entry.children if entry.is_part else [entry])]
    heads = [_head(number, chapters, places) for number in range(1, count + 1)]
    return render("heads.html", heads=heads)


def _head(number: int, chapters: list[Entry], places: dict[str, Place]) -> Head | None:
    """The chapter on a left-hand page, and on a right-hand one the first section that starts there.

    Where none starts, it is the section that runs on.
    """

    def begun(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if places[entry.anchor].page <= number]

    if not begun(chapters):
        return None
    chapter = begun(chapters)[-1]
    if places[chapter.anchor].page == number:
        return Head(number, "")
    sections = begun(chapter.children)
    if number % 2 == 0 or not sections:
        return Head(number, chapter.title)
    starting = (section for section in sections if places[section.anchor].page == number)
    return Head(number, next(starting, sections[-1]).title)
