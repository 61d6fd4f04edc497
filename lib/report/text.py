"""A report as plain text."""

import textwrap
from collections.abc import Iterable

from lib.report.blocks import Block, Paragraph, Section, Table

WIDTH = 100


def as_text(sections: Iterable[Section]) -> str:
    """A report as plain text: headings, paragraphs and tables, without figures or folded tables.

    Parameters
    ----------
    sections
        What `build` returned.

    Returns
    -------
    str
        Paragraphs are broken into lines of 100 characters.

    Examples
    --------
    >>> from lib import data, report, selection
    >>> X, y = data.linear_problem(60, [2, -1, 0])
    >>> result = selection.compare(X, y, resamples=5)
    >>> print(report.as_text(report.build(result, "table")))  # doctest: +ELLIPSIS
    What was done to the table
    --------------------------
    <BLANKLINE>
    Rows used: 60. Columns used: 3 of numbers and 0 of categories...
    """
    pieces = []
    for section in sections:
        pieces.append(f"{section.heading}\n{'-' * len(section.heading)}")
        pieces += filter(None, map(_block_text, section.blocks))
    return "\n\n".join(pieces)


def table_text(table: Table) -> str:
    """A table in columns of even width."""
    lines = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _block_text(block: Block) -> str:
    if isinstance(block, Table):
        return "" if block.fold else table_text(block)
    text = block.text if isinstance(block, Paragraph) else f"[Figure: {block.alt}]"
    return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)
