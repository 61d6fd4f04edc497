"""Run notebooks in fresh kernels."""

import os
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from book._tools.sockets import private_sockets

# The matrices are small, so more threads only slow things down and change the rounding.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
SECONDS_PER_CELL = 600


class NotebookError(Exception):
    """A notebook raised an exception or wrote to stderr."""


def kernel_environment(*, static_site: bool) -> Mapping[str, str]:
    """The environment of a kernel that draws for the site, or else for Jupyter."""
    inherited = {name: value for name, value in os.environ.items() if name != "BOOK_STATIC_SITE"}
    return inherited | ONE_THREAD | ({"BOOK_STATIC_SITE": "1"} if static_site else {})


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execute(notebook: NotebookNode, path: Path, *, static_site: bool) -> None:
    """Fill in the outputs of `notebook` by running it in the folder of `path`."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=SECONDS_PER_CELL,
        record_timing=False,
        store_widget_state=False,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        with private_sockets() as settings:
            client.update_config(settings)
            client.execute(env=kernel_environment(static_site=static_site))
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise NotebookError(f"{path.name}: {error}") from None
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise NotebookError(
                    f"{path.name}: this cell wrote to stderr:\n\n{cell.source}\n\n{output.text}"
                )
        cell.outputs = join_streams(cell.outputs)


def join_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join neighbouring prints. nbclient's own option would move them past a figure or a check."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and output.output_type == joined[-1].output_type == "stream":
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
