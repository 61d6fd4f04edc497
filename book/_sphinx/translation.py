"""In the Chinese edition, put each page through its catalogue before anything else reads it."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective

from book._sphinx.cells import Cell, edit_cells
from book._translation import words
from book._translation.catalogue import FOLDER, LANGUAGE, Catalogue, page_catalogue
from book._translation.markdown import HEADING_DIRECTIVE
from book._translation.messages import Translate
from book._translation.pages import translate_cells, translate_text_page

SITE_WORDS = "site"


class translated_heading(nodes.General, nodes.Element):
    """Holds the words for the title of its section."""


def is_chinese(app: Sphinx) -> bool:
    return app.config.language == LANGUAGE


def choose_words(app: Sphinx, config: Config) -> None:
    words.use(Catalogue(app.srcdir, SITE_WORDS).translate if is_chinese(app) else None)


def translator(app: Sphinx, docname: str) -> Translate:
    catalogue = Catalogue(app.srcdir, page_catalogue(app.srcdir, Path(app.env.doc2path(docname))))
    app.env.note_dependency(str(catalogue.path))
    app.env.note_dependency(str(app.srcdir / FOLDER / f"{SITE_WORDS}.po"))
    return catalogue.translate


def translate_notebook(app: Sphinx, docname: str, cells: list[Cell]) -> list[Cell]:
    return translate_cells(cells, translator(app, docname)) if is_chinese(app) else cells


def translate_markdown_page(app: Sphinx, docname: str, source: list[str]) -> None:
    page = Path(app.env.doc2path(docname))
    if is_chinese(app) and page.suffix == ".md":
        source[0] = translate_text_page(page, source[0], translator(app, docname))


class TranslatedHeading(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        text, problems = self.state.inline_text(self.content[0], self.lineno)
        return [translated_heading("", *text), *problems]


class ReplaceHeadings(SphinxTransform):
    """By now each section has its anchor, from its English heading, so links work in both."""

    default_priority = 5

    def apply(self, **_: Any) -> None:
        titles = {}
        for heading in list(self.document.findall(translated_heading)):
            section = heading.parent
            section[0][:] = heading.children
            section.remove(heading)
            titles[section["ids"][0]] = section[0].astext()
        slugs = self.env.metadata[self.env.docname].get("myst_slugs", {})
        for slug, (line, anchor, title) in slugs.items():
            slugs[slug] = (line, anchor, titles.get(anchor, title))


def setup(app: Sphinx) -> None:
    app.connect("config-inited", choose_words, priority=100)
    edit_cells(app, translate_notebook)
    app.connect("source-read", translate_markdown_page)
    app.add_directive(HEADING_DIRECTIVE, TranslatedHeading)
    app.add_transform(ReplaceHeadings)
