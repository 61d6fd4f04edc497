"""Pack the modules of book/_scripts into _static/scripts.js.

Browsers refuse to fetch a module for a page that was opened from disk. They do accept an import
map whose addresses hold the modules themselves, and that needs no bundler.
"""

import json
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx

SCRIPTS = Path(__file__).resolve().parents[1] / "_scripts"
LOADER = """document.head.append(Object.assign(document.createElement("script"), {
  type: "importmap",
  textContent: JSON.stringify({ imports: %s }),
}));
import("#book/main.js");
"""


def address(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    named = f"{source}//# sourceURL=book/{path.relative_to(SCRIPTS).as_posix()}"
    return "data:text/javascript;charset=utf-8," + quote(named, safe=" (){}[]<>=*/,;:.+|&!@$'")


def write(app: Sphinx) -> None:
    modules = {
        f"#book/{path.relative_to(SCRIPTS).as_posix()}": address(path)
        for path in sorted(SCRIPTS.rglob("*.js"))
        if "node_modules" not in path.parts
    }
    target = app.outdir / "_static" / "scripts.js"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(LOADER % json.dumps(modules, indent=0), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write)
    app.add_js_file("scripts.js", defer="defer")
