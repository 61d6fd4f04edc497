"""The book's pages, as _toc.yml lists them."""

from pathlib import Path

from sphinx_external_toc.parsing import parse_toc_yaml


def listed_pages(root: Path) -> list[Path]:
    """The source of each page, in the order of reading. Sphinx reports any that is missing."""
    sources = (
        root / f"{docname}{suffix}"
        for docname in parse_toc_yaml(root / "_toc.yml")
        for suffix in (".ipynb", ".md")
    )
    return [source for source in sources if source.exists()]
