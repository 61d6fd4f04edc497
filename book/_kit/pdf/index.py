"""The site's index, with page numbers in place of its links."""

from pathlib import Path
from urllib.parse import urlsplit

from bs4 import Tag

from book._kit.chapters import article
from book._kit.pdf.links import anchor
from book._kit.pdf.markup import element, render


def index(root: Path, printed: set[str]) -> Tag:
    letters = {
        table.find_previous("h2").get_text(): _terms(table.select("td > ul > li"), printed)
        for table in article(root, "genindex.html").select(".indextable")
    }
    return element(render("index.html", letters=letters))


def _terms(items: list[Tag], printed: set[str]) -> list[dict[str, object]]:
    terms = []
    for item in items:
        below = _terms(item.ul.extract().find_all("li"), printed) if item.ul else []
        targets = [urlsplit(link["href"]) for link in item.find_all("a")]
        anchors = [anchor(to.path, to.fragment) for to in targets if to.path in printed]
        if anchors or below:
            terms.append({"name": next(item.stripped_strings), "anchors": anchors, "below": below})
    return terms
