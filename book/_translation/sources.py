"""Every catalogue, and the English that it must hold."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from book._sphinx.chinese_terms import INDEX, index_messages
from book._tools.contents import listed_pages
from book._tools.outputs import with_outputs
from book._translation.catalogue import page_catalogue
from book._translation.graders import GRADERS, grader_messages
from book._translation.messages import Message
from book._translation.pages import translate_cells, translate_text_page
from book._translation.site_words import site_messages

# The catalogues that belong to no page, each with the function that finds its messages in `root`.
GROUPS: dict[str, Callable[[Path], Iterable[Message]]] = {
    "site": site_messages,
    INDEX: index_messages,
    GRADERS: grader_messages,
}


def pages(root: Path) -> dict[str, Path]:
    """Each page by the name of its catalogue, with the chapters in order."""
    return dict(sorted((page_catalogue(root, page), page) for page in listed_pages(root)))


def page_messages(root: Path, page: Path, *, executed: bool = True) -> list[Message]:
    """A page's messages, in order. Its outputs for the site must be up to date.

    If it is not `executed`, its stored outputs are read, which give only the checks and the
    printed lines.
    """
    found: list[Message] = []
    source = page.read_text(encoding="utf-8")
    if page.suffix == ".md":
        translate_text_page(page, source, found.append)
        return found
    cells = json.loads(source)["cells"]
    if executed:
        cells = with_outputs(root, page, cells)
    else:
        for cell in cells:
            cell["outputs"] = [output for output in cell.get("outputs", []) if "text" in output]
    translate_cells(cells, found.append)
    return found
