"""Files from the npm packages that book/_scripts/package-lock.json pins."""

import tarfile
from pathlib import Path

from book._tools.runtime import Unavailable, npm_package

PACKAGES = ["reveal.js", "@fontsource/source-sans-3", "@fontsource/source-serif-4"]


def fetch_all(root: Path) -> dict[str, Path]:
    try:
        return {name: npm_package(name).fetch(root / "_build" / "runtime") for name in PACKAGES}
    except Unavailable as reason:
        raise SystemExit(
            f"The kit's slide library and fonts could not be fetched: {reason}\n"
            "That takes a network, and Node.js 20 or later with npm: see https://nodejs.org."
        ) from None


def package_files(root: Path, package: str, names: list[str]) -> dict[str, bytes]:
    with tarfile.open(fetch_all(root)[package]) as archive:
        return {name: archive.extractfile(f"package/{name}").read() for name in names}
