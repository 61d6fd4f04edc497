"""A figure that does not fit floats to a later page, and its place in the text says which."""

import re

from bs4 import Tag

from book._kit.pdf.markup import element


def leave_gaps(content: Tag) -> None:
    """One empty line before each figure. Its link to itself makes Chromium report its page."""
    for figure in content.find_all("figure", id=True):
        name, anchor = figure.figcaption.a.get_text().rstrip("."), figure["id"]
        link = f'<a data-figure="{anchor}|{name}" href="#{anchor}.from"></a>'
        figure.insert_before(element(f'<p class="pointer" id="{anchor}.from">{link}</p>'))


def fill_pointers(markup: str, numbers: dict[str, int]) -> str:
    def pointer(gap: re.Match[str]) -> str:
        anchor, name = gap.groups()
        moved = numbers[anchor] != numbers[f"{anchor}.from"]
        return f'<a href="#{anchor}">{name} is on page {numbers[anchor]}.</a>' * moved + gap[0]

    return re.sub(r'<a data-figure="([^|"]+)\|([^"]+)"', pointer, markup)
