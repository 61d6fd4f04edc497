"""Make .venv and install requirements.txt into it. Needs only the standard library."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OLDEST, NEWEST = (3, 11), (3, 14)


def main() -> None:
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (folder / "installed").exists() or not python.exists():
        if not OLDEST <= sys.version_info[:2] <= NEWEST:
            raise SystemExit(
                f"The book needs Python 3.11 to 3.14, and this is {sys.version.split()[0]}. "
                "Name another, as in: make book PYTHON=python3.12"
            )
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    pip = [str(python), "-m", "pip", "install", "--disable-pip-version-check"]
    if subprocess.run([*pip, "-r", "requirements.txt"], cwd=ROOT).returncode:
        raise SystemExit("pip could not install requirements.txt: see above.")
    (folder / "installed").write_bytes((ROOT / "requirements.txt").read_bytes())


if __name__ == "__main__":
    main()
