"""Execute notebooks for the site, in parallel, and only when their outputs could have changed.

A notebook's outputs are kept in _build/outputs under a digest of its code and of everything
that code can read. So a change to prose executes nothing, and a change to lib/ executes all.
Outputs that are missing or damaged are made again.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from book._tools.execution import code_cells, execute, read

INPUTS = ["lib/**/*", "book/recipes/**/*", "book/_tools/execution.py", "requirements.txt"]

Cell = dict[str, Any]


def fingerprint(root: Path, patterns: list[str]) -> str:
    """A digest of the names and contents of the files that match."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def cache_file(root: Path, notebook: Path) -> Path:
    return root / "_build" / "outputs" / notebook.relative_to(root).with_suffix(".json")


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
    print(f"executed {path.name} in {seconds:.1f} s", flush=True)


def execute_outdated(root: Path, pages: Iterable[Path]) -> None:
    """Bring the outputs of the notebooks among `pages` up to date, or raise NotebookError."""
    inputs = fingerprint(root, INPUTS)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [
            pool.submit(update_cache, page, cache_file(root, page), inputs)
            for page in pages
            if page.suffix == ".ipynb"
        ]
        try:
            for run in as_completed(runs):
                run.result()
        finally:
            pool.shutdown(cancel_futures=True)


def with_outputs(root: Path, notebook: Path, cells: list[Cell]) -> list[Cell]:
    """The notebook's cells, with the site's outputs in place of the stored ones."""
    outputs = json.loads(cache_file(root, notebook).read_bytes())["outputs"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for cell, fresh in zip(code, outputs, strict=True):
        cell["outputs"] = fresh
    return cells
