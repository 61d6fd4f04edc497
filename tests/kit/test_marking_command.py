"""The command: what it refuses, whom it lists, how it writes names, and how it stops."""

import os
import signal
import subprocess
import sys

import pytest

from book._kit.marking.text import as_name
from tests.kit.marking_tools import BOOK, bare, eventually, graded, has_ended, main, mark, write
from tests.toolchain.miniature import ROOT

SOFT, RIDGE = bare(graded("soft_threshold")), bare(graded("ridge"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, links or any file name")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent"], "Cannot read the folder absent"),
        ([""], "must not be empty"),
        (["class/student-01.ipynb"], "is a file"),
        (["clutter"], "nothing to mark"),
        (["class", "--seconds", "0"], "--seconds: must be a number, 3 or more"),
        (["class", "--seconds", "nan"], "--seconds: invalid number"),
        (["class", "--memory", "2"], "--memory: must be a number, 300 or more"),
        (["class", "--memory", "2GB"], "--memory: invalid number"),
        (["class", "--chapter", "99"], "no chapter '99'"),
        (["class", "--chapter", "0"], "no chapter '0'"),
        (["class", "--out", "absent/marks.csv"], "Cannot write"),
        (["class", "--out", "clutter"], "is a folder"),
    ],
)
def test_a_refusal_comes_before_any_sheet_runs(tmp_path, monkeypatch, capsys, arguments, words):
    ran = tmp_path / "ran"
    sheet = bare(f"open({str(ran)!r}, 'w')", graded("ridge"))
    monkeypatch.chdir(write(tmp_path, {"class/student-01.ipynb": sheet, "clutter/.DS_Store": b""}))
    with pytest.raises(SystemExit) as refusal:
        main(arguments)
    assert refusal.value.code
    assert words in f"{refusal.value.code} {capsys.readouterr().err}"
    assert not ran.exists() and not list(tmp_path.rglob("*.csv"))


def test_the_help_says_that_marking_is_no_sandbox(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "with your rights. It is no sandbox" in " ".join(capsys.readouterr().out.split())


def outline(rows):
    return [(row["student"], row["number"], row["status"]) for row in rows]


def test_everyone_gets_a_row_for_each_chapter_that_was_set(tmp_path):
    files = {
        "a/one.ipynb": bare(graded("soft_threshold"), graded("ridge")),
        f"a/{BOOK['ridge'].chapter}.pdf": b"%PDF",
        "b/deep/er/one.ipynb": RIDGE,
        "c.ipynb": bare(graded("dropout")),
    }
    assert outline(mark(write(tmp_path, files), "--chapter", "2", "--chapter", "08")) == [
        ("a", "", "not a notebook"),
        ("a", "Exercise 2.1", "passed"),
        ("a", "Exercise 8.1", "passed"),
        ("b", "Exercise 2.1", "passed"),
        ("b", "Exercise 8.1", "not handed in"),
        ("c", "Exercise 15.1", "other chapter"),
        ("c", "Exercise 2.1", "not handed in"),
        ("c", "Exercise 8.1", "not handed in"),
    ]


def test_with_one_chapter_a_file_that_cannot_be_marked_counts_for_it(tmp_path):
    files = {
        f"a/{BOOK['soft_threshold'].chapter}.ipynb": b"",
        "b.pdf": b"%PDF",
        "c/.ipynb_checkpoints/x.ipynb": SOFT,
        ".d.ipynb": b"",
    }
    assert outline(mark(write(tmp_path, files))) == [
        (".d", "Exercise 8.1", "empty"),
        ("a", "Exercise 8.1", "empty"),
        ("b", "Exercise 8.1", "not a notebook"),
        ("c", "Exercise 8.1", "empty"),
    ]


def test_a_notebook_with_no_sign_of_its_chapter_is_marked_for_the_one_named(tmp_path):
    [row] = mark(write(tmp_path, {"a.ipynb": bare("x = 1")}), "--chapter", "06")
    assert (row["exercise"], row["status"]) == ("effective_dof", "no function")


@posix
def test_odd_files_get_rows_and_no_control_character_is_printed(tmp_path, capsys):
    write(tmp_path, {"a\x1b[2J\n.ipynb": b"?"})
    (tmp_path / "b.ipynb").symlink_to("absent")
    os.mkfifo(tmp_path / "c.ipynb")
    assert outline(mark(tmp_path)) == [
        ("a\\x1b[2J\\n", "", "not a notebook"),
        ("b", "", "unreadable"),
        ("c", "", "unreadable"),
    ]
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.parametrize("name", ["00123", "1E5", "1-2", "3.10", "-5", "1" * 16, "MAR1", "true"])
def test_a_name_that_a_spreadsheet_would_convert_stays_text(name):
    assert as_name(name) == f"'{name}"


@pytest.mark.parametrize("name", ["student-07", "20270123", "s0123", "May", "学生", "دانش‌جو"])
def test_any_other_name_is_left_alone(name):
    assert as_name(name) == name


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])  # SIGTERM raises SIGINT.
def test_nothing_runs_on_after_the_marker_is_stopped(tmp_path, name):
    seen = tmp_path / "pids"
    cell = (
        "import os, pathlib, subprocess, time\n"
        "child = subprocess.Popen(['sleep', '600'], start_new_session=True)\n"
        f"pathlib.Path({str(seen)!r}).write_text(f'{{os.getpid()}} {{child.pid}}')\n"
        "time.sleep(600)"
    )
    folder = write(tmp_path / "class", {"a.ipynb": bare(cell, graded("ridge"))})
    (temporary := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "book._kit.marking", folder, "--seconds", "600"],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        text=True,
    ) as marker:
        assert eventually(lambda: seen.exists() and seen.read_text())
        marker.send_signal(signal.Signals[name])
        said = marker.stderr.read()
    kernel, child = map(int, seen.read_text().split())
    if name == "SIGKILL":
        # A kernel sees that its parent has gone, but nothing is left to end what it started.
        os.kill(child, signal.SIGKILL)
    assert has_ended(kernel) and has_ended(child)
    assert not (folder / "marks.csv").exists()
    if name != "SIGKILL":
        assert said.strip() == "Marking was stopped, and no marks were written."
        assert not list(temporary.iterdir())
