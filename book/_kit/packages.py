"""Files from the npm packages that book/_scripts/package-lock.json pins."""

import tarfile
from pathlib import Path

from book._tools.runtime import Unavailable, npm_package


def package_files(root: Path, package: str, names: list[str]) -> dict[str, bytes]:
    try:
        path = npm_package(package).fetch(root / "_build" / "runtime")
    except Unavailable as reason:
        raise SystemExit(
            f"The kit needs {package}, which could not be fetched: {reason}\n"
            "It takes a network, and Node.js 20 or later (apt install nodejs npm, or nodejs.org)."
        ) from None
    with tarfile.open(path) as archive:
        return {name: archive.extractfile(f"package/{name}").read() for name in names}
