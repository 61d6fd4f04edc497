"""Lint notebooks and compare their stored outputs with a fresh run."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from book._tools.execution import kernel_environment, read
from book._tools.stored import problems

RUFF = [["ruff", "check", "--quiet"], ["ruff", "format", "--check", "--quiet"]]
PLUGINS = ["-p", "no:cacheprovider", "-p", "book._tools.nbval_sockets"]
NBVAL = ["pytest", "--nbval", "--nbval-current-env", "--quiet", *PLUGINS]


def failures(path: Path) -> list[str]:
    """Everything that is wrong with one notebook; an empty list if it passes."""
    found = list(problems(read(path)))
    for command in [*RUFF, NBVAL]:
        result = subprocess.run(
            [sys.executable, "-m", *command, str(path)],
            env={**kernel_environment(static_site=False), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        if result.returncode:
            found.append(f"{' '.join(command[:2])} failed:\n{result.stdout}{result.stderr}")
    return found


def check(paths: list[Path]) -> None:
    """Check the notebooks, one per core at a time, and exit with an error if any fails."""
    failed = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for path, found in zip(paths, pool.map(failures, paths), strict=True):
            print(f"{path.name}: {'FAILED' if found else 'passed'}", *found, sep="\n", flush=True)
            if found:
                failed.append(path.name)
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")
