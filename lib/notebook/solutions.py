"""Keep a solution's output folded in JupyterLab, which unfolds the output of any cell it runs."""

from IPython.core.getipython import get_ipython

from lib.notebook.output import in_kernel, publish

# Whatever follows the closed fold in its cell is hidden, except an error, which stops Run All.
_FOLD = """<style>
.jp-OutputArea-child:has(.book-solution:not([open]))
  ~ .jp-OutputArea-child:not(:has([data-mime-type$="error"], [data-mime-type$="stderr"])),
.jp-OutputArea-child:has(.book-solution):not(:has(~ .jp-OutputArea-child)) { display: none }
.book-solution > summary { display: list-item; color: var(--jp-content-link-color);
  cursor: pointer }
</style><details class="book-solution"><summary>The solution's output</summary></details>"""


def keep_solutions_folded() -> None:
    """From now on, begin the output of each solution whose code is folded with a fold."""
    if in_kernel():
        get_ipython().events.register("pre_run_cell", _fold_if_solution)


def _fold_if_solution(_info: object) -> None:
    # JupyterLab sends a cell's metadata with its code. The site build and nbval send none.
    cell = get_ipython().kernel.get_parent()["metadata"]
    if "solution" in cell.get("tags", []) and cell.get("jupyter", {}).get("source_hidden"):
        publish({"text/html": _FOLD})
