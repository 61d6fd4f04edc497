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
        ("c", lambda y: np.delete(np.arange(2, 90), [4, 5, 30, 41, 42, 60, 71, 72]), "counts"),
        ("c", lambda y: np.r_[1001:1041, 2001:2041], "counts the rows"),
        ("Invoice", lambda y: 50_000 + np.cumsum(20 + ROWS * 37 % 11), "an id"),
        ("Customer ID", lambda y: [f"{chr(65 + i // 4)}x" for i in ROWS], "groups"),
        ("c", lambda y: [f"S-{i // 4:03}" for i in ROWS], "groups"),
        ("patient_code", lambda y: ROWS // 4, "groups"),
        ("Customer name", lambda y: [f"{chr(65 + i // 4)}x" for i in ROWS], "groups"),
        ("sample", lambda y: ROWS + 1901, "an id"),
        ("c", lambda y: np.delete(np.arange(202, 120, -1), [4, 30]), "counts the rows"),
        ("c", lambda y: (y + ROWS).round(2).astype(str), "stored as text"),
        ("subject", lambda y: ROWS // 4, "groups"),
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
    X = X.assign(room_number=ROWS % 7, years_old=18 + ROWS, dose=5 * ROWS)
    X = X.assign(day=np.delete(np.arange(83), [7, 8, 50]), grade=[f"G{10 + i % 4}" for i in ROWS])
    X = X.assign(lines_of_code=ROWS**2, odometer=np.cumsum(100 + ROWS * 37 % 101))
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


def test_in_ordered_rows_a_counter_is_the_time(homes):
    X, y = homes
    assert left_out(X.assign(c=ROWS), y, ordered=True) == {}


@pytest.mark.parametrize(
    "make",
    [
        lambda ill, noise: ill + noise,
        lambda ill, noise: -np.exp(9 * (ill + noise)),
        lambda ill, noise: np.where(ill, noise, np.nan),
    ],
    ids=["threshold", "skewed", "gaps"],
)
@pytest.mark.parametrize("keep", [(), ["c"]])
def test_a_column_that_separates_the_classes_is_named(homes, make, keep):
    X, ill = homes[0][["area"]], ROWS % 3 == 0
    X = X.assign(c=make(ill, np.random.default_rng(0).random(80)), close=ill + X.area / 30)
    assert [(f.kind, f.column) for f in prepare(X, ill, keep=keep).findings] == [
        (Kind.LIKELY_LEAK, "c")
    ]


def test_keep_is_offered_only_where_it_cures(homes):
    y = homes[1].to_numpy()
    with pytest.raises(ValueError, match=r"constant\)$"):
        prepare(pd.DataFrame({"c": 0 * ROWS}), y)
    with pytest.raises(ValueError, match="`keep`"):
        prepare(pd.DataFrame({"c": ROWS}), y)
    assert left_out(pd.DataFrame({"c": ROWS}), y, keep="c") == {}


def test_the_cures_for_stray_words_work(homes):
    X, y = homes
    sizes = pd.Series([*(ROWS[1:] % 15), "n/a"], X.index)
    assert left_out(X.assign(size=sizes), y, keep=["size"]) == {}
    assert left_out(X.assign(size=sizes.replace("n/a", None)), y) == {}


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
