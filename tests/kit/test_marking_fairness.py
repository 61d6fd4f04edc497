"""A sheet gets the mark that a careful reader would give, and its row says what went wrong."""

import json
import zipfile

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
        "spoilt later": ([RIGHT, WRONG], "wrong", "An earlier version, in cell 1, passes"),
        "another is tried": ([RIGHT, other], "passed", "✓"),
        "second name": ([WRONG, graded(SOFT, function="again")], "passed", "marked is again"),
        "helper below": ([USES_HELPER, "helper = np.clip"], "passed", "✓"),
        "helper reused": (["helper = np.clip", USES_HELPER, "helper = 0"], "passed", "✓"),
        "no helper": ([USES_HELPER], "wrong", "`return v - helper(v, -t, t)`, with NameError"),
        "imported": ([imported], "passed", "uses lib"),
        "wrapped": (["from lib import penalties", wrapped], "passed", "uses lib"),
        "solution pasted": ([BLANK, worked], "not answered", "own solutions were left out"),
        "timed": ([f"%%time\n{RIGHT}"], "passed", "✓"),
        "failed import": ([f"import absent\n{RIGHT}"], "passed", "ModuleNotFoundError"),
        "stray line": ([f"pip install absent\n{RIGHT}\nthat is all folks"], "passed", "Syntax"),
        "unindented": ([RIGHT.replace("    return", "    pass\nreturn")], "does not run", "Syntax"),
        "broken below": ([BLANK, RIGHT.replace("0)", "0")], "does not run", "never closed"),
        "null byte": (["\0", RIGHT], "passed", "null bytes"),
        "strict": (
            ["np.seterr(all='raise')", RIGHT.replace("0)", "1 / np.exp(1e9))")],
            "passed",
            "",
        ),
        "asks": ([RIGHT.replace("0)", "float(input()))")], "wrong", "EOFError"),
        "interrupts": ([USES_HELPER, "def helper(*_): raise KeyboardInterrupt"], "wrong", "Keyb"),
    }
    assert_marked(tmp_path, cases)


def test_a_statement_that_meets_a_limit_costs_no_right_answer(tmp_path):
    hungry = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', {!r}])".format
    cases = {
        "same cell": ([f"{RIGHT}\nwhile True: pass"], "passed", "`while True: pass`, went over"),
        "mended below": ([WRONG, CRASH, RIGHT], "passed", "ended Python"),
        "still wrong": ([CRASH, WRONG], "wrong", "ended Python"),
        "many": ([CRASH] * 6 + [RIGHT], "passed", "definitions and assignments alone"),
        "too many": ([f"x = {CRASH}"] * 6 + [RIGHT], "crashed", "never ran to its end"),
        "old version": ([USES_HELPER.replace("helper", CRASH), RIGHT], "passed", "when it was"),
        "no answer": ([BLANK, SLEEP], "out of time", "No answer was found"),
        "child": ([hungry(f"x = b'x' * 10**9; {SLEEP}"), RIGHT], "passed", "limit of 500 MB"),
    }
    assert_marked(tmp_path, cases, "--seconds", "6", "--memory", "500")


def test_a_chapter_handed_in_whole_gains_nothing_from_its_solutions(tmp_path):
    notebook = json.loads((ROOT / "book" / f"{BOOK[SOFT].chapter}.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if "grade(" in "".join(cell["source"])]
    notebook["cells"][-1]["source"].append("\n# As in an older edition")
    [row] = mark(write(tmp_path, {"student-01.ipynb": notebook}))
    assert row["status"] == "not answered"


def test_a_sheet_installs_nothing_and_leaves_nothing(tmp_path):
    wheel, target = tmp_path / "made_up-1-py3-none-any.whl", tmp_path / "installed"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: made-up\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"made_up-1.dist-info/{name}", text)
    install = ["install", "--no-index", "--target", str(target), str(wheel)]
    seen = tmp_path / "seen.json"
    cells = [
        f"%pip {' '.join(install)}\n!pip {' '.join(install)}\n!mkdir -p {target}/shell",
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
    assert not list(target.glob("*")) and not (tmp_path / folder).exists()
    assert all(map(has_ended, pids))
