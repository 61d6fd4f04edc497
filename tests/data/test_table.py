import numpy as np
import pandas as pd
import pytest

from lib import data

CLEAN = "Área <m²>,veneer,Price $\n50.5,None,100\n,NA,200\n70,,\n"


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
        "Sales, 2024\n" + CLEAN,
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
        ("a,b\nyes,2\n", r"target 'y' is not a column.*'a', 'b':"),
        ("Sales, 2024\nx,y\n1,2\n", "delete any title"),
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


def test_a_marker_is_missing_beside_two_classes_in_mixed_case(save):
    _, y = data.read_table(save("x,y\n1,Yes\n2,yes \n3,NO\n4,NA\n"), "y", drop=None)
    assert y.fillna("").tolist() == ["Yes", "yes", "NO", ""]


@pytest.mark.parametrize("cells", [["02134", "10001", "90210"], ["007", "012"], ["01", "75", "93"]])
def test_codes_of_one_width_are_categories(read_column, cells):
    column = read_column([*cells, "NA"])
    assert list(column[:-1]) == cells and pd.isna(column.iloc[-1])


@pytest.mark.parametrize(
    ("name", "cells"),
    [("m", "01 09 12"), ("h", "00 07 23"), ("StartMinute", "05 59"), ("day", "001 365")],
)
def test_padded_times_are_numbers(save, name, cells):
    X, _ = data.read_table(save(f"{name},y\n" + "".join(f"{c},1\n" for c in cells.split())), "y")
    assert list(X[name]) == list(map(int, cells.split()))


@pytest.mark.parametrize(
    ("cells", "cure", "cured", "expected"),
    [
        (["1", "2", "x"], "write one such as 1234.5", ["1", "2", "1234.5"], [1, 2, 1234.5]),
        (["1", "2", "x"], "leave the cell empty", ["1", "2", ""], [1, 2, np.nan]),
        (["1.5", "2,5"], "use one for all", ["1,5", "2,5"], [1.5, 2.5]),
        (["1%", "2"], "use one unit for all", ["1%", "2%"], [0.01, 0.02]),
        (["07", "100"], "remove the zero", ["7", "100"], [7, 100]),
        (["1.250", "3"], "without thousands separators", ["1250", "3"], [1250, 3]),
        (["1.250", "3"], "with four decimals", ["1.2500", "3.0000"], [1.25, 3]),
        (["1,250 €"], "with four decimals", ["1,2500 €"], [1.25]),
    ],
)
def test_the_cure_for_a_cell_works(read_column, cells, cure, cured, expected):
    with pytest.raises(ValueError, match=cure):
        read_column(cells, ";")
    np.testing.assert_allclose(read_column(cured, ";"), expected)


def test_declaring_a_column_is_offered_only_where_it_works(save):
    path = save("ticket,x,y\n1234,1,2\nQX 1234,5,3\n77,2,9\n")
    with pytest.raises(ValueError, match=r"`categorical` or `drop`$"):
        data.read_table(path, "y")
    assert list(data.read_table(path, "y", drop="ticket")[0]) == ["x"]
    tickets = data.read_table(path, "y", categorical="ticket")[0]["ticket"]
    assert list(tickets) == ["1234", "QX 1234", "77"]
    with pytest.raises(ValueError, match=r"leave the cell empty$"):
        data.read_table(path, "ticket")
