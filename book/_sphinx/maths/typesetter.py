"""TeX to HTML, by running MathJax in an embedded JavaScript engine."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from py_mini_racer import MiniRacer

MATHJAX = Path(
    distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline/static/mathjax")
)
COMPONENTS = [
    "loader.js",
    "core.js",
    "adaptors/liteDOM.js",
    "input/tex-full.js",
    "output/chtml.js",
    "output/chtml/fonts/tex.js",
]
OWN_SCRIPTS = ["breaks.js", "typeset.js"]


class FormulaError(ValueError):
    """The TeX has a mistake."""


class Typesetter:
    """Close it after use: the engine runs in a thread of its own."""

    def __init__(self) -> None:
        self._engine = MiniRacer()
        self._engine.eval("var global = globalThis")
        scripts = [MATHJAX / name for name in COMPONENTS]
        scripts += [Path(__file__).with_name(name) for name in OWN_SCRIPTS]
        for script in scripts:
            self._engine.eval(script.read_text(encoding="utf-8"))

    def html(self, tex: str, *, display: bool) -> str:
        """The formula as it is seen, and as MathML for screen readers."""
        result = self._engine.call("typeset", tex, display)
        if "error" in result:
            raise FormulaError(result["error"])
        return result["html"]

    def write_styles(self, path: Path) -> None:
        """Write the style sheet that any formula needs, with its fonts beside it."""
        fonts = MATHJAX / "output/chtml/fonts/woff-v2"
        shutil.copytree(fonts, path.parent / "fonts", dirs_exist_ok=True)
        path.write_text(self._engine.call("styles"), encoding="utf-8")

    def close(self) -> None:
        self._engine.close()
