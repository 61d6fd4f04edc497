import numpy as np
import pandas as pd
import pytest

from lib import report, selection


@pytest.fixture(scope="module")
def fitted():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"size": rng.normal(size=40), "room no": rng.integers(4, size=40) * 1.0})
    X["Name"] = [f"guest {k}" for k in range(40)]
    return selection.compare(X, 3 * X["size"] + rng.normal(size=40) / 9, resamples=3), X


@pytest.fixture
def predicted(fitted, tmp_path):
    def predict(text, ids=None):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        result, X = fitted
        return report.predictions(
            result, report.read_new_rows(tmp_path / "new.csv", result, X, ids)
        )

    return predict


def test_the_ids_are_the_unused_columns_that_name_rows(predicted):
    table = predicted("NAME,note,size,room no,order_id,row\nAda,x,1,2,0012,9\n")
    assert list(table) == ["row", "NAME", "order_id", "row (input)", "prediction"]
    assert table.iloc[0, :4].tolist() == [1, "Ada", "0012", "9"]


def test_a_feature_can_be_an_id_and_is_then_as_typed(predicted):
    table = predicted("size,room no,prediction\n1.00,2,a\n\n2.0,1,b\n", ["SIZE", "prediction"])
    assert list(table) == ["row", "size", "prediction (input)", "prediction"]
    assert table["size"].fillna("").tolist() == ["1.00", "", "2.0"]
    assert table["prediction"].tolist() == pytest.approx([3, np.nan, 6], abs=0.3, nan_ok=True)


def test_a_row_with_only_an_id_has_no_prediction(predicted):
    table = predicted("name,size,room no\nAda,,\nBo,1,\n")
    assert table["prediction"].notna().tolist() == [False, True]
    with pytest.raises(ValueError, match="empty in every column"):
        predicted("name,size,room no\nAda,,\n")


def test_a_form_with_no_box_ticked_is_an_example_like_any_other():
    X = pd.DataFrame({"smoker": ["yes", None] * 15})
    result = selection.compare(X, np.tile([9, 1], 15) + np.linspace(0, 0.1, 30), resamples=3)
    rows = pd.DataFrame({"id": ["a", "b", None], "smoker": ["yes", None, None]}, index=[7, 7, 2])
    table = report.predictions(result, rows)
    assert table["prediction"].tolist() == pytest.approx([9, 1, np.nan], abs=0.2, nan_ok=True)


def test_findings_count_blank_rows_as_the_predictions_do(fitted):
    rows = pd.DataFrame({"size": [1, None, 5000], "room no": [1, None, 2]})
    (finding,) = report.findings_on(fitted[0], rows)
    assert (finding.column, finding.rows) == ("size", (2,))


def test_a_column_whose_levels_are_too_rare_for_any_feature_does_not_stop_predictions(tmp_path):
    X = pd.DataFrame({"size": np.linspace(0, 1, 40), "roof": ["tile"] * 38 + ["tin", "turf"]})
    result = selection.compare(X, X["size"] + np.tile([0.01, -0.01], 20), resamples=3)
    X.to_csv(tmp_path / "new.csv", index=False)
    table = report.predictions(result, report.read_new_rows(tmp_path / "new.csv", result, X))
    assert table["prediction"].tolist() == pytest.approx(X["size"].tolist(), abs=0.02)


def test_a_file_of_one_column_may_have_decimal_commas(tmp_path):
    X = pd.DataFrame({"size": np.linspace(0, 3, 40)})
    result = selection.compare(X, X["size"] + np.tile([0.01, -0.01], 20), resamples=3)
    (tmp_path / "new.csv").write_text("size\n1,5\n\n2,5\n")
    table = report.predictions(result, report.read_new_rows(tmp_path / "new.csv", result, X))
    assert table["prediction"].tolist() == pytest.approx([1.5, np.nan, 2.5], abs=0.02, nan_ok=True)
