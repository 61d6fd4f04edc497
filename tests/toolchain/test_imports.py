"""Imports run one way: chapters and the command → notebook → report → figures → mathematics."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tests.toolchain.miniature import ROOT

OUTSIDE = "book|tests"
COMMAND = r"lib\.command"
JUPYTER = r"IPython|ipywidgets|tqdm\.notebook|lib\.notebook"
REPORT = r"tqdm|lib\.report"
DRAWING = r"matplotlib|mpl_toolkits|lib\.figures"
FORBIDDEN = {
    "command": f"{OUTSIDE}|{JUPYTER}",
    "notebook": f"{OUTSIDE}|{COMMAND}",
    "report": f"{OUTSIDE}|{COMMAND}|{JUPYTER}|tqdm",
    "figures": f"{OUTSIDE}|{COMMAND}|{JUPYTER}|{REPORT}",
}
MATHEMATICS = f"{FORBIDDEN['figures']}|{DRAWING}"
STAGES = ["prepare", "fit", "results"]
MODULES = sorted(path.relative_to(ROOT) for path in ROOT.glob("lib/**/*.py"))


def imported_names(path):
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            module = resolve_name(relative, ".".join(path.parent.parts))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_under(place):
    paths = [path for path in MODULES if path.is_relative_to(place)]
    assert paths
    return [(str(path), name) for path in paths for name in imported_names(path)]


@pytest.mark.parametrize("part", sorted({path.parts[1] for path in MODULES}))
def test_no_module_imports_from_a_layer_above_it(part):
    forbidden = re.compile(rf"({FORBIDDEN.get(part, MATHEMATICS)})\b")
    assert [found for found in imports_under(f"lib/{part}") if forbidden.match(found[1])] == []


def test_the_graders_import_only_what_the_browser_has():
    allowed = re.compile(rf"(lib\.exercises|numpy|{'|'.join(sys.stdlib_module_names)})\b")
    assert [found for found in imports_under("lib/exercises") if not allowed.match(found[1])] == []


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_of_compare_imports_only_the_stages_before_it(stage):
    allowed = "|".join(STAGES[: STAGES.index(stage) + 1])
    # `lib.selection` itself offers names from every stage.
    later = re.compile(rf"lib\.selection(\.\w+)?$|lib\.selection\.nested\.(?!({allowed})\b)")
    imports = imports_under(f"lib/selection/nested/{stage}")
    assert [found for found in imports if later.match(found[1])] == []


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("lib.command", {"numpy", "pandas", "matplotlib"}),
        ("lib.command.run", {"sklearn", "scipy.stats", "matplotlib"}),
        ("lib.command.fitting", {"matplotlib"}),
        ("lib.command.run, lib.command.results, lib.report", {"IPython", "ipywidgets"}),
    ],
)
def test_nothing_unwanted_is_loaded_indirectly(modules, unwanted):
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert unwanted & set(loaded) == set()
