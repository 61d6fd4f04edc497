"""The chapters, and where each one's source and built page are."""

import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from book._tools.execution import read

DISPLAY = re.compile(r"\$\$(?P<tex>.*?)\$\$(?: \((?P<label>[\w-]+)\))?", re.S)


@dataclass(frozen=True)
class Chapter:
    """`name` is the stem of its notebook, such as "06-l2-eigen-shrinkage"."""

    root: Path
    name: str

    @property
    def number(self) -> int:
        return int(self.name.partition("-")[0])

    @property
    def page(self) -> str:
        """Its path in the site."""
        return f"book/{self.name}.html"

    @property
    def source(self) -> Path:
        return self.root / "book" / f"{self.name}.ipynb"

    def notebook(self) -> NotebookNode:
        return read(self.source)

    def title(self) -> str:
        """Without its number."""
        return self.notebook().cells[0].source.splitlines()[0].removeprefix(f"# {self.number}. ")

    def article(self) -> Tag:
        return article(self.root, self.page)


def chapters(root: Path) -> list[Chapter]:
    return [Chapter(root, path.stem) for path in sorted(root.glob("book/[0-9]*.ipynb"))]


def displays(notebook: NotebookNode) -> list[re.Match[str]]:
    """The displayed formulas in order, each with its `tex`, and its `label` if it has one."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return [found for text in prose for found in DISPLAY.finditer(text)]


def site_folder(root: Path) -> Path:
    return root / "_build" / "html"


def kit_folder(root: Path) -> Path:
    return site_folder(root) / "teaching"


def article(root: Path, page: str) -> Tag:
    """A built page without the theme around it."""
    if not (path := site_folder(root) / page).exists():
        raise SystemExit(f"{page} is not built yet. Run `make book` first.")
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select_one(".bd-article")
