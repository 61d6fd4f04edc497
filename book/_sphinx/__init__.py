"""The book's own Sphinx extensions, one to a module."""

from sphinx.application import Sphinx

MODULES = [
    "outputs",
    "translation",
    "site_words",
    "figures",
    "headings",
    "solutions",
    "exercise_titles",
    "index",
    "questions",
    "code_boxes",
    "course",
    "search",
    "reference",
    "maths",
    "printing",
    "editions",
    "notices",
    "kit",
    "scripts",
    "typography",
    "fonts",
    "licences",
    "playground",
    "launch",
    "single_page",
]


def setup(app: Sphinx) -> None:
    for module in MODULES:
        app.setup_extension(f"{__name__}.{module}")
