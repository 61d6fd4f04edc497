"""A slide's own words: Markdown with maths, as in the chapters."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from book._kit.slides.marks import MarkError
from book._sphinx.maths.typesetter import FormulaError, Typesetter

# A browser would break the line between a formula and its bracket or comma.
WITH_PUNCTUATION = re.compile(r'\(?<span class="math inline">.*?</mjx-container></span>[.,:;?)]*')


class Lines:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._markdown = MarkdownIt("commonmark", {"html": False, "typographer": True})
        self._markdown.enable("smartquotes").use(dollarmath_plugin, renderer=self._formula)

    def html(self, line: str) -> str:
        markup = self._markdown.renderInline(line)
        return WITH_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', markup)

    def _formula(self, tex: str, _options: object) -> str:
        try:
            return self._typesetter.html(tex, display=False)
        except FormulaError as error:
            raise MarkError(f"{error}, in the formula {tex}") from None
