"""A sheet gets the mark that a careful reader would give, and its row says what went wrong."""

import asyncio
import json
import os
import shutil
import sysconfig
import venv
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from book._kit.marking.examiner import ATTEMPTS
from book._kit.marking.kernel import Limits, Run
from tests.kit.marking_tools import BOOK, bare, graded, has_ended, listed, mark, write
from tests.toolchain.miniature import ROOT

SOFT = "soft_threshold"
RIGHT, WRONG = graded(SOFT), graded(SOFT, "hard thresholding")
BLANK = f'def my_soft_threshold(v, t):\n    """To do."""\n\ngrade("{SOFT}", my_soft_threshold)'
USES_HELPER = BLANK.replace('"""To do."""', "return v - helper(v, -t, t)")
SLEEP, CRASH = "__import__('time').sleep(10**6)", "__import__('os')._exit(1)"


def assert_marked(folder, cases, *options):
    """Each case has its cells, its status, and words from its message or its notes."""
    write(folder, {f"{name}.ipynb": bare(*cells) for name, (cells, _, _) in cases.items()})
    rows = {row["student"]: row for row in mark(folder, *options)}
    assert {name: rows[name]["status"] for name in rows} == {n: c[1] for n, c in cases.items()}
    for name, (_, _, words) in cases.items():
        assert words in f"{rows[name]['message']} {rows[name]['notes']}", name


def test_the_answer_is_found_wherever_it_is(tmp_path):
    worked = next(cell for cell in BOOK[SOFT].solutions if "grade(" in cell)
    other = graded(SOFT, "overshoot", function="trial")
    imported = "from lib.penalties import soft_threshold as my_soft_threshold"
    wrapped = BLANK.replace('"""To do."""', "return penalties.soft_threshold(v, t)")
    cases = {
        "above the blank": ([listed(SOFT), BLANK], "passed", "✓"),
        "spoilt later": ([RIGHT, WRONG], "wrong", "An earlier version, in cell 2, passes"),
        "experiment below": ([RIGHT, listed(SOFT, "overshoot")], "passed", "not given to `grade`"),
        "half done": ([BLANK.replace('"""To do."""', "print(v)")], "not answered", "was changed"),
        "another is tried": ([RIGHT, other], "passed", "✓"),
        "second name": ([WRONG, graded(SOFT, function="again")], "passed", "marked is again"),
        "helper below": ([USES_HELPER, "helper = np.clip"], "passed", "✓"),
        "helper reused": (["helper = np.clip", USES_HELPER, "helper = 0"], "passed", "✓"),
        "no helper": ([USES_HELPER], "wrong", "`return v - helper(v, -t, t)`, with NameError"),
        "imported": ([imported], "passed", "uses lib"),
        "wrapped": (["from lib import penalties", wrapped], "passed", "uses lib"),
        "solution pasted": ([BLANK, worked], "not answered", "own solutions were left out"),
        "timed": ([f"%%time\n{RIGHT}"], "passed", "✓"),
        "failed import": ([f"import absent\n{RIGHT}"], "does not run", "ModuleNotFoundError"),
        "stray line": ([f"{RIGHT}\nthat is all folks"], "does not run", "syntax (line 6)"),
        "unindented": ([RIGHT.replace("    return", "    pass\nreturn")], "does not run", "Syntax"),
        "broken below": ([BLANK, RIGHT.replace("0)", "0")], "does not run", "Cell 3 (`def my_soft"),
        "odd cells": (["\0", "# \ud83d", f"grade(print, '{SOFT}')", RIGHT], "passed", "null"),
        "strict": (
            ["np.seterr(all='raise')", RIGHT.replace("0)", "1 / np.exp(1e9))")],
            "wrong",
            "FloatingPointError",
        ),
        "asks": ([RIGHT.replace("0)", "float(input()))")], "wrong", "EOFError"),
        "interrupts": (["def helper(*_): raise KeyboardInterrupt", USES_HELPER], "wrong", "Keyb"),
        "mended below": ([WRONG, CRASH, RIGHT], "wrong", "and no later cell was run"),
        "crash above": ([CRASH, RIGHT], "crashed", f"Cell 2 (`{CRASH}`) ended Python"),
        "crash below": ([listed(SOFT), CRASH], "passed", "exit code 1"),
    }
    assert_marked(tmp_path, cases)


def test_a_cell_that_meets_a_limit_costs_no_answer_above_it(tmp_path):
    deaf = f"import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n{SLEEP}"
    # The pause keeps a busy machine from spending the sheet's time on a backlog of output.
    loud = "while True: print('x'); display('x'); __import__('time').sleep(0.05)"
    cases = {
        "deaf": ([RIGHT, deaf], "passed", "Cell 3 (`import signal`) used up the sheet's 20 s"),
        "loud": ([loud, RIGHT], "passed", "interrupted after 5 s"),
        "same cell": ([f"{RIGHT}\n{SLEEP}"], "passed", "interrupted after 5 s"),
        "loops": ([BLANK.replace('"""To do."""', "while True: pass")], "out of time", "finish"),
        "old version": ([USES_HELPER.replace("helper", SLEEP), RIGHT], "passed", "interrupted"),
        "no answer": ([BLANK, SLEEP], "out of time", "No answer was found"),
    }
    assert_marked(tmp_path, cases, "--seconds", "5")


