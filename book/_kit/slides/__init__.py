"""A reveal.js deck for each chapter, from the marks in its cells' metadata."""

import shutil
from contextlib import closing
from pathlib import Path

from book._kit.chapters import chapters, kit_folder
from book._kit.slides.assets import write_assets
from book._kit.slides.deck import deck
from book._sphinx.maths.typesetter import Typesetter


def build(root: Path) -> None:
    folder = kit_folder(root) / "slides"
    shutil.rmtree(folder, ignore_errors=True)
    write_assets(root, folder / "assets")
    with closing(Typesetter()) as typesetter:
        for chapter in chapters(root):
            page = folder / f"{chapter.name}.html"
            page.write_text(deck(chapter, typesetter), encoding="utf-8")
    shutil.make_archive(str(folder), "zip", folder.parent, folder.name)
