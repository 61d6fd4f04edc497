"""Pack the modules of book/_scripts into _static/scripts.js.

Browsers refuse to fetch a module for a page that was opened from disk. They do accept an import
map whose addresses hold the modules themselves, and that needs no bundler.
"""

import json
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx

from book._sphinx.translation import is_chinese
from book._translation import site_words
from book._translation.words import _

SCRIPTS = Path(__file__).resolve().parents[1] / "_scripts"
LOADER = """document.head.append(Object.assign(document.createElement("script"), {
  type: "importmap",
  textContent: JSON.stringify({ imports: %s }),
}));
import("#book/main.js");
"""


def address(name: str, source: str) -> str:
    named = f"{source}//# sourceURL=book/{name}"
    return "data:text/javascript;charset=utf-8," + quote(named, safe=" (){}[]<>=*/,;:.+|&!@$'")


def translations(root: Path) -> str:
    """The module that stands in for translations.js."""
    found = {
        message.text: _(message.text) for message in site_words.marked(root, site_words.SCRIPTS)
    }
    return f"export const TRANSLATIONS = {json.dumps(found, ensure_ascii=False)};\n"


def write(app: Sphinx) -> None:
    sources = {
        path.relative_to(SCRIPTS).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(SCRIPTS.rglob("*.js"))
        if "node_modules" not in path.parts
    }
    if is_chinese(app):
        sources["translations.js"] = translations(app.srcdir)
    modules = {f"#book/{name}": address(name, source) for name, source in sources.items()}
    target = app.outdir / "_static" / "scripts.js"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(LOADER % json.dumps(modules, indent=0), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write)
    app.add_js_file("scripts.js", defer="defer")
