"""Build the site, and then the kit from its pages."""

from importlib import import_module
from pathlib import Path

from book._kit import packages
from book._kit.address import site_address
from book._kit.chapters import kit_folder
from book._tools import chromium, site


def build_kit(root: Path, parts: list[str], *, whole: bool) -> Path:
    # Whatever is missing or wrong comes to light now, and not after minutes of building.
    site_address(relative="")
    if "pdf" in parts:
        chromium.require()
    packages.fetch_all(root)
    try:
        builders = [import_module(f"book._kit.{part}").build for part in parts]
    except ModuleNotFoundError as error:
        raise SystemExit(
            f"The kit needs {error.name}. Install it with: "
            "python -m pip install -r book/_kit/requirements.txt"
        ) from None

    site.build_book(root, with_kit=whole)
    for part, build in zip(parts, builders, strict=True):
        print(f"Building the kit: {part}", flush=True)
        build(root)
    return kit_folder(root)
