"""Fetch what the site carries but git does not: npm packages, and NumPy for the browser.

Each is pinned by its digest. Those of npm's are in book/_scripts/package-lock.json.
"""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

LOCK = Path(__file__).resolve().parents[1] / "_scripts" / "package-lock.json"
# The wheel must be built for the Python and the platform of the pinned Pyodide.
NUMPY, PYTHON, PLATFORM = "2.6.0", "314", "pyemscripten_2026_0_wasm32"
NUMPY_DIGEST = "sha256-JdLUg6HxXeY+pKhA8roJlbz251KlE5TWfTRgYyAip/w="
SECONDS_TO_FETCH = 300


class Unavailable(Exception):
    """A file could not be fetched, or is not the pinned one."""


@dataclass(frozen=True)
class Archive:
    """A pinned file. `command` downloads it into the current folder."""

    name: str
    digest: str
    command: list[str]

    def is_at(self, path: Path) -> bool:
        algorithm, expected = self.digest.split("-")
        found = hashlib.new(algorithm, path.read_bytes() if path.exists() else b"").digest()
        return found == base64.b64decode(expected)

    def fetch(self, cache: Path) -> Path:
        kept = cache / self.name
        if self.is_at(kept):
            return kept
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as folder:
            _run(self.command, folder)
            if not self.is_at(fetched := Path(folder, self.name)):
                raise Unavailable(f"the {self.name} that was fetched is not the pinned file")
            # The other edition's build may have fetched it meanwhile, and have it open.
            return kept if self.is_at(kept) else fetched.replace(kept)


def npm_package(name: str) -> Archive:
    pin = json.loads(LOCK.read_bytes())["packages"][f"node_modules/{name}"]
    command = ["npm", "pack", f"{name}@{pin['version']}", "--fetch-retries=0"]
    stem = name.removeprefix("@").replace("/", "-")
    return Archive(f"{stem}-{pin['version']}.tgz", pin["integrity"], command)


def numpy() -> Archive:
    command = [sys.executable, "-m", "pip", "download", f"numpy=={NUMPY}", "--no-deps"]
    command += ["--retries=1", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    return Archive(f"numpy-{NUMPY}-cp{PYTHON}-cp{PYTHON}-{PLATFORM}.whl", NUMPY_DIGEST, command)


def _run(command: list[str], folder: str) -> None:
    if not (program := shutil.which(command[0])):
        raise Unavailable(f"{command[0]} is not installed (it comes with Node.js)")
    try:
        subprocess.run(
            [program, *command[1:]],
            cwd=folder,
            check=True,
            capture_output=True,
            text=True,
            timeout=SECONDS_TO_FETCH,
        )
    except subprocess.SubprocessError as error:
        raise Unavailable(f"{error}\n{getattr(error, 'stderr', None) or ''}".strip()) from None
