"""The kit carries its fonts, so that its lines break alike on every computer."""

import json
import shutil
from importlib.metadata import distribution
from itertools import product
from pathlib import Path

from book._kit.packages import package_files

SANS, SERIF = "Source Sans 3", "Source Serif 4"
SUBSETS = ["latin", "latin-ext", "greek"]
FACES = list(product([400, 600], ["normal", "italic"]))
# These come with matplotlib, and have the symbols that the other two lack.
DEJAVU = {"Book Symbols": "DejaVuSans.ttf", "Book Mono": "DejaVuSansMono.ttf"}
MATPLOTLIB_FONTS = Path(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf"))


def write_fonts(root: Path, folder: Path, families: list[str]) -> None:
    """Fill `folder` with fonts.css and its fonts: `families`, and those of DEJAVU."""
    folder.mkdir(parents=True, exist_ok=True)
    rules = [rule for family in families for rule in _write_family(root, folder, family)]
    for family, name in DEJAVU.items():
        shutil.copy(MATPLOTLIB_FONTS / name, folder)
        rules.append(f'font-family: "{family}"; src: url({name})')
    shutil.copy(MATPLOTLIB_FONTS / "LICENSE_DEJAVU", folder / "dejavu-licence.txt")
    styles = "".join(f"@font-face {{ {rule} }}\n" for rule in rules)
    (folder / "fonts.css").write_text(styles, encoding="utf-8")


def _write_family(root: Path, folder: Path, family: str) -> list[str]:
    slug = family.lower().replace(" ", "-")
    faces = {
        f"files/{slug}-{subset}-{weight}-{style}.woff2": (subset, weight, style)
        for subset, (weight, style) in product(SUBSETS, FACES)
    }
    files = package_files(root, f"@fontsource/{slug}", [*faces, "unicode.json", "LICENSE"])
    (folder / f"{slug}-licence.txt").write_bytes(files["LICENSE"])
    ranges, rules = json.loads(files["unicode.json"]), []
    for path, (subset, weight, style) in faces.items():
        name = Path(path).name
        (folder / name).write_bytes(files[path])
        rules.append(
            f'font-family: "{family}"; font-weight: {weight}; font-style: {style}; '
            f"src: url({name}); unicode-range: {ranges[subset]}"
        )
    return rules
