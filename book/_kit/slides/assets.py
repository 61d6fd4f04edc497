"""All that the decks load, in one folder beside them, so that they also open away from the site."""

import shutil
from pathlib import Path

from book._kit.chapters import site_folder
from book._kit.fonts import SANS, write_fonts
from book._kit.packages import package_files

FROM_SITE = ["favicon.svg", "figures.css", "licences.txt", "maths.css", "scripts.js"]
FROM_REVEAL = {
    "dist/reveal.js": "reveal.js",
    "dist/reveal.css": "reveal.css",
    "LICENSE": "reveal-licence.txt",
}


def write_assets(root: Path, folder: Path) -> None:
    write_fonts(root, folder / "fonts", [SANS])
    static = site_folder(root) / "_static"
    shutil.copytree(static / "maths", folder / "maths", dirs_exist_ok=True)
    for path in [*(static / name for name in FROM_SITE), *Path(__file__).parent.glob("*.css")]:
        shutil.copy(path, folder)
    for name, content in package_files(root, "reveal.js", list(FROM_REVEAL)).items():
        (folder / FROM_REVEAL[name]).write_bytes(content)
