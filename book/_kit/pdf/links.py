"""Make the links between pages into links within one document."""

import posixpath
import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from bs4 import Tag

from book._kit.pdf.markup import see_page

# Chromium would make a relative link into a path on this machine. finishing.py takes this out.
SITE = "https://site.invalid/"


def anchor(page: str, fragment: str = "") -> str:
    """An id that no other page has, such as "06-l2-eigen-shrinkage.summary"."""
    name = PurePosixPath(page).stem + f".{unquote(fragment)}" * bool(fragment)
    return re.sub(r"[^A-Za-z0-9._-]", lambda sign: f"_{ord(sign[0]):x}", name)


def rename_ids(content: Tag, page: str) -> None:
    for target in content.find_all(id=True):
        target["id"] = anchor(page, target["id"])
    # A section's box may start at the foot of the page before its heading.
    for section in content.find_all("section", id=True):
        section.find(re.compile(r"^h\d$"))["id"] = section.attrs.pop("id")
    content["id"] = anchor(page)


def redirect(content: Tag, page: str, printed: set[str]) -> None:
    """Point each link at its place in the document if it is `printed`, or else at the site."""
    for link in content.find_all("a", href=True):
        address = urlsplit(link["href"])
        if address.scheme:
            continue
        beside = posixpath.join(posixpath.dirname(page), address.path)
        target = posixpath.normpath(beside) if address.path else page
        if target not in printed or "to-site" in link.get("class", []):
            link["href"] = SITE + address._replace(path=target).geturl()
            continue
        place = anchor(target, address.fragment)
        link["href"] = f"#{place}"
        if not _findable_on_paper(link, target, address.fragment):
            link.append(see_page(place))


def _findable_on_paper(link: Tag, target: str, fragment: str) -> bool:
    """A citation is, and so is a chapter, figure, equation or exercise given by its number."""
    numbered = re.search(r"(^\(?|([Cc]hapters?|Figure|Exercise)\s)\d", link.get_text()) is not None
    whole = not fragment or fragment.startswith(("figure-", "equation-", "exercise-"))
    return target.endswith("/bibliography.html") or (numbered and whole)


def require_targets(document: list[Tag]) -> None:
    """Chromium drops a link without a target, and says nothing."""
    ids = {found["id"] for page in document for found in [page, *page.find_all(id=True)]}
    for page in document:
        for link in page.find_all("a", href=re.compile("^#")):
            if link["href"][1:] not in ids:
                raise SystemExit(f"{page['id']} links to {link['href']}, which is not in the PDF.")
