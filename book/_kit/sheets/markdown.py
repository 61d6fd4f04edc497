"""An exercise's MyST as plain Markdown, which needs neither Sphinx nor the chapter's page."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property

from book._kit.address import site_address
from book._kit.chapters import Chapter, chapters, displays
from book._kit.sheets.exercises import SheetError

CITATION = re.compile(r"\{eq\}`([^`]+)`")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(#[^)]*)?\)")
FIGURE = re.compile(r"(?<!\[)Figure\s(\d+)\.(\d+)")
MYST = re.compile(r"\{[\w:-]+\}`|^(?:`{3,}|:{3,})\{|^:\w+:|^\(\S+\)=$|\$\$ \(\S+\)", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    """A chapter's page, whose formulas a sheet repeats and to which it links."""

    chapter: Chapter

    @cached_property
    def formulas(self) -> dict[str, str]:
        """The TeX of those with a label. The page numbers them in this order, from 1."""
        found = displays(self.chapter.notebook())
        return {each["label"]: each["tex"].strip() for each in found if each["label"]}

    @property
    def address(self) -> str:
        return in_site(self.chapter.page)

    def plain(self, text: str) -> str:
        """`text` with links that work from a sheet, followed by the formulas that it cites."""
        cited = {label: self._formula(label) for label in CITATION.findall(text)}
        text = LINK.sub(self._link, text)
        text = FIGURE.sub(self._figure, text)
        text = CITATION.sub(lambda match: cited[match[1]][0], text)
        if left := MYST.search(text):
            raise SheetError(f"a sheet cannot show the MyST in {text[left.start() :][:40]!r}")
        return "\n\n".join([text, *(display for _, display in cited.values())])

    def _link(self, match: re.Match[str]) -> str:
        page = posixpath.normpath(f"book/{match[1]}") if match[1] else self.chapter.page
        return f"]({in_site(posixpath.splitext(page)[0])}.html{match[2] or ''})"

    def _figure(self, match: re.Match[str]) -> str:
        for chapter in chapters(self.chapter.root):
            if chapter.number == int(match[1]):
                return f"[{match[0]}]({in_site(chapter.page)}#figure-{match[1]}-{match[2]})"
        raise SheetError(f"no chapter has {match[0]}")

    def _page_of(self, label: str) -> "Page":
        if label in self.formulas:
            return self
        # A search of the files is much quicker than parsing every notebook.
        for chapter in chapters(self.chapter.root):
            if f"$$ ({label})" in chapter.source.read_text(encoding="utf-8"):
                return Page(chapter)
        raise SheetError(f"no formula has the label {label}")

    def _formula(self, label: str) -> tuple[str, str]:
        """The link that cites a formula, and its display."""
        page = self._page_of(label)
        tex, chapter = page.formulas[label], page.chapter
        number = list(page.formulas).index(label) + 1
        where = "" if page is self else f" of chapter {chapter.number}"
        tex = re.sub(r"\s*[.,](?=\s*(\\end\{\w+\})?$)", "", tex)
        link = f"[({number}){where}]({page.address}#equation-{label})"
        # Inline, since JupyterLab's MyST extension would give a display a second number.
        return link, f"> **({number}){where}:** $\\displaystyle {' '.join(tex.split())}$"


def in_site(path: str) -> str:
    return site_address(relative="../../") + path
