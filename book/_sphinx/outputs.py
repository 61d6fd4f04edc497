"""Execute notebooks for the site, in parallel, and only when their outputs could have changed.

A notebook's outputs are kept in _build/outputs under a digest of its code and of everything
that code can read. So a change to prose executes nothing, and a change to lib/ executes all.
Outputs that are missing or damaged are made again.
"""

import hashlib
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging

from book._sphinx.cells import Cell, edit_cells
from book._tools.execution import NotebookError, code_cells, execute, read

INPUTS = ["lib/**/*", "book/recipes/**/*", "book/_tools/execution.py", "requirements.txt"]
EXTENSIONS = ["book/_sphinx/**/*.py", "book/_sphinx/**/*.js"]

logger = logging.getLogger(__name__)


class ExecutionFailed(SphinxError):
    category = "A notebook failed"


def fingerprint(root: Path, patterns: list[str]) -> str:
    """A digest of the names and contents of the files that match."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def outdated_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> set[str]:
    """Every page, if what the pages are made from has changed since they were read."""
    before = getattr(env, "book_fingerprint", None)
    env.book_fingerprint = fingerprint(Path(app.srcdir), INPUTS + EXTENSIONS)
    return set() if before == env.book_fingerprint else env.found_docs


def cache_file(app: Sphinx, docname: str) -> Path:
    return Path(app.srcdir) / "_build" / "outputs" / f"{docname}.json"


def seal(sources: list[str], outputs: list[list[NotebookNode]]) -> str:
    """A digest that ties outputs to what made them, and shows if either has changed since."""
    return hashlib.sha256(json.dumps([sources, outputs]).encode()).hexdigest()


def is_current(cache: Path, sources: list[str]) -> bool:
    try:
        stored = json.loads(cache.read_bytes())
        return stored["key"] == seal(sources, stored["outputs"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return False


def update_cache(path: Path, cache: Path, inputs: str) -> None:
    notebook = read(path)
    sources = [inputs, *(cell.source for cell in code_cells(notebook))]
    if is_current(cache, sources):
        return
    start = time.perf_counter()
    execute(notebook, path, static_site=True)
    seconds = time.perf_counter() - start
    outputs = [cell.outputs for cell in code_cells(notebook)]
    key = seal(sources, outputs)
    cache.parent.mkdir(parents=True, exist_ok=True)
    # Renaming is atomic, so an interrupted build leaves no half-written file.
    partial = cache.with_suffix(f".{os.getpid()}")
    partial.write_text(json.dumps({"key": key, "seconds": seconds, "outputs": outputs}))
    partial.replace(cache)
    logger.info("executed %s in %.1f s", path.name, seconds)


def execute_outdated(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    inputs = fingerprint(Path(app.srcdir), INPUTS)
    paths = {docname: Path(env.doc2path(docname)) for docname in docnames}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [
            pool.submit(update_cache, path, cache_file(app, docname), inputs)
            for docname, path in paths.items()
            if path.suffix == ".ipynb"
        ]
        try:
            for run in as_completed(runs):
                run.result()
        except NotebookError as error:
            raise ExecutionFailed(str(error)) from None
        finally:
            pool.shutdown(cancel_futures=True)


def insert_outputs(app: Sphinx, docname: str, cells: list[Cell]) -> list[Cell]:
    outputs = json.loads(cache_file(app, docname).read_bytes())["outputs"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for cell, fresh in zip(code, outputs, strict=True):
        cell["outputs"] = fresh
    return cells


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", outdated_pages)
    app.connect("env-before-read-docs", execute_outdated)
    edit_cells(app, insert_outputs)
