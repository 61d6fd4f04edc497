"""The tree of parts, chapters and sections, for the contents, the bookmarks and the heads."""

import re
from dataclasses import dataclass, field

from bs4 import Tag

# Their headings are letters and authors, which nobody looks for in the contents.
ALPHABETICAL = {"glossary", "bibliography", "index"}


@dataclass(frozen=True)
class Entry:
    """A part has the `anchor` of its first chapter."""

    title: str
    anchor: str
    children: list["Entry"] = field(default_factory=list)
    is_part: bool = False

    @property
    def number(self) -> str:
        """The "6" of "6. Title" or the "IV" of "IV. Title". Empty if there is none."""
        found = re.match(r"(\d+|[IVX]+)\. ", self.title)
        return found[1] if found else ""

    @property
    def name(self) -> str:
        return self.title.removeprefix(f"{self.number}. ")


def chapter_entry(content: Tag) -> Entry:
    headings = [] if content["id"] in ALPHABETICAL else content.find_all("h2")
    sections = [Entry(_title(heading), heading["id"]) for heading in headings]
    return Entry(_title(content.h1), content["id"], sections)


def _title(heading: Tag) -> str:
    if heading.find(class_="math"):
        raise SystemExit(f"{heading['id']}: a bookmark cannot hold a formula. Write it as text.")
    return " ".join(heading.get_text().split())
