"""A report as one HTML page, which asks for no other file."""

import html
import itertools
from collections.abc import Iterable, Iterator

from lib.figures.layout import simplify_log_axes
from lib.report.blocks import Block, Picture, Section, Table
from lib.report.markup import as_typed, panels_markup, paragraph_markup, table_markup

# The browser itself then refuses any script or request.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
:root { color-scheme: light dark; --text: #1f2328; --soft: #515a64; --rule: #d5dae0;
  --card: #f1f6fa; --figure-paper: #fff; --figure-fit: #0072b2; --figure-test: #d55e00 }
@media screen and (prefers-color-scheme: dark) {
  :root { --text: #e3e7eb; --soft: #aab3bd; --rule: #39414a; --card: #1d2731;
    --figure-paper: #14181e; --figure-fit: #4a9fe8; --figure-test: #f07f2a }
}
body { max-width: 50rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; color: var(--text);
  background: var(--figure-paper); font: 1rem/1.55 system-ui, sans-serif }
h1, h2, p { overflow-wrap: anywhere }
h1 { margin: 0.5rem 0; font-size: clamp(1.5rem, 5vw, 2rem); line-height: 1.2 }
h2 { margin: 2.2rem 0 0.6rem; padding-top: 1rem; border-top: 1px solid var(--rule);
  font-size: 1.25rem; line-height: 1.3; break-after: avoid }
p { margin: 0.7rem 0 }
p:has(> strong) { padding: 0.7rem 1rem; border-left: 4px solid var(--figure-fit);
  background: var(--card) }
strong { font-weight: 600 }
summary { color: var(--figure-fit); cursor: pointer }
.guide { color: var(--soft); font-size: 0.94rem }
figure { margin: 1.2rem 0; break-inside: avoid }
figcaption { margin-top: 0.4rem; font-size: 0.94rem }
.book-table { margin: 1rem 0; overflow-x: auto;
  /* A shadow on any side that has more to scroll to. */
  background: linear-gradient(var(--figure-paper) 0 0) left / 12px 100% no-repeat local,
    linear-gradient(var(--figure-paper) 0 0) right / 12px 100% no-repeat local,
    linear-gradient(90deg, #8888, #8880) left / 12px 100% no-repeat,
    linear-gradient(90deg, #8880, #8888) right / 12px 100% no-repeat }
table { border-collapse: collapse; font-size: 0.92rem; font-variant-numeric: tabular-nums }
tr { border-bottom: 1px solid var(--rule) }
th, td { padding: 0.3rem 0.7rem; vertical-align: top }
th { vertical-align: bottom }
td { max-width: 26rem; overflow-wrap: break-word }
@media (max-width: 30rem) {
  table { font-size: 0.75rem }
  th, td { padding: 0.3rem 0.25rem }
  td:not(:last-child) { max-width: 7.5rem }
}
"""


def as_page(sections: Iterable[Section], title: str = "A comparison of linear models") -> str:
    """A report as one HTML page, with its figures and with a guide to reading each section.

    The page holds no script and makes no request. It follows the reader's light or dark theme.

    Parameters
    ----------
    sections
        What `build` returned.
    title
        The page's heading. Like all text in the report, it is shown as typed.

    Returns
    -------
    str
        The whole page. Save it as UTF-8.

    Examples
    --------
    >>> from lib import data, report, selection
    >>> X, y = data.linear_problem(60, [2, -1, 0])
    >>> sections = report.build(selection.compare(X, y, resamples=5), "scores")
    >>> page = report.as_page(sections, title="Is x < y?")
    >>> page.count("<figure"), "<h1>Is x &lt; y?</h1>" in page
    (1, True)
    """
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{html.escape(title)}</title>",
        f"<style>{_STYLE}</style></head>",
        f"<body><main><h1>{as_typed(title)}</h1>",
    ]
    figure_numbers = itertools.count(1)
    for section in sections:
        lines.append(f"<section><h2>{as_typed(section.heading)}</h2>")
        lines += (_block_markup(block, figure_numbers) for block in section.blocks)
        lines += (f'<p class="guide">{as_typed(text)}</p>' for text in section.guide)
        lines.append("</section>")
    return "\n".join([*lines, "</main></body></html>", ""])


def _block_markup(block: Block, figure_numbers: Iterator[int]) -> str:
    if isinstance(block, Picture):
        simplify_log_axes(block.figure)
        number = next(figure_numbers)
        return (
            f'<figure id="figure-{number}">{panels_markup(block.figure, block.alt)}'
            f"<figcaption><strong>Figure {number}.</strong> {as_typed(block.caption)}</figcaption>"
            "</figure>"
        )
    return table_markup(block) if isinstance(block, Table) else paragraph_markup(block)
