import csv
import io

import numpy as np
import pandas as pd
import pytest

from lib import report


def cells(frame):
    return list(csv.reader(io.StringIO(report.as_csv(frame).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+44 20", "+1", "-A1", "-1+1", "@a", "\ta", "\ra", " =1"])
def test_what_a_spreadsheet_would_run_stays_text(text):
    assert cells(pd.DataFrame({text: [text]})) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["-3.5", "-1e-05", "007", "a=b", 'a, "b"\nc', "a\rb", "面积"])
def test_other_text_is_as_typed(text):
    assert cells(pd.DataFrame({text: [text]})) == [[text], [text]]


def test_numbers_stay_numbers():
    frame = pd.DataFrame({"a": [-3.5, -2e-20, 1.0, np.nan], "b": [-1, 2, 3, 10**15 + 1]})
    assert cells(frame)[1:] == [["-3.5", "-1"], ["-2e-20", "2"], ["1", "3"], ["", str(10**15 + 1)]]


def test_excel_is_told_that_the_text_is_utf8():
    assert report.as_csv(pd.DataFrame({"é": [1]})) == b"\xef\xbb\xbf\xc3\xa9\r\n1\r\n"


def test_saving_overwrites_neither_a_file_nor_a_links_target(tmp_path):
    (tmp_path / "a.csv").write_text("mine")
    (tmp_path / "a-2.csv").symlink_to(tmp_path / "absent")
    frame = pd.DataFrame({"a": [1]})
    assert report.save_csv(frame, tmp_path / "a.csv") == tmp_path / "a-3.csv"
    assert (tmp_path / "a-3.csv").read_bytes() == report.as_csv(frame)
    assert (tmp_path / "a.csv").read_text() == "mine"
    assert not (tmp_path / "absent").exists()
