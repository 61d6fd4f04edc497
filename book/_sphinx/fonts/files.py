"""The site's folder of WOFF2 files. Making one is slow, so each is kept for the next build."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import fontTools
from fontTools import subset
from fontTools.ttLib import TTFont

# A change to the code that makes the fonts makes them anew.
MAKERS = [Path(__file__), Path(__file__).with_name("noto.py")]
RECIPE = fontTools.version.encode() + b"".join(path.read_bytes() for path in MAKERS)
FAMILY, UNIQUE, FULL, POSTSCRIPT = 1, 3, 4, 6
COPYRIGHT, LICENCE, LICENCE_ADDRESS = 0, 13, 14


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def address(target: Path, seen_from: Path) -> str:
    return Path(os.path.relpath(target, seen_from.parent)).as_posix()


class FontFolder:
    def __init__(self, folder: Path, cache: Path) -> None:
        self._folder, self._cache = folder, cache
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        cache.mkdir(parents=True, exist_ok=True)

    def add(
        self, name: str, source: bytes, characters: set[str], make: Callable[[], TTFont]
    ) -> Path:
        """The font that `make` gives, which only `source` and `characters` may decide."""
        inputs = RECIPE + source + "".join(sorted(characters)).encode()
        kept = self._cache / f"{name}-{digest(inputs)}.woff2"
        if not kept.exists():
            font = make()
            font.flavor = "woff2"
            # In one step, since the other edition may be making the same file.
            with TemporaryDirectory(dir=self._cache) as folder:
                font.save(made := Path(folder, kept.name))
                made.replace(kept)
        return Path(shutil.copy(kept, self._folder))

    def add_subset(self, name: str, source: Path, characters: set[str]) -> Path:
        return self.add(
            name, source.read_bytes(), characters, lambda: _subset(name, source, characters)
        )


def _subset(name: str, source: Path, characters: set[str]) -> TTFont:
    options = subset.Options(
        layout_features=["kern"],
        name_IDs=[COPYRIGHT, LICENCE, LICENCE_ADDRESS],
        hinting=source.suffix != ".ttf",  # TrueType's hints are most of a small font's weight.
    )
    options.drop_tables += ["FFTM", "MATH"]
    font = subset.load_font(source, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    # The Open Font Licence reserves a font's name for the unchanged font.
    for kind in (FAMILY, UNIQUE, FULL, POSTSCRIPT):
        font["name"].setName(f"book-{name}", kind, 3, 1, 0x409)
    if "CFF " in font:
        font["CFF "].cff.fontNames = [f"book-{name}"]
    return font
