"""Build the site, or one page of it, with warnings as errors."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from book._tools.contents import listed_pages
from book._tools.execution import NotebookError
from book._tools.outputs import execute_outdated
from book._translation.catalogue import FOLDER, LANGUAGE

LANGUAGES = {"en": "en", "zh": LANGUAGE}
# Within the English site.
CHINESE_FOLDER = "zh"


def build_book(root: Path, *, with_kit: bool = False) -> Path:
    """Do what `jupyter-book build . -W -n` does for each edition, and return the front page.

    The pages link to the teaching kit if it is there already, or is to follow (`with_kit`).
    """
    site, toc = root / "_build" / "html", root / "_toc.yml"
    settings: dict[str, Any] = {"with_kit": with_kit}
    if not (root / FOLDER).exists():
        _build(root, toc, site, settings)
        return site / "index.html"

    execute(root, listed_pages(root))  # Once, for both.
    settings["english_site"] = str(site)
    # Not in its final place, since MyST-NB leaves working files beside the folder that it builds.
    chinese = root / "_build" / "zh" / "html"
    with ProcessPoolExecutor(1, get_context("spawn")) as beside:
        run = beside.submit(_build, root, toc, chinese, settings | {"language": LANGUAGE}, True)
        _build(root, toc, site, settings)
        run.result()
    shutil.rmtree(site / CHINESE_FOLDER, ignore_errors=True)
    shutil.copytree(chinese, site / CHINESE_FOLDER)
    return site / "index.html"


def build_page(root: Path, source: Path, edition: str = "en") -> Path:
    """Build one page alone, whether or not _toc.yml lists it, and return it."""
    folder = root / "_build" / "chapters" / source.stem
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    page = source.relative_to(root)
    toc = folder / "_toc.yml"
    toc.write_text(f"format: jb-book\nroot: {page.with_suffix('').as_posix()}\n", encoding="utf-8")
    settings = {
        "include_patterns": [page.as_posix()],
        "single_page": True,
        "language": LANGUAGES[edition],
    }
    _build(root, toc, folder / "html", settings, quiet=True)
    return folder / "html" / page.with_suffix(".html")


def execute(root: Path, pages: list[Path]) -> None:
    try:
        execute_outdated(root, pages)
    except NotebookError as error:
        raise SystemExit(f"A notebook failed:\n{error}") from None


def _build(
    root: Path, toc: Path, target: Path, settings: dict[str, Any], quiet: bool = False
) -> None:
    from jupyter_book.sphinx import build_sphinx  # Slow to import, and only needed here.

    # Sphinx itself never deletes the page of a chapter that was renamed or removed.
    for page in target.glob("book/**/*.html"):
        source = root / page.relative_to(target)
        if not any(source.with_suffix(suffix).exists() for suffix in (".ipynb", ".md")):
            page.unlink()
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
