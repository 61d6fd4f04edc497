"""The build and the built pages, in a temporary copy so that the checkout's _build is untouched."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat

from book._tools import chromium, execution
from book._translation.catalogue import FOLDER
from tests.benchmarks import chinese, sliders
from tests.benchmarks.table import Row, duration
from tests.benchmarks.timing import race
from tests.browser.site import CONTENT, NOTEBOOKS, ROOT


def rows():
    # Found first, so that its absence does not come to light after minutes of building.
    chromium.require()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        copy_tracked_files(root)
        yield from cold_build_rows(root)
        yield from rebuild_rows(root)
        site = root / "_build" / "html"
        sizes = {page: len(gzip.compress((site / page).read_bytes(), 6)) for page in CONTENT}
        largest = max(sizes, key=sizes.get)
        detail = f"the largest of {len(sizes)} pages"
        yield Row(
            "HTML, gzipped", Path(largest).stem, detail, sizes[largest] / 1e3, " kB", at_most=500
        )
        yield from chinese.rows(site)
        yield from sliders.rows(root, sizes)


def cold_build_rows(root):
    executing = wall_seconds(lambda: execute_notebooks(root))
    english, english_writing = english_seconds()
    building, writing = cold_and_writing_seconds(root)
    case = f"{len(NOTEBOOKS)} notebooks, {os.cpu_count()} at once"
    yield Row("Execute the notebooks", case, "as Jupyter does", executing, " s")
    yield Row(
        "Cold build",
        case,
        f"{len(CONTENT)} pages, in both editions",
        building,
        " s",
        at_most=8 * 60,
    )
    detail = f"{duration(building)} against {duration(executing)}"
    yield Row("Cold build against executing", case, detail, building / executing, at_most=3)
    for case, both, alone in [("cold", building, english), ("writing", writing, english_writing)]:
        detail = f"{duration(both)} against {duration(alone)}"
        yield Row("Both editions against English alone", case, detail, both / alone, at_most=1.5)


def cold_and_writing_seconds(root):
    """A first build, and then one that has kept only the outputs, downloads and fonts."""
    cold = wall_seconds(lambda: build(root))
    for folder in (root / "_build").iterdir():
        if folder.name not in ("outputs", "runtime", "fonts"):
            shutil.rmtree(folder)
    return cold, wall_seconds(lambda: build(root))


def english_seconds():
    """In a copy without the catalogues, which has no Chinese edition."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        copy_tracked_files(root)
        shutil.rmtree(root / FOLDER)
        return cold_and_writing_seconds(root)


def rebuild_rows(root):
    """Add a line of code to the chapter whose time in the cold build was the median."""
    outputs = root / "_build" / "outputs"
    written = {path: path.stat().st_mtime_ns for path in outputs.rglob("*.json")}
    costs = {path: json.loads(path.read_bytes())["seconds"] for path in written}
    chosen = sorted(costs, key=costs.get)[len(costs) // 2]

    source = root / chosen.relative_to(outputs).with_suffix(".ipynb")
    notebook = execution.read(source)
    execution.code_cells(notebook)[0].source += "\nedited = True"
    nbformat.write(notebook, source)

    seconds = wall_seconds(lambda: build(root))
    ran = sorted(path.stem for path in written if path.stat().st_mtime_ns != written[path])
    if chosen.stem not in ran:
        raise RuntimeError(f"the rebuild did not execute the edited {source.name}")
    case = f"code of {chosen.stem} edited"
    executing = json.loads(chosen.read_bytes())["seconds"]
    yield Row("Rebuild", case, f"{duration(executing)} of it executing", seconds, " s")
    yield Row("Notebooks run by the rebuild", case, ", ".join(ran), len(ran), "", at_most=1)


def copy_tracked_files(root):
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, root / name)


def execute_notebooks(root):
    """With widgets in place of every position of every slider, and as many kernels as a build."""

    def execute(page):
        path = (root / page).with_suffix(".ipynb")
        execution.execute(execution.read(path), path, static_site=False)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(execute, NOTEBOOKS))


def build(root):
    command = [sys.executable, "-m", "book._tools", "book"]
    subprocess.run(command, cwd=root, stdout=subprocess.DEVNULL, check=True)


def wall_seconds(job):
    """One run by the clock on the wall, since the work is done in other processes."""
    (timed,) = race(job, turns=1, clock=time.perf_counter)
    return timed.seconds
