"""Print requirements.txt with each dependency of `lib` at the oldest version that it allows.

Needs only the standard library.
"""

import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def lowered(pins: list[str], dependencies: list[str]) -> list[str]:
    """`pins`, with every "name>=version" of `dependencies` held to exactly that version."""
    floors = dict(dependency.split(">=") for dependency in dependencies)
    others = [pin for pin in pins if pin.split("==")[0] not in floors]
    return [*others, *(f"{name}=={version}" for name, version in floors.items())]


def main() -> None:
    if sys.version_info[:2] > (3, 12):
        raise SystemExit(
            "The oldest dependencies have no builds for this Python. "
            "Name 3.11 or 3.12, as in: make test-oldest PYTHON=python3.11"
        )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    print(*lowered(pins, project["dependencies"]), sep="\n")


if __name__ == "__main__":
    main()
