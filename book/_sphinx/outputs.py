"""Give each notebook its outputs for the site, and read it again when they could have changed."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from book._sphinx.cells import Cell, edit_cells
from book._tools.execution import NotebookError
from book._tools.outputs import INPUTS, execute_outdated, fingerprint, with_outputs

EXTENSIONS = ["book/_sphinx/**/*.py", "book/_sphinx/**/*.js", "book/_translation/**/*.py"]


class ExecutionFailed(SphinxError):
    category = "A notebook failed"


def outdated_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> set[str]:
    """Every page, if what the pages are made from has changed since they were read."""
    before = getattr(env, "book_fingerprint", None)
    env.book_fingerprint = fingerprint(Path(app.srcdir), INPUTS + EXTENSIONS)
    return set() if before == env.book_fingerprint else env.found_docs


def execute(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    try:
        execute_outdated(Path(app.srcdir), (Path(env.doc2path(docname)) for docname in docnames))
    except NotebookError as error:
        raise ExecutionFailed(str(error)) from None


def insert_outputs(app: Sphinx, docname: str, cells: list[Cell]) -> list[Cell]:
    return with_outputs(Path(app.srcdir), Path(app.env.doc2path(docname)), cells)


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", outdated_pages)
    app.connect("env-before-read-docs", execute)
    edit_cells(app, insert_outputs)
