import numpy as np
import pandas as pd
import pytest

from lib import data

CLEAN = "Área <m²>,veneer,Price $\n50.5,None,100\n,NA,200\n70,,\n"


@pytest.fixture
def save(tmp_path):
    def write(text, encoding="utf-8", name="table.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def read_column(save):
    def read(cells, separator=",", **options):
        rows = [f'"{cell}"{separator}1' for cell in cells]
        path = save("\n".join([f"x{separator}y", *rows]))
        return data.read_table(path, "y", **options)[0]["x"]

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("Á", "A\u0301"),
        "\n,,\n" + CLEAN.replace("\n", "\n\n") + ",,\n  \n",
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", ",\n", 1),
        *(CLEAN.replace("\n", ",\n").replace("$,", "$").replace(",", mark) for mark in ",;\t"),
        CLEAN.replace("\n", ",, \r\n\r\n").replace("$,,", "$"),
        " \n\n" + CLEAN.replace(",", ";"),
        "Sales 2024\n\n" + CLEAN,
        "Price $,,\nby area,,\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("veneer", '"veneer"').replace(",", ";"),
    ],
)
def test_ways_of_saving_give_the_same_table(save, text):
    X, y = data.read_table(save(text), " price  $")
    expected = pd.DataFrame({"Área <m²>": [50.5, np.nan, 70], "veneer": ["None", "NA", np.nan]})
    pd.testing.assert_frame_equal(X, expected)
    pd.testing.assert_series_equal(y, pd.Series([100, 200, np.nan], name="Price $"))


def test_ames_reads_as_its_loader_does():
    X, y = data.read_table(data.ames_path(), "sale_price")
    expected_X, expected_y = data.ames()
    pd.testing.assert_frame_equal(X, expected_X, check_dtype=False)
    pd.testing.assert_series_equal(y, expected_y)


@pytest.mark.parametrize("separator", ";\t")
def test_a_comma_in_a_quoted_name_is_not_the_separator(save, separator):
    X, _ = data.read_table(save('"area, m²";y\n1;2\n'.replace(";", separator)), "y")
    assert X.to_dict("list") == {"area, m²": [1]}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "NA", "n/a", "?", "-", "#N/A", ""], [1] + 6 * [np.nan]),
        (["1e-3", "+2", "−3", ".5", "4."], [0.001, 2, -3, 0.5, 4]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1,234", "1,234.5"], [1234, 1234.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1\u202f234,5", "1'000"], [1234.5, 1000]),
        (["$1,200", "-$300", "$-5"], [1200, -300, -5]),
        (["12,50 €", "3 €"], [12.5, 3]),
        (["12%", "0.5 %"], [0.12, 0.005]),
    ],
)
def test_numbers_as_people_write_them(read_column, cells, expected):
    np.testing.assert_allclose(read_column(cells), expected)


@pytest.mark.parametrize(("other", "expected"), [("0,5", 1250), ("0.5", 1.25)])
def test_other_columns_settle_a_doubtful_mark(save, other, expected):
    assert data.read_table(save(f"x;y\n{other};1.250\n"), "y")[1][0] == expected


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        (["1", "2", "about three"], 4),
        (["unknown"] * 5 + ["1", "2"], 2),
        (["1", "None", "2"], 3),
        (["1", "inf"], 3),
        (["1", "1e999"], 3),
        (["1", "#DIV/0!"], 3),
        (["5", "<0.1", "7"], 3),
        (["5", "(3)", "7"], 3),
        (["12 kg", "15 kg"], 2),
        (["USD 12", "USD 15"], 2),
        (["1.5", "2.5", "3,5"], 4),
        (["950", "1,200"], 3),
        (["950 €", "1.200 €"], 3),
        (["$1", "$2", "€3"], 4),
        (["10%", "20%", "0.3"], 4),
        (["101", "02134"], 3),
    ],
)
def test_a_doubtful_number_is_refused_until_called_a_category(read_column, cells, line):
    with pytest.raises(ValueError, match=f"column 'x', line {line}"):
        read_column(cells)
    assert list(read_column(cells, categorical=["X"])) == cells


def test_a_lone_point_between_semicolons_is_not_guessed(read_column):
    with pytest.raises(ValueError, match=r"'250\.000' could hold a decimal mark"):
        read_column(["980", "250.000"], separator=";")


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "None"],
        ["+", "-"],
        ["1st", "2nd", "3rd"],
        ["18-25", "26-35"],
        ["A1", "A2", "A3"],
        ["2024-01-31", "2024-02-01"],
        ["31.01.2024", "01.02.2024"],
        ["one, two", "three\nfour"],
    ],
)
def test_text_stays_as_typed(read_column, cells):
    assert list(read_column(cells)) == cells


