"""A book of a few cells, made with the real configuration, commands and extensions."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).resolve().parents[2]
NOT_INSTALLED = shutil.ignore_patterns("node_modules")


def code(source, **metadata):
    return new_code_cell(source, metadata=metadata)


def text(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


class Miniature:
    def __init__(self, root):
        self.root = root
        for folder in ("_tools", "_sphinx", "_translation", "_static", "_templates"):
            shutil.copytree(ROOT / "book" / folder, root / "book" / folder)
        shutil.copytree(ROOT / "book/_scripts", root / "book/_scripts", ignore=NOT_INSTALLED)
        for name in ("_config.yml", "pyproject.toml"):
            shutil.copy(ROOT / name, root)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def write_notebook(self, name, *cells):
        self.write(f"book/{name}.ipynb", nbformat.writes(new_notebook(cells=list(cells))))

    def cells(self, name):
        return json.loads(self.read(f"book/{name}.ipynb"))["cells"]

    def run(self, *arguments, succeeds=True, **environment):
        """Run a command of book._tools and return all that it printed."""
        settings = {"PYTHONPATH": str(self.root), "PYTHONUTF8": "1", "BOOK_REPOSITORY": ""}
        result = subprocess.run(
            [sys.executable, "-B", "-m", "book._tools", *arguments],
            cwd=self.root,
            env={**os.environ, **settings, "PYTHONDONTWRITEBYTECODE": "1", **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert (result.returncode == 0) == succeeds, result.stdout
        return result.stdout
