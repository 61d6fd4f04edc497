import numpy as np
import pandas as pd
import pytest

from lib import data, selection
from lib.selection import FindingKind as Kind
from lib.selection.nested.prepare import prepare
from lib.selection.nested.results.notes import LEFT_OUT

ROWS = np.arange(80)
DAYS = pd.date_range("2024-01-01", periods=8).repeat(10)


def left_out(X, y, **options):
    findings = prepare(X, y, **options).findings
    return {found.column: LEFT_OUT[found.kind] for found in findings if found.kind in LEFT_OUT}


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("c", lambda y: np.nan, "empty"),
        ("c", lambda y: "same", "constant"),
        ("c", lambda y: 0.1, "constant"),
        ("c", lambda y: DAYS, "dates"),
        ("c", lambda y: DAYS.strftime("%b %d, %Y"), "dates"),
        ("c", lambda y: DAYS.strftime("%d/%m/%Y"), "dates"),
        ("c", lambda y: DAYS.strftime("%Y-%m-%d %H:%M"), "dates"),
        ("c", lambda y: [f"lovely home {i}" for i in ROWS], "free text"),
        ("c", lambda y: ROWS + 1.0, "counts the rows"),
        ("sale", lambda y: ROWS + 10_001, "counts the rows"),
        ("c", lambda y: y.rank(), "counts the rows"),
        ("column 1", lambda y: ROWS * 37 % 101, "an id"),
        ("Order No.", lambda y: ROWS * 37 % 101, "an id"),
        ("customerId", lambda y: ROWS * 37 % 101, "an id"),
        ("patient_id", lambda y: ROWS // 4, "groups"),
        ("c", lambda y: y / 1000 + 1, "copy"),
        ("c", np.log, "copy"),
    ],
)
def test_useless_columns_are_left_out_with_the_reason(homes, name, make, reason):
    X, y = homes
    reasons = left_out(X.assign(**{name: make(y)}), y)
    assert list(reasons) == [name]
    assert reason in reasons[name]


def test_useful_lookalikes_stay(homes):
    X, y = homes
    X = X.assign(paid=ROWS * 37 % 101, year=1940 + ROWS, pool=np.where(ROWS % 3, "yes", None))
    X = X.assign(room_number=ROWS % 7, years_old=18 + ROWS)
    assert left_out(X, y) == {}
    assert left_out(*data.ames()) == {}


def test_keep_overrules_a_guess(homes):
    X, y = homes
    assert left_out(X.assign(dose=ROWS), y, keep=["dose"]) == {}


def test_a_relabelled_class_is_a_copy_and_a_giveaway_is_flagged(homes):
    X, y = homes
    dear = y > y.median()
    X = X.assign(band=np.where(dear, "A", "B"), finer=np.where(dear, "A", X.garden))
    kinds = {
        found.column: found.kind for found in prepare(X.drop(columns="district"), dear).findings
    }
    assert kinds == {"band": Kind.COPY_OF_TARGET, "finer": Kind.LIKELY_LEAK}


def test_only_the_commonest_of_many_levels_get_a_feature():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"zip": rng.integers(10_000, 10_090, 300).astype(str)})
    result = selection.compare(X, rng.normal(size=300), folds=2, resamples=2)
    assert len(result.features) == len(result.model.coef) == 49
    labels, rare = result.findings
    assert labels.kind is Kind.NUMBERS_AS_LEVELS
    assert {feature.level for feature in result.features} | set(rare.values) == set(X.zip)
    assert X.zip.value_counts()[list(rare.values)].max() <= X.zip.value_counts().iloc[48]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X: X.assign(size=[*(ROWS[1:] % 30), "n/a"]), "'size' mixes numbers with text"),
        (lambda X: X.assign(size=[*ROWS[:55], *[""] * 25]), "'size' mixes numbers with text"),
        (lambda X: X.assign(size=X.area * 1e200), "'size' is too extreme"),
        (lambda X: X.assign(size=np.inf), "'size' has an infinite"),
        (lambda X: X[["area", "area"]], "more than one column named 'area'"),
        (lambda X: X[[]].assign(c=1), "no column to learn from .*constant"),
        (lambda X: X.rename(columns={"area": 1}), "rename"),
        (lambda X: X.area, "rows and columns"),
    ],
)
def test_refusals(homes, change, message):
    with pytest.raises(ValueError, match=message):
        selection.compare(change(homes[0]), homes[1])
