import os
from pathlib import Path

import pytest

from lib.command.folder import Folder


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "results", [])
    folder.save(b"first page", b"first rows")
    return folder


def contents(folder):
    return {path.name: path.read_bytes()[:10] for path in folder.path.iterdir()}


def test_a_rerun_replaces_both_files(folder):
    folder.save(b"other page", b"other rows")
    assert contents(folder) == {"report.html": b"other page", "predictions.csv": b"other rows"}


def test_a_rerun_without_predictions_leaves_no_stale_ones_and_spares_other_files(folder):
    (folder.path / "notes.txt").write_bytes(b"mine")
    folder.save(b"other page", None)
    assert contents(folder) == {"report.html": b"other page", "notes.txt": b"mine"}


@pytest.mark.parametrize("predictions", [b"other rows", None])
@pytest.mark.parametrize("name", ["report.html", "predictions.csv"])
@pytest.mark.parametrize("edit", [b"mine %s", b"%s mine", b"%.0s"])
def test_an_edited_file_is_never_replaced(folder, name, edit, predictions):
    path = folder.path / name
    path.write_bytes(edit % path.read_bytes())
    before = contents(folder)
    with pytest.raises(ValueError, match=f"{name}' is in the way"):
        folder.save(b"other page", predictions)
    assert contents(folder) == before


def test_an_input_is_never_replaced_even_if_the_command_wrote_it(folder):
    with pytest.raises(ValueError, match="is an input"):
        Folder(folder.path, [folder.path / ".." / "results" / "predictions.csv"]).check()


@pytest.mark.parametrize("exists", [True, False])
def test_nothing_is_written_through_a_link(folder, tmp_path, exists):
    link = folder.path / "predictions.csv"
    link.rename(tmp_path / "moved.csv")
    link.symlink_to(tmp_path / ("moved.csv" if exists else "absent.csv"))
    with pytest.raises(ValueError, match="is a link"):
        folder.check()


def test_a_folder_that_cannot_be_made_is_refused_by_the_check(tmp_path):
    with pytest.raises(ValueError, match=r"cannot be written.*too long"):
        Folder(tmp_path / ("x" * 300), []).check()


def test_a_full_disk_leaves_the_last_run_whole(folder, monkeypatch):
    def write_bytes(path, contents, write=Path.write_bytes):
        write(path, contents[:3])
        if path.name == "predictions.csv":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(ValueError, match="No space left"):
        folder.save(b"other page", b"other rows")
    assert contents(folder) == {"report.html": b"first page", "predictions.csv": b"first rows"}


def test_an_interruption_leaves_no_files_from_two_runs(folder, monkeypatch):
    def replace(draft, final, move=os.replace):
        move(draft, final)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(KeyboardInterrupt):
        folder.save(b"other page", b"other rows")
    assert contents(folder) == {"report.html": b"other page"}
    folder.check()
