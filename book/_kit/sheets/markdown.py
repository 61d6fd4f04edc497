"""An exercise's MyST as plain Markdown, which needs neither Sphinx nor the chapter's page."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property

from bs4 import Tag

from book._kit.address import site_address
from book._kit.chapters import Chapter, chapters
from book._kit.sheets.exercises import SheetError

CITATION = re.compile(r"\{eq\}`([^`]+)`")
FORMULA = re.compile(r"^\$\$\n((?:(?!\$\$).)*)\n\$\$ \((\S+)\)$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(#[^)]*)?\)")
FIGURE = re.compile(r"(?<!\[)Figure\s(\d+)\.(\d+)")
MYST = re.compile(r"\{[\w:-]+\}`|^(?:`{3,}|:{3,})\{|^:\w+:|^\(\S+\)=$|\$\$ \(\S+\)", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    """A chapter's page, from which a sheet takes its numbers and to which it links."""

    chapter: Chapter

    @cached_property
    def article(self) -> Tag:
        return self.chapter.article()

    @property
    def address(self) -> str:
        return in_site(self.chapter.page)

    def number(self, anchor: str, selector: str) -> str:
        """The number that the built page gives to an exercise or a formula."""
        if not (shown := self.article.select_one(f'[id="{anchor}"] {selector}')):
            raise SheetError(f"the built page lacks {anchor}. Run `make book` first")
        return re.search(r"[\d.]+", shown.get_text())[0]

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

    def _formula(self, label: str) -> tuple[str, str]:
        """The link that cites a formula, and its display."""
        for chapter in [self.chapter, *chapters(self.chapter.root)]:
            prose = "\n\n".join(cell.source for cell in chapter.notebook().cells)
            if tex := {name: tex for tex, name in FORMULA.findall(prose)}.get(label):
                break
        else:
            raise SheetError(f"no formula has the label {label}")
        page = self if chapter == self.chapter else Page(chapter)
        number = page.number(f"equation-{label}", ".eqno")
        # Each chapter counts its formulas from 1.
        where = "" if page is self else f" of chapter {chapter.number}"
        tex = re.sub(r"\s*[.,](?=\s*(\\end\{\w+\})?$)", "", tex)
        link = f"[({number}){where}]({page.address}#equation-{label})"
        return link, f"$$\n{tex}\n\\tag{{{number}{where}}}\n$$"


def in_site(path: str) -> str:
    return site_address(relative="../../") + path
