import pickle

import numpy as np
import pandas as pd
import pytest

from lib import data


@pytest.fixture
def read_second(save):
    """Column x of a second file. Each file is given as that column's cells, parted by spaces."""

    def read(first, second, separators=",,", change=lambda X: X):
        paths = [
            save(f"x{mark}y\n" + "".join(f'"{c}"{mark}1\n' for c in cells.split()), name=name)
            for cells, mark, name in zip((first, second), separators, "ab", strict=True)
        ]
        return data.read_features(paths[1], change(data.read_table(paths[0], "y")[0]))["x"]

    return read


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


@pytest.mark.parametrize(
    "text", ["x,z\n\n1,a\n,\n2,b\n,\n\n", "\nx\n\n1\n\n2\n\n", "x,z\r\r\n1,a\r\r\n2,b\r\r\n"]
)
def test_a_second_file_keeps_its_rows_in_place(save, text):
    new = data.read_features(save(text), pd.DataFrame({"x": [1.0]}))
    expected = pd.DataFrame({"x": [np.nan, 1, np.nan, 2]})
    pd.testing.assert_frame_equal(new, expected, check_index_type=True)


@pytest.mark.parametrize(
    ("first", "second", "separators", "expected"),
    [
        ("9% 15%", "12% 700%", ",,", [0.12, 7]),
        ("9% 15%", "12 NA", ",,", [0.12, np.nan]),
        ("9% 15%", "0.12", ",,", [0.12]),
        ("9 15", "12%", ",,", [12]),
        ("0.09 0.15", "12%", ",,", [0.12]),
        ("$9 $15", "12", ",,", [12]),
        ("9 15", "€12", ",,", [12]),
        ("1,234.5 2", "1,234", ",,", [1234]),
        ("1.234,5 2", "1.234", ",,", [1234]),
        ("1.234,5 2", "1,234", ";;", [1.234]),
        ("1.5 2", "1.234", ";;", [1.234]),
        ("1.234,5 2", "1.234 0.5", ";;", [1.234, 0.5]),
        ("1.5 2.5", "1,234", ",;", [1.234]),
        ("1,5 2,5", "1.234", ";,", [1.234]),
        ("950 2100", "1,234", ",,", [1234]),
        ("10001 90210", "02134", ",,", [2134]),
        ("0 1", "TRUE false yes NA 0", ",,", [1, 0, 1, np.nan, 0]),
    ],
)
def test_numbers_keep_their_meaning(read_second, first, second, separators, expected):
    np.testing.assert_allclose(read_second(first, second, separators), expected)


@pytest.mark.parametrize(
    ("first", "second", "cure", "cured", "expected"),
    [
        ("0% 90%", "0.5", "write each cell with it", "0.5%", 0.005),
        ("0 90", "12%", "as it was written there", "12", 12),
        ("$9 $15", "€12", r"convert the column to \$", "$13", 13),
        ("1 2100", "1,234", "without thousands separators", "1234", 1234),
        ("yes no", "1 2", "neither yes nor no", "yes", "yes"),
        ("1 0", "yes maybe", "not a plain number", "1", 1),
        ("3 7", "yes", "not a plain number", "4", 4),
    ],
)
def test_a_change_of_meaning_is_refused_with_a_cure(
    read_second, first, second, cure, cured, expected
):
    with pytest.raises(ValueError, match=f"column 'x', line .*{cure}"):
        read_second(first, second)
    assert read_second(first, cured)[0] == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("True False", "TRUE false 1 0.0 Yes", "True False True False True"),
        ("no yes", "1 0 WAHR", "yes no yes"),
        ("no no", "TRUE", "yes"),
        ("no yes", "maybe YES", "maybe yes"),
        ("F F", "M 1", "M 1"),
        ("02134 10001", "00501 10001", "00501 10001"),
    ],
)
def test_categories_keep_their_meaning(read_second, first, second, expected):
    assert list(read_second(first, second)) == expected.split()


def test_a_column_of_booleans_stays_one(save):
    like = pd.DataFrame({"x": [True, False]})
    pd.testing.assert_frame_equal(data.read_features(save("x\nyes\n0\n"), like), like)
    assert list(data.read_features(save("x\nTRUE\n\nno\n"), like)["x"]) == [True, pd.NA, False]


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X[["x"]].copy(),
        lambda X: X.assign(z=1).drop(columns="z").iloc[:1],
        lambda X: pickle.loads(pickle.dumps(X)),
    ],
)
def test_the_first_files_notation_travels_with_X(read_second, change):
    assert read_second("1,5 2,5", "1.234", change=change)[0] == 1234


def test_a_table_from_elsewhere_is_matched_by_its_values(save):
    path = save("x\n12%\n")
    for known, expected in [([0.1, 0.2], 0.12), ([10, 20], 12)]:
        assert data.read_features(path, pd.DataFrame({"x": known}))["x"][0] == expected


def test_a_comma_in_a_file_of_one_column_separates_nothing(save):
    new = data.read_features(save("height, m\n1,5\n2\n"), pd.DataFrame({"height, m": [1.0]}))
    assert list(new["height, m"]) == [1.5, 2]


def test_any_column_can_show_the_second_files_mark(save):
    X, _ = data.read_table(save("x;y\n1,5;2\n"), "y")
    assert data.read_features(save("x;y\n1.234;0.5\n"), X)["x"][0] == 1.234
