import csv
import io

import numpy as np
import pandas as pd
import pytest

from lib import data


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "name", ["height, cm", "owner's", "'a' or 'b'", 'size 5"', '"best" bid', "a;b", "two\nlines"]
)
def test_any_name_is_read(save, name, separator):
    rows = [[name, "who", "y"], ["1,5", "O'Neil", 1], ["2,5", "'t Hooft", 4]]
    path = save(as_text(rows, separator))
    X, _ = data.read_table(path, "y")
    assert X.to_dict("list") == {name: [1.5, 2.5], "who": ["O'Neil", "'t Hooft"]}
    assert data.read_features(path, X[[name]]).equals(X[[name]])
    assert data.table_outline(path).names == (name, "who", "y")


@pytest.mark.parametrize("note", ["plain", '"a, b"', '"two\n\nlines"', '5" disk', '""'])
def test_an_outline_counts_the_rows_that_are_read(save, note):
    rows = "".join(f"{i % 7},{'x' * 90},{note}\r\n\r\n, ,\r\n" for i in range(3000))
    path = save("A title\nLiving  Area,name,note,\n" + rows.rstrip(", \r\n"))
    outline = data.table_outline(path)
    assert (outline.names, outline.row_count) == (("Living  Area", "name", "note"), 3000)
    assert outline.find(" living area", "target") == "Living  Area"
    assert list(data.read_table(path, "living area")[1]) == [i % 7 for i in range(3000)]


def test_lines_are_counted_past_a_cell_of_several(save):
    with pytest.raises(ValueError, match="column 'y', line 1202"):
        data.read_table(save("x,y\n" + '"a\nb",1\n' * 600 + "c,one\n"), "y")


def test_a_stray_quote_in_the_last_column_loses_no_rows(save):
    text = 'y,x\n1,a\n2,"b\n5,c\n4,d\n'
    with pytest.raises(ValueError, match="line 3 has a quotation mark"):
        data.read_table(save(text), "y")
    for cured in (text.replace('"', ""), text.replace('"b', '"b"')):
        assert list(data.read_table(save(cured), "y")[0]["x"]) == list("abcd")


@pytest.mark.parametrize(
    "text",
    [
        "51.2,47.9,1\n44.0,58.3,0\n62.5,40.1,1\n",
        "Boston,31,1\nDenver,45,0\nAustin,28,1\n",
        "Ann,31\nBob,45\nCy,28\n",
        "2024-01-01,900\n2024-01-02,3\n2024-01-03,4\n",
        "1,NA,5.5\n2,3.5,6.1\n3,4.5,5.2\n",
        "0,1\n1,1\n1,0\n",
        "red,yes\nblue,no\nred,yes\n",
        "2001,3.5\n2002,3.9\n2003,3.1\n",
    ],
)
def test_a_file_without_a_header_is_refused_until_it_has_one(save, text):
    names = list("yab")[: text.partition("\n")[0].count(",") + 1]
    like = pd.DataFrame({"a": ["text"]})
    for read in (
        data.table_outline,
        lambda path: data.read_table(path, "y"),
        lambda path: data.read_features(path, like),
    ):
        with pytest.raises(ValueError, match=r"no header.*line 1.*add a line"):
            read(save(text))
    assert len(data.read_table(save(",".join(names) + "\n" + text), "y")[0]) == 3


@pytest.mark.parametrize(
    ("header", "centre"),
    [
        ("2019,2020,2021", 2020),
        ("0,1,2,3", 1),
        ("0,1", 50),
        ("1,2,3", 2),
        ("900.5,902.4,904.7", 0.5),
        ("4000,3998,3996,3994", 4000),
        ("7157,672,1956", 8),
        ("850,852,fat", 850),
    ],
)
def test_numbers_can_be_names(save, header, centre):
    names = header.split(",")
    rows = np.random.default_rng(0).normal(centre, 0.3 * centre, (20, len(names))).round(2)
    X, y = data.read_table(save(as_text([names, *rows])), names[-1])
    assert [*X, y.name] == names and len(y) == 20
