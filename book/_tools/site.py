"""Build the site, or one page of it, with warnings as errors."""

import shutil
from pathlib import Path
from typing import Any


def build_book(root: Path, *, with_kit: bool = False) -> Path:
    """Do what `jupyter-book build . -W -n` does, and return the front page.

    The pages link to the teaching kit if it is there already, or is to follow (`with_kit`).
    """
    site = root / "_build" / "html"
    # Sphinx itself never deletes the page of a chapter that was renamed or removed.
    for page in site.glob("book/**/*.html"):
        source = root / page.relative_to(site)
        if not any(source.with_suffix(suffix).exists() for suffix in (".ipynb", ".md")):
            page.unlink()
    _build(root, root / "_toc.yml", site, {"with_kit": with_kit})
    return site / "index.html"


def build_page(root: Path, source: Path) -> Path:
    """Build one page alone, whether or not _toc.yml lists it, and return it."""
    folder = root / "_build" / "chapters" / source.stem
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    page = source.relative_to(root)
    toc = folder / "_toc.yml"
    toc.write_text(f"format: jb-book\nroot: {page.with_suffix('').as_posix()}\n", encoding="utf-8")
    settings = {"include_patterns": [page.as_posix()], "single_page": True}
    _build(root, toc, folder / "html", settings, quiet=True)
    return folder / "html" / page.with_suffix(".html")


def _build(
    root: Path, toc: Path, target: Path, settings: dict[str, Any], quiet: bool = False
) -> None:
    from jupyter_book.sphinx import build_sphinx  # Slow to import, and only needed here.

    failure = build_sphinx(
        root,
        target,
        noconfig=True,
        path_config=root / "_config.yml",
        confoverrides={
            "external_toc_path": toc.as_posix(),
            "latex_individualpages": False,
            "nitpicky": True,
            **settings,
        },
        warningiserror=True,
        keep_going=True,
        quiet=quiet,
    )
    if failure:
        # Or the next build would take the faulty pages as done, and pass.
        shutil.rmtree(target.parent / ".doctrees", ignore_errors=True)
        raise SystemExit("The build failed: see above.")
