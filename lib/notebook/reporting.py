"""The result of `selection.compare`, as a cell's output."""

import itertools

from lib.notebook.captions import Caption, number_after, require_figure_number
from lib.notebook.listings import show_table
from lib.notebook.output import in_kernel, publish
from lib.notebook.pictures import show
from lib.report import Picture, Table, as_text, build
from lib.report.markup import paragraph_markup
from lib.selection import Comparison

_LOOK = "margin:0.4em 0;padding-left:1em;border-left:2px solid #8884;overflow-wrap:anywhere"


def report(result: Comparison, *parts: str, first_figure: str = "1") -> None:
    """Show what `selection.compare` found: everything, or only the named parts.

    Outside Jupyter it prints the text and tables. `lib.report` makes the same report as a page.

    Parameters
    ----------
    result
        What `selection.compare` returned.
    *parts
        Any of "table" (what was done to it), "scores" (with the verdict), "curves", "paths" and
        "coefficients" (with their survival in the bootstrap).
    first_figure
        The number of the first figure, such as "21.3". Any others count on from it.

    Examples
    --------
    >>> from lib import data, selection
    >>> from lib.notebook import report
    >>> X, y = data.linear_problem(60, [2, -1, 0])
    >>> report(selection.compare(X, y, resamples=5), "table")  # doctest: +ELLIPSIS
    What was done to the table
    ...
    No column was left out, and no cell needed filling...
    """
    require_figure_number(first_figure)
    numbers = (number_after(first_figure, steps) for steps in itertools.count())
    sections = build(result, *parts)
    if not in_kernel():
        print(as_text(sections))
        return
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, Picture):
            show(block.figure, alt=block.alt, caption=Caption(next(numbers), block.caption))
        elif isinstance(block, Table):
            show_table(block)
        else:
            publish({"text/html": paragraph_markup(block, _LOOK), "text/plain": block.text})
