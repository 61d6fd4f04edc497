"""Link to the teaching kit from the chapters and from `{kit-files}`, if the site has the kit.

There is one kit, in English, to which both editions link.
"""

from functools import partial
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from book._sphinx.editions import english_folder, way_to_english, way_to_root
from book._sphinx.translation import is_chinese
from book._translation.words import _

PDF, ALL_SLIDES = "teaching/regularization-checked.pdf", "teaching/slides.zip"


class kit_files(nodes.General, nodes.Element):
    """The table of the kit's files, or else a note on how to build them."""


class KitFiles(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [kit_files()]


def chapter_files(app: Sphinx) -> dict[str, dict[str, str]]:
    """By each chapter's page, the paths in the site of its slides and its sheet."""
    return {
        f"book/{path.stem}": {
            "slides": f"teaching/slides/{path.stem}.html",
            "sheet": f"teaching/sheets/{path.stem}.ipynb",
        }
        for path in sorted(app.srcdir.glob("book/[0-9]*.ipynb"))
    }


def notice_earlier_kit(app: Sphinx, config: Config) -> None:
    paths = [path for files in chapter_files(app).values() for path in files.values()]
    if all((english_folder(app) / path).exists() for path in [PDF, ALL_SLIDES, *paths]):
        config.with_kit = True


def in_english(app: Sphinx, name: str) -> str:
    return _("{file} (in English)").format(file=name) if is_chinese(app) else name


def list_files(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for placeholder in list(doctree.findall(kit_files)):
        rows = [
            {"page": f"{page}.html", "title": app.env.titles[page].astext(), **files}
            for page, files in chapter_files(app).items()
            if app.config.with_kit
        ]
        context = {
            "root": way_to_root(docname),
            "kit": way_to_english(app, docname),
            "pdf": PDF,
            "zip": ALL_SLIDES,
            "chapters": rows,
            "translated": is_chinese(app),
            "in_english": partial(in_english, app),
        }
        markup = app.builder.templates.render("kit-files.html", context)
        placeholder.replace_self(nodes.raw("", markup, format="html"))


def add_downloads(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    if not app.config.with_kit or not (files := chapter_files(app).get(page)):
        return
    [menu] = (each for each in context["header_buttons"] if each["label"] == "download-buttons")
    menu["buttons"] += [
        {
            "type": "link",
            "url": way_to_english(app, page) + path,
            "text": in_english(app, text),
            "icon": f"fas fa-{icon}",
        }
        for path, text, icon in [
            (files["slides"], _("Slides"), "chalkboard"),
            (files["sheet"], _("Exercise sheet"), "pen"),
            (PDF, _("Whole book, PDF"), "book"),
        ]
    ]


def setup(app: Sphinx) -> None:
    app.add_config_value("with_kit", False, "html")
    app.add_directive("kit-files", KitFiles)
    app.connect("config-inited", notice_earlier_kit)
    app.connect("doctree-resolved", list_files)
    app.connect("html-page-context", add_downloads, priority=610)  # After the theme's buttons.
