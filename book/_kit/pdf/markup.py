"""Small pieces of HTML."""

import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from jinja2 import Environment, FileSystemLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
)


class Verbatim(PreformattedString):
    """Markup that is written out as it is. Searches and `get_text` pass over it."""


def element(markup: str) -> Tag:
    return BeautifulSoup(markup, "html.parser").find().extract()


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def remove(within: Tag, selector: str) -> None:
    for found in within.select(selector):
        found.extract()


def page_number(anchor: str) -> str:
    """A gap of fixed width, which is filled once the anchor's page is known."""
    return f'<span class="folio" data-anchor="{anchor}"></span>'


def fill_page_numbers(markup: str, numbers: dict[str, int]) -> str:
    return re.sub(r'data-anchor="([^"]+)">', lambda gap: f">{numbers[gap[1]]}", markup)


def see_page(anchor: str) -> Tag:
    """What follows a link's words, for a reader who cannot click on them."""
    return element(f'<span class="see"> <span>[p. {page_number(anchor)}]</span></span>')


def page_link(words: str, anchor: str) -> str:
    return f'<a href="#{anchor}">{words} on page {page_number(anchor)}</a>'
