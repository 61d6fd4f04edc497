"""Break the lines of code and output that are too long for the page, and mark each break."""

import html
import re

from bs4 import Tag

from book._kit.pdf.markup import Verbatim

COLUMNS = 100  # What styles/code.css makes room for.
MARK = "    ↪ "


def wrap_long_lines(listing: Tag) -> None:
    breaks = _breaks(listing.get_text())
    start = 0
    for text in list(listing.strings) if breaks else []:
        cuts = [place - start for place in breaks if start <= place < start + len(text)]
        start += len(text)
        pieces = [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]
        joint = f'\n<span class="continued">{MARK}</span>'
        text.replace_with(Verbatim(joint.join(map(html.escape, pieces))))


def _breaks(text: str) -> list[int]:
    """Where to break: after the last space that fits, or else at the edge."""
    places = []
    for line in re.finditer(r".*\S", text):
        start, room = line.start(), COLUMNS
        while line.end() - start > room:
            start = text.rfind(" ", start + room // 2, start + room) + 1 or start + room
            places.append(start)
            room = COLUMNS - len(MARK)
    return places
