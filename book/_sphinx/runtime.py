"""Put Python, NumPy and the graders in _static/python, for book/_scripts/course/worker.js.

The Chinese edition runs the English edition's copy, and adds only the graders' translations.
"""

import hashlib
import io
import json
import os
import shutil
import tarfile
from zipfile import ZipFile, ZipInfo

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util import logging

from book._sphinx.scripts import SCRIPTS
from book._sphinx.translation import is_chinese
from book._tools import runtime
from book._translation.graders import grader_translations

FOLDER, TRANSLATIONS = "_static/python", "_static/graders.json"
PYODIDE_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]

logger = logging.getLogger(__name__)


class RuntimeMissing(SphinxError):
    category = "Python for the browser is missing"


def graders() -> bytes:
    package, archive = SCRIPTS.parents[1] / "lib", io.BytesIO()
    with ZipFile(archive, "w") as zipped:
        for path in [package / "__init__.py", *sorted(package.glob("exercises/**/*.py"))]:
            # A ZipInfo has a fixed date, so the same code gives the same bytes.
            zipped.writestr(ZipInfo(path.relative_to(package.parent).as_posix()), path.read_bytes())
    return archive.getvalue()


def borrows_python(app: Sphinx) -> bool:
    """A page that is built alone has no English edition above it."""
    return is_chinese(app) and not app.config.single_page


def addresses(app: Sphinx) -> dict[str, str | None]:
    """Where a page finds Python and the graders' translations, from the root of its edition."""
    return {
        "python": f"../{FOLDER}" if borrows_python(app) else FOLDER,
        "translations": TRANSLATIONS if is_chinese(app) else None,
    }


def write_translations(app: Sphinx) -> None:
    target = app.outdir / TRANSLATIONS
    target.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(grader_translations(app.srcdir), ensure_ascii=False, indent=0)
    target.write_text(text, encoding="utf-8")


def install(app: Sphinx) -> bool:
    """Whether the site now has the runtime. Only under CI is its absence an error."""
    target, cache = app.outdir / FOLDER, app.srcdir / "_build" / "runtime"
    shutil.rmtree(target, ignore_errors=True)
    try:
        pyodide, numpy = runtime.npm_package("pyodide").fetch(cache), runtime.numpy().fetch(cache)
    except runtime.Unavailable as reason:
        if os.environ.get("CI"):
            raise RuntimeMissing(str(reason)) from None
        logger.info(
            "The code boxes will not run in this build, because Python for the browser could not "
            "be fetched: %s\nBuild again with npm and a network to add it.",
            reason,
        )
        return False

    if is_chinese(app):
        write_translations(app)
    if borrows_python(app):
        return True
    with tarfile.open(pyodide) as archive:
        names = PYODIDE_SCRIPTS + PYODIDE_DATA
        files = {name: archive.extractfile(f"package/{name}").read() for name in names}
    files |= {"numpy.whl": numpy.read_bytes(), "graders.zip": graders()}
    downloads = {
        name: {"size": len(content), "digest": hashlib.sha256(content).hexdigest()[:12]}
        for name, content in files.items()
        if name not in PYODIDE_SCRIPTS
    }
    files["downloads.json"] = json.dumps(downloads).encode()
    files["worker.js"] = (SCRIPTS / "course" / "worker.js").read_bytes()
    target.mkdir(parents=True)
    for name, content in files.items():
        (target / name).write_bytes(content)
    return True
