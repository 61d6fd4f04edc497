"""Let an extension change a notebook's cells on their way into Sphinx."""

import json
from collections.abc import Callable

from sphinx.application import Sphinx

from book._tools.outputs import Cell
from book._tools.stored import METADATA


def edit_cells(app: Sphinx, edit: Callable[[Sphinx, str, list[Cell]], list[Cell]]) -> None:
    """Pass each notebook's cells through `edit(app, docname, cells)`; the file is untouched."""

    def on_source_read(app: Sphinx, docname: str, source: list[str]) -> None:
        if str(app.env.doc2path(docname)).endswith(".ipynb"):
            notebook = json.loads(source[0])
            notebook["cells"] = edit(app, docname, notebook["cells"])
            notebook["metadata"] = METADATA
            notebook["nbformat_minor"] = 5
            for number, cell in enumerate(notebook["cells"]):
                cell["id"] = str(number)
            source[0] = json.dumps(notebook)

    app.connect("source-read", on_source_read)


def markdown_cell(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}
