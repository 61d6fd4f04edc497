"""Keep a solution's output folded in JupyterLab, which unfolds the output of any cell it runs."""

from typing import Any

from IPython.core.getipython import get_ipython

from lib.notebook.output import in_kernel, publish

# Whatever follows the closed fold in its cell is hidden, except an error, which stops Run All.
_FOLD = """<style>
.jp-OutputArea-child:has(.book-solution:not([open]))
  ~ .jp-OutputArea-child:not(:has([data-mime-type$="error"], [data-mime-type$="stderr"])),
.jp-OutputArea-child:has(.book-solution):not(:has(~ .jp-OutputArea-child)) { display: none }
.book-solution > summary { color: var(--jp-content-link-color); cursor: pointer }
</style>
<details class="book-solution"><summary>Show or hide the solution's output</summary></details>"""


def keep_solutions_folded() -> None:
    """From now on, begin the output of each solution whose code is folded with a fold."""
    if in_kernel():
        shell: Any = get_ipython()
        shell.events.register("pre_run_cell", lambda _info: _fold(shell.kernel.get_parent()))


def _fold(request: dict[str, Any]) -> None:
    # JupyterLab sends a cell's metadata with its code. The site build and nbval send none.
    cell = request["metadata"]
    if "solution" in cell.get("tags", []) and cell.get("jupyter", {}).get("source_hidden"):
        publish({"text/html": _FOLD})