def test_no_sheet_ends_the_marking_or_fails_unexplained(tmp_path, monkeypatch):
    start, starts = Run.async_start_new_kernel, Counter()

    async def unreliable(run, env, **options):
        starts[wish := run.nb.cells[1].source] += 1
        if wish == "# never" or (wish == "# once" and starts[wish] == 1):
            env = env | {"PYTHONHOME": str(tmp_path / "absent")}
        elif wish == "# alone":
            run.extra_arguments = ["--ext=absent"]
        elif wish == "# unforeseen":
            raise LookupError("of a new kind")
        await start(run, env=env, **options)

    monkeypatch.setattr(Run, "async_start_new_kernel", unreliable)
    own_folder = "import os, shutil; shutil.rmtree(os.path.dirname(os.getcwd()))"
    damage = f"open('../{ATTEMPTS}', 'w').close(); {CRASH}"
    opaque = (
        "class Opaque:\n"
        "    __module__ = []\n"
        "    def __call__(self, v, t): return v - np.clip(v, -t, t)\n"
        "my_soft_threshold = Opaque()"
    )
    huge = BLANK.replace('"""To do."""', "return 10**400")
    cases = {
        "never starts": (["# never", RIGHT], "not marked", "Python did not start"),
        "starts at last": (["# once", RIGHT], "passed", "✓"),
        "no examiner": (["# alone", RIGHT], "not marked", "graders could not be loaded"),
        "unforeseen": (["# unforeseen", RIGHT], "not marked", "LookupError: of a new kind"),
        "deletes": ([own_folder, listed(SOFT), "os.chdir(os.sep)"], "passed", "✓"),
        "damages": ([RIGHT, damage], "not marked", "mark it yourself"),
        "no record": (["import pickle; pickle.dumps = 0", listed(SOFT)], "not marked", "yourself"),
        "opaque": ([opaque], "passed", "✓"),
        "huge": ([huge], "wrong", "OverflowError"),
    }
    assert_marked(tmp_path, cases)


def test_no_output_is_kept():
    run = Run({1: "print(1); display(2); 3", 2: "1 / 0"}, Limits(600, 2000))
    asyncio.run(run.examine({}))
    assert [cell.outputs for cell in run.nb.cells] == [[], []]
    assert list(run.troubles) == [2]


@pytest.mark.skipif(os.name == "nt", reason="On Windows, Jupyter has only TCP")
def test_a_sheet_needs_no_port_that_another_could_take():
    run = Run({1: "assert get_ipython().kernel.parent.transport == 'ipc'"}, Limits(600, 2000))
    asyncio.run(run.examine({}))
    assert run.troubles == {}


def test_the_kernel_is_this_pythons_and_runs_every_cell(tmp_path, monkeypatch):
    own = {
        "kernels/python3/kernel.json": {"argv": ["absent"], "display_name": "", "language": ""},
        "profile_default/startup/own.py": b"import os; os._exit(1)",
    }
    for name in ["JUPYTER_PATH", "IPYTHONDIR"]:
        monkeypatch.setenv(name, str(write(tmp_path / "own", own)))
    notebook = bare(RIGHT) | {"metadata": {"kernelspec": {"name": "absent"}}}
    notebook["cells"][-1]["metadata"]["tags"] = ["skip-execution"]
    [row] = mark(write(tmp_path / "class", {"student-01.ipynb": notebook}))
    assert (row["status"], row["notes"]) == ("passed", "")


def test_a_chapter_handed_in_whole_gains_nothing_from_its_solutions(tmp_path):
    notebook = json.loads((ROOT / "book" / f"{BOOK[SOFT].chapter}.ipynb").read_bytes())
    grading = [cell for cell in notebook["cells"] if "grade(" in "".join(cell["source"])]
    notebook["cells"] = bare()["cells"] + grading
    notebook["cells"][-1]["source"].append("\n# As in an older edition")
    [row] = mark(write(tmp_path, {"student-01.ipynb": notebook}))
    assert row["status"] == "not answered"


def test_a_sheet_changes_no_package_and_leaves_nothing(tmp_path):
    wheel, target = tmp_path / "made_up-1-py3-none-any.whl", tmp_path / "installed"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: made-up\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
            "RECORD": "made_up-1.dist-info/METADATA,,\n",
        }.items():
            archive.writestr(f"made_up-1.dist-info/{name}", text)
    venv.create(spare := tmp_path / "spare")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": spare}))
    shutil.unpack_archive(wheel, packages, "zip")
    install = ["install", "--no-index", "--target", str(target), str(wheel)]
    seen = tmp_path / "seen.json"
    cells = [
        f"%pip {' '.join(install)}",
        f"%pip --python {spare} uninstall --yes made-up",
        "import json, os, pathlib, subprocess, sys",
        f"pip = subprocess.run([sys.executable, '-m', 'pip', *{install}])",
        f"child = subprocess.Popen([sys.executable, '-c', {SLEEP!r}], start_new_session=True)",
        "facts = [pip.returncode, os.getcwd(), os.getpid(), child.pid]",
        f"pathlib.Path({str(seen)!r}).write_text(json.dumps(facts))",
        RIGHT,
    ]
    [row] = mark(write(tmp_path / "class", {"student-01.ipynb": bare(*cells)}))
    assert (row["status"], row["notes"]) == ("passed", "")
    code, folder, *pids = json.loads(seen.read_text())
    assert code == 0
    assert (packages / "made_up-1.dist-info" / "METADATA").exists()
    assert not list(target.glob("*")) and not (tmp_path / folder).exists()
    assert all(map(has_ended, pids))
