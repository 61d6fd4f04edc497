"""`regularize` from start to end."""

import csv
import functools
import io
import os
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lib import data, selection
from lib.command import fitting, main, reading
from lib.selection.nested.results import summarize

FEW_RESAMPLES = functools.partial(selection.compare, resamples=3)


@pytest.fixture(autouse=True)
def homes(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "Home ID": range(1, 61),
            "Area, m²": rng.uniform(40, 90, 60).round(1),
            "Town": rng.choice(["Oslo", "Łódź"], 60),
            "Street": rng.integers(12, size=60),
            "Sold on": pd.date_range("2020-01-01", periods=60).astype(str),
        }
    )
    table["Price"] = (2 * table["Area, m²"] - 130 + rng.normal(size=60)).round(2)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fitting, "RESAMPLES", 3)
    table.to_csv("homes.csv", index=False)
    write('Town,home id,"Area, m²",street\nOslo,007,50,1\n\nBern,=1+1,80,2\n')
    return table


def write(text, name="new.csv"):
    Path(name).write_text(text, encoding="utf-8")


def saved(folder="homes-results"):
    with open(Path(folder, "predictions.csv"), encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def refused(capsys):
    """Run, and return the one line of a refusal. A fit would have added lines of progress."""

    def attempt(*arguments):
        before = sorted(Path().rglob("*"))
        assert main(arguments) == 1
        out, err = capsys.readouterr()
        assert (out, sorted(Path().rglob("*"))) == ("", before)
        assert re.fullmatch(r"regularize: [^\n`]*\.\n", err)
        return err

    return attempt


def test_it_reports_and_predicts_as_compare_does(capsys):
    assert main(["homes.csv", "--target", " PRICE", "--predict", "new.csv", "--seed", "3"]) == 0
    X, y = data.read_table("homes.csv", "Price")
    result = FEW_RESAMPLES(X, y, seed=3)
    out, err = capsys.readouterr()
    assert out.startswith(result.verdict)
    assert "In 1 row, 'Town' has a level that the model never saw: 'Bern'." in out
    assert out.endswith(f"{Path('homes-results/predictions.csv')} (3 rows, 1 blank)\n")
    assert err == "Comparing the methods...\nRefitting the best one...\n"

    header, first, blank, last = saved()
    assert header == ["row", "home id", "prediction"]
    assert (first[:2], blank, last[:2]) == (["1", "007"], ["2", "", ""], ["3", "'=1+1"])
    rows = pd.DataFrame({"Town": ["Oslo", "Bern"], "Area, m²": [50, 80], "Street": [1, 2]})
    assert [float(first[2]), float(last[2])] == pytest.approx(result.predict(rows))
    assert float(first[2]) == pytest.approx(-30, abs=2)

    page = Path("homes-results/report.html").read_text(encoding="utf-8")
    assert page.count("<figure") == 4
    assert page.count("beats the baseline: its") == 1
    assert re.search(r">--seed</td><td[^>]*>3<", page)
    assert sorted(os.listdir("homes-results")) == ["predictions.csv", "report.html"]


def test_two_classes_get_a_probability_and_labels_that_stay_text(homes):
    noisy = homes.pop("Price") + np.random.default_rng(1).normal(0, 15, 60)
    homes["Deal"] = np.where(noisy > 0, "@dear", "=bon marché")
    homes.to_csv("homes.csv", index=False)
    assert main(["homes.csv", "--target", "deal", "--predict", "new.csv", "--out", "a/b"]) == 0
    header, first, _, last = saved("a/b")
    assert header[2:] == ["prediction", "probability of @dear"]
    assert (first[2], last[2]) == ("'=bon marché", "'@dear")
    assert float(first[3]) < 0.5 < float(last[3])


def test_the_flags_reach_compare(monkeypatch, homes):
    results = []

    def spy(*stages):
        results.append(summarize(*stages))
        return results[-1]

    monkeypatch.setattr(fitting, "summarize", spy)
    flags = ["--drop", "area,  M²", "--drop", "sold on", "--time-order", "SOLD ON"]
    flags += ["--categorical", "street", "town", "--keep", "home id", "price"]
    assert main(["homes.csv", "--target", "price", *flags]) == 0
    flags = ["--groups", "street", "--id", "town", "--predict", "new.csv"]
    assert main(["homes.csv", "--target", "price", *flags]) == 0
    ordered, grouped = results
    is_level = {feature.column: feature.level is not None for feature in ordered.features}
    assert is_level == {"Home ID": False, "Town": True, "Street": True}
    assert all(train.max() < test.min() for train, test in ordered.splits)
    assert [feature.column for feature in grouped.features] == ["Area, m²"]
    assert all(not {*homes.Street[a]} & {*homes.Street[b]} for a, b in grouped.splits)
    assert [row[1] for row in saved()] == ["Town", "Oslo", "", "Bern"]


def test_ids_of_mixed_form_are_left_out_and_come_back_as_typed(homes, capsys):
    ids = [f"{k:03}" if k % 9 else f"B{k}" for k in range(1, 61)]
    homes.drop(columns=["Home ID", "Sold on"]).assign(Plot=ids).to_csv("homes.csv", index=False)
    assert main(["homes.csv", "--target", "price", "--predict", "homes.csv"]) == 0
    assert "Left out 'Plot'; the report says why." in capsys.readouterr().out
    assert [row[1] for row in saved()] == ["Plot", *ids]


def test_a_row_has_one_number_in_both_files_though_blank_ones_precede_it(homes, capsys):
    homes.loc[5, "Area, m²"] = 90_000
    write(homes.to_csv(index=False).replace("\n2,", "\n\n\n2,"), "homes.csv")
    assert main(["homes.csv", "--target", "price", "--predict", "homes.csv"]) == 0
    assert capsys.readouterr().out.count("90000 in row 8.") == 2
    assert saved()[8][:2] == ["8", "6"]


def test_the_cure_for_a_row_that_only_looks_like_totals_works(homes, refused):
    homes.loc[60] = [61, homes["Area, m²"].sum(), "Oslo", homes["Street"].sum(), None, 5]
    homes.to_csv("homes.csv", index=False)
    arguments = ["homes.csv", "--target", "price", "--predict", "homes.csv"]
    assert "use --keep-totals" in refused(*arguments)
    assert main([*arguments, "--keep-totals"]) == 0
    assert saved()[-1][:2] == ["61", "61"]


def test_urgent_findings_are_printed_with_flags_and_harmless_names(homes, monkeypatch):
    homes["面积\x1b[2J id"] = [f"owner {k % 15}" for k in range(60)]
    homes.to_csv("homes.csv", index=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["homes.csv", "--target", "price"]) == 0
    out = sys.stdout.buffer.getvalue().decode()
    assert r"- Left out '\u9762\u79ef\x1b[2J id'" in out
    assert "name it as --groups" in out
    assert "`" not in out + Path("homes-results/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "name a CSV file"),
        ("homes.csv", "--target price"),
        ("absent.csv --target price", "'absent.csv' does not exist"),
        (". --target price", "not an ordinary file"),
        ("homes.csv --target cost", "--target 'cost' is not a column"),
        ("homes.csv --target price --target town", "only once"),
        ("homes.csv --target price --colour", "unrecognized"),
        ("homes.csv --target price --seed -1", "--seed must be"),
        ("homes.csv --target price --drop town,street", "put spaces between"),
        ("homes.csv --target price --drop PRICE", "both --target and --drop"),
        ("homes.csv --target price --drop town --keep Town", "both --drop and --keep"),
        ("homes.csv --target price --time-order town", "--time-order holds values such as"),
        ("homes.csv --target price --groups town", "at least 5 groups, one for each fold"),
        ("homes.csv --target price --id owner", "--id 'owner' is not a column"),
        ("homes.csv --target price --id owner --predict new.csv", "new.csv: --id 'owner'"),
        ("homes.csv --target price --out new.csv", "'new.csv' is not a folder"),
        ("homes.csv --target price --out new.csv/below", "'new.csv' is not a folder"),
        ("homes.csv --target price --predict absent.csv", "'absent.csv' does not exist"),
        ("homes.csv --target street --categorical street", "the target has 12 classes"),
    ],
)
def test_a_mistake_gets_one_line_before_the_fit(refused, arguments, words):
    assert words in refused(*arguments.split())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("Town,Street\nOslo,1\n", "'Area, m²' is not a column"),
        ('Town,Street,"Area, m²"\nOslo,1,large\n', "'large'"),
    ],
)
def test_a_bad_second_file_is_refused_before_the_fit(refused, text, words):
    write(text)
    refusal = refused("homes.csv", "--target", "price", "--predict", "new.csv")
    assert refusal.startswith("regularize: new.csv: ") and words in refusal


def test_an_oversized_table_is_refused_before_its_cells_are_read(refused, monkeypatch):
    monkeypatch.delattr(reading, "read_sheet")
    write(",".join(f"c{k}" for k in range(1002)) + ("\n" + "1," * 1001 + "1") * 1001, "big.csv")
    assert "the table is too large" in refused("big.csv", "--target", "c0")


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(KeyboardInterrupt, 130, "interrupted"), (MemoryError, 1, "memory"), (KeyError, 1, "fault")],
)
def test_a_run_that_is_cut_short_leaves_nothing(monkeypatch, capsys, error, status, words):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(fitting, "hold_contest", fail)
    assert main(["homes.csv", "--target", "price"]) == status
    assert words in capsys.readouterr().err
    assert not Path("homes-results").exists()


def test_help_names_every_flag(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    flags = "target predict out categorical drop keep groups time-order id seed version help"
    flags += " keep-totals"
    assert set(re.findall(r"--([a-z-]+)", capsys.readouterr().out)) == set(flags.split())