@pytest.mark.parametrize(
    ("labels", "missing"), [("yes no NA ?", 2), ("+ - +", 0), ("EU NA EU", 0), ("None Some", 0)]
)
def test_a_marker_is_not_a_third_class(save, labels, missing):
    _, y = data.read_table(save("x,y\n" + "".join(f"1,{c}\n" for c in labels.split())), "y")
    assert (y.nunique(), y.isna().sum()) == (2, missing)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("x,y\n", "no rows"),
        ("y,\n1,\n", "no column to learn from"),
        ("a,b\nyes,2\n", r"target 'y' is not a column.*'a', 'b'$"),
        ("x,y\n1,2,\n3,500,4,\n", "line 3 has more cells"),
        ("x,x,y\n1,2,3\n", "two columns 'x'"),
        ("x,y\n1,2\n\n3\n4,5\n", "line 4 has fewer cells"),
        ("\n\nx,y\n1,2\n3\n", "line 5 has fewer cells"),
        ("\n\nx,y\n1,2\n3,4,5\n", "line 5 has more cells"),
        ("\nx,y\n1,2\n\n3,4\n5,six\n", "column 'y', line 6"),
        ("x,y\n1,2\n3,5,4\n", "line 3 has more cells"),
        ("x,y\n1,2\n1,2\n3,500,\n", "line 4 has more cells"),
        ("x,y\n1,5,2\n3,5,4\n", "line 2 has more cells"),
        ('x,y\na,1\n"b,2\nc,3\n', "quotation mark"),
        ("x,y\nm,kg\n1,2\n3,4\n", "column 'x', line 2"),
        ("x,y\na,1\nb,2\nTotal,3\n", "line 4 holds totals"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(save, text, message):
    with pytest.raises(ValueError, match=message):
        data.read_table(save(text), "y")


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 3), ("utf-16", 1)])
def test_another_encoding_is_refused_with_the_cure(save, encoding, line):
    with pytest.raises(ValueError, match=f"line {line} .*CSV UTF-8"):
        data.read_table(save("x,y\ntea,1\ncafé,2\n", encoding), "y")


def test_a_workbook_or_a_wrong_path_is_refused(save, tmp_path):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        data.read_table(save("PK\x03\x04\x14\x00\xb5", "latin-1", name="table.xlsx"), "y")
    with pytest.raises(ValueError, match=r"absent\.csv.*cannot be read"):
        data.read_table(tmp_path / "absent.csv", "y")


def test_dropped_columns_are_not_interpreted(save):
    path = save(",note,note,x,y\n001,1,a,2,3\n002,b,c,4,5\n")
    assert list(data.read_table(path, "y", drop=["column 1", "Note"])[0]) == ["x"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"drop": "size"}, "`drop` 'size' is not a column"),
        ({"categorical": ["size"]}, "`categorical` 'size' is not a column"),
        ({"drop": ["y"]}, "`drop` lists the target"),
        ({"drop": ["Ab"]}, "could mean any of"),
    ],
)
def test_wrong_settings_are_named(save, options, message):
    with pytest.raises(ValueError, match=message):
        data.read_table(save("ab,AB,y\n1,2,3\n"), "y", **options)


def test_a_second_file_takes_the_first_ones_columns_and_kinds(save):
    X, _ = data.read_table(save("Area,zone,y\n1.5,3,1\n2,4,2\n"), "y", categorical="zone")
    new = data.read_features(save("id;ZONE;area\n01;3;NA\n02;;7\n"), like=X)
    pd.testing.assert_frame_equal(new, pd.DataFrame({"Area": [np.nan, 7], "zone": ["3", np.nan]}))
    with pytest.raises(ValueError, match="feature 'zone' is not a column"):
        data.read_features(save("id,Area\n1,1\n"), like=X)
    with pytest.raises(ValueError, match=r"column 'Area', line 2.*first file"):
        data.read_features(save("Area,zone\nlarge,3\n"), like=X)


def test_a_second_file_may_have_one_column(save):
    new = data.read_features(save("living area\n1.5\n2\n"), pd.DataFrame({"living area": [1.0]}))
    assert list(new["living area"]) == [1.5, 2]


def test_a_column_that_was_empty_does_not_block_the_second_file(save):
    X, _ = data.read_table(save("x,note,y\n1,,2\n"), "y")
    new = data.read_features(save("x,note\n1,sold twice\n"), like=X)
    pd.testing.assert_frame_equal(new, X)


def test_a_marker_is_missing_beside_two_classes_in_mixed_case(save):
    _, y = data.read_table(save("x,y\n1,Yes\n2,yes \n3,NO\n4,NA\n"), "y", drop=None)
    assert y.fillna("").tolist() == ["Yes", "yes", "NO", ""]


def test_carried_columns_stay_as_typed(save):
    path = save("ID,x,y\n007,1,2\n12345678901234567890,3,4\n")
    new = data.read_features(path, pd.DataFrame({"x": [1.0]}), carry=["id", "X", "absent"])
    assert new.to_dict("list") == {"x": [1, 3], "id": ["007", "12345678901234567890"]}


@pytest.mark.parametrize(
    "text", ["x,z\n\n1,a\n,\n2,b\n,\n\n", "\nx\n\n1\n\n2\n\n", "x,z\r\r\n1,a\r\r\n2,b\r\r\n"]
)
def test_a_second_file_keeps_its_rows_in_place(save, text):
    new = data.read_features(save(text), pd.DataFrame({"x": [1.0]}))
    expected = pd.DataFrame({"x": [np.nan, 1, np.nan, 2]})
    pd.testing.assert_frame_equal(new, expected, check_index_type=True)
