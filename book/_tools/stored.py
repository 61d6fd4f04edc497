"""The form in which notebooks are kept in git: small, stable, and fully compared by nbval."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from book._tools.execution import code_cells, execute, read

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# The metadata that authors give a cell. All but the tags are for the teaching kit.
MARKS = ("tags", "slides", "sheet", "still")
# With one of these, nbval or nbclient would pass over a cell, its output or its exception.
ESCAPE_TAGS = ("nbval-", "pytest-validate-", "raises-exception", "skip-execution")
ESCAPE_COMMENTS = ("NBVAL_", "PYTEST_VALIDATE_")


def refresh(path: Path) -> None:
    """Execute a notebook and store it. A failure leaves the file as it was."""
    before = path.read_bytes()
    notebook = read(path)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    execute(notebook, path, static_site=False)
    tidy(notebook)
    if path.read_bytes() != before:
        raise SystemExit(f"{path.name} was edited while it ran, so nothing was stored.")
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def tidy(notebook: NotebookNode) -> None:
    """Keep the text outputs, and drop whatever would differ from one run to the next."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        cell.id = f"{digest}-{seen[digest]}" if seen[digest] else digest
        seen[digest] += 1
        kept = {key: cell.metadata[key] for key in MARKS if cell.metadata.get(key)}
        if folded := folds(cell):
            kept["jupyter"] = folded
        cell.metadata = nbformat.from_dict(kept)
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if "data" in output:
                # lib.notebook names the text that stands for a figure or a widget.
                forms = output.metadata.get("stored", output.data)
                output.data = {kind: v for kind, v in forms.items() if is_text(kind)}
                output.metadata = {}
        cell.outputs = [out for out in cell.outputs if out.get("data") or out.get("text")]


def is_text(mime_type: str) -> bool:
    return mime_type.startswith("text/")


def folds(cell: NotebookNode) -> dict[str, bool]:
    """The metadata with which JupyterLab folds what the site folds."""
    tags = cell.metadata.get("tags", [])
    if "solution" in tags and cell.cell_type == "code":
        return {"outputs_hidden": True, "source_hidden": True}
    if "solution" in tags or "hide-input" in tags:
        return {"source_hidden": True}
    return {}


def problems(notebook: NotebookNode) -> Iterator[str]:
    """What in a stored notebook nbval would let through without comparing it."""
    for number, cell in enumerate(code_cells(notebook)):
        if cell.execution_count is None:
            yield f"code cell {number} has a null execution count; run `make refresh`"
        if any(tag.startswith(ESCAPE_TAGS) for tag in cell.metadata.get("tags", [])):
            yield f"code cell {number} has a tag that exempts it from testing"
        if any(marker in cell.source for marker in ESCAPE_COMMENTS):
            yield f"code cell {number} has a comment that exempts it from testing"
        for output in cell.outputs:
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"code cell {number} stores an error or a warning"
            if not all(map(is_text, output.get("data", {}))):
                yield f"code cell {number} stores an output that is not text; run `make refresh`"
