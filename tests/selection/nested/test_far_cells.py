import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lib.selection import FindingKind as Kind
from lib.selection.nested.prepare.codes import missing_codes
from lib.selection.nested.prepare.distances import quantiles
from tests.selection.nested.runs import compare, found, gain


@pytest.mark.parametrize("column", ["hours", "commute"])
@pytest.mark.parametrize(
    ("step", "spoil", "kind"),
    [
        (500, lambda x: 10 * x, Kind.WILD_CELLS),
        (500, lambda x: -1e12, Kind.WILD_CELLS),
        (7, lambda x: 60 * x, Kind.WILD_CELLS),
        (10, lambda x: 888, Kind.WILD_CELLS),
        (20, lambda x: -999, Kind.MISSING_CODES),
        (2, lambda x: 9999, Kind.MISSING_CODES),
        (10, lambda x: -1, Kind.MISSING_CODES),
    ],
)
def test_spoiled_cells_are_named_and_do_as_blanks_do(staff, column, step, spoil, kind):
    X, y = staff
    rows = np.arange(3, len(X), step)
    spoiled, blanked = X.copy(), X.copy()
    spoiled.loc[rows, column], blanked.loc[rows, column] = spoil(X[column][rows]), np.nan
    result, expected = compare(spoiled, y), compare(blanked, y)
    assert gain(result) == pytest.approx(gain(expected), abs=1e-9)
    assert_allclose(result.predict(spoiled), expected.predict(blanked))
    assert found(result, kind)[column].rows == tuple(rows)


@pytest.mark.parametrize("value", [380, -999, 1e9])
def test_a_wild_cell_in_a_new_row_is_a_gap_and_is_named(staff, value):
    X, y = staff
    result, new = compare(X, y), X.iloc[[0, 0]].assign(hours=[np.nan, value])
    assert np.ptp(result.predict(new)) == 0
    assert [(f.column, f.rows, f.values) for f in result.findings_in(new)] == [
        ("hours", (1,), (value,))
    ]


def test_new_rows_in_other_units_are_refused_and_both_cures_work(staff):
    X, y = staff
    minutes = X.assign(hours=60 * X.hours)
    with pytest.raises(ValueError, match=r"'hours' is far from.*units.*`keep`"):
        compare(X, y).predict(minutes)
    result = compare(X, y, keep=["hours"])
    assert_allclose(result.predict(minutes) - result.predict(X), 0.6 * 59 * X.hours, rtol=0.1)


def skewed(seed, spread, n=300):
    rng = np.random.default_rng(seed)
    return rng, pd.DataFrame({"revenue": rng.lognormal(0, spread, n), "b": rng.normal(size=n)})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("spread", [1, 2.5])
def test_a_tail_that_drives_the_target_is_kept(seed, spread):
    rng, X = skewed(seed, spread)
    y = X.revenue + X.b + rng.normal(size=300)
    result = compare(X, y)
    assert len(result.rows) == 300
    assert gain(result) == pytest.approx(gain(compare(X, y, keep=["revenue", "y"])), abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_a_tail_that_does_not_drive_the_target_cannot_decide_the_verdict(seed):
    rng, X = skewed(seed, 3)
    y = np.log(X.revenue) / 3 + X.b + rng.normal(size=300)
    assert gain(compare(X, y)) > gain(compare(X[["b"]], y))


def test_a_real_tail_and_typos_in_one_table():
    rng, X = skewed(0, 1.5)
    y = X.revenue + 5 * X.b + rng.normal(size=300)
    X.loc[4, "b"], X.loc[9, "revenue"] = 700, 1e6
    result = compare(X, y)
    assert gain(result) > 0.95
    assert {name: f.rows for name, f in found(result, Kind.WILD_CELLS).items()} == {
        "revenue": (9,),
        "b": (4,),
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_typo_that_looks_like_more_of_a_real_tail(seed):
    rng, X = skewed(seed, 1.5)
    y = X.revenue + X.b + rng.normal(size=300)
    X.loc[9, "revenue"] = 3 * X.revenue.max()
    result = compare(X, y)
    assert gain(result) == gain(compare(X, y.mask(X.index == 9)))
    assert found(result, Kind.CONTRADICTED_CELLS)["revenue"].rows == (9,)
    assert result.verdict.endswith("leaves out 1 row that seemed mistaken.")


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [(lambda x: 1000 * x, float), (lambda x: -999.9, np.float32), (lambda x: 999, float)],
)
def test_a_third_of_a_column_may_be_spoiled_beside_a_typo(staff, spoil, kind):
    X, y = staff
    rows, hours = X.index % 3 == 0, X.hours.mask(X.index == 1, 3800)
    spoiled = X.assign(hours=hours.mask(rows, spoil(hours)).astype(kind))
    blanked = X.assign(hours=hours.mask(rows))
    assert gain(compare(spoiled, y)) == pytest.approx(gain(compare(blanked, y)), abs=0.03)


@pytest.mark.parametrize("code", [-1, -9, 9, 99])
def test_codes_beside_a_scale(code):
    assert code in missing_codes(np.array([1, 2, 3, 4, 5] * 20 + [code] * 5, dtype=float))


def test_a_code_inside_a_long_tail():
    values = np.r_[np.linspace(1, 300, 180), np.geomspace(300, 50_000, 20)]
    assert 9999 in missing_codes(np.r_[values, [9999] * 6])
    assert 9999 not in missing_codes(np.r_[values, [9999] * 6, [8999] * 4])


def test_three_years_predict_for_the_next_decade():
    years = 2021 + np.arange(90) % 3
    y = 2 * (years - 2020) + np.random.default_rng(0).normal(0, 0.1, 90)
    result = compare(pd.DataFrame({"Year": years}), y)
    assert_allclose(result.predict(pd.DataFrame({"Year": [2035]})), 30, rtol=0.02)


def test_a_mistyped_time_is_a_gap(staff):
    X, y = staff
    year = 2000 + X.index // 12
    X = X.assign(when=year.where(X.index != 100, 2130))
    assert gain(compare(X, y + year, ordered="when")) > 0.9


def test_a_column_that_is_mostly_zero_keeps_its_values_and_loses_its_typo(staff):
    X, y = staff
    bonus = np.where(np.arange(240) % 12, 0, np.linspace(500, 4000, 240))
    clean = compare(X.assign(bonus=bonus), y + bonus / 100)
    assert not clean.findings
    assert clean.coefficients.coef["bonus"] == pytest.approx(0.01, rel=0.1)
    spoiled = compare(X.assign(bonus=np.r_[bonus[:-1], 4e6]), y + bonus / 100)
    assert gain(spoiled) == pytest.approx(gain(clean))


def test_a_code_that_tells_of_the_target_is_kept(staff):
    X, y = staff
    never = np.arange(240) % 3 == 0
    X = X.assign(days_since_call=np.where(never, 999, X.commute)).drop(columns="commute")
    assert gain(compare(X, y + 30 * never)) > 0.95


@pytest.mark.parametrize(("ordered", "day"), [(False, 500), (True, 5000)])
def test_a_trend_extrapolates(ordered, day):
    days = np.arange(200) + 0.5
    y = 2 * days + np.random.default_rng(0).normal(size=200)
    result = compare(pd.DataFrame({"day": days}), y, ordered=ordered)
    assert_allclose(result.predict(pd.DataFrame({"day": [day]})), 2 * day, rtol=0.01)


def test_growth_over_time_is_no_mistake():
    rng = np.random.default_rng(0)
    visits = np.exp(np.linspace(0, 8, 200) + rng.normal(0, 0.1, 200))
    y = visits * rng.normal(1, 0.05, 200) + rng.normal(size=200)
    assert gain(compare(pd.DataFrame({"visits": visits}), y, ordered=True)) > 0.98


@pytest.mark.parametrize(
    "values",
    [
        [*range(900, 1100), 999, 999, 999],
        [*range(0, 99, 2), 99, 99, 99],
        [-1, 0, 1] * 20,
        [*range(-1, 20)] * 3,
        [0, 99] * 20,
        [19, 29, 49, 99] * 20,
        [199, 299, 499, 999] * 20,
    ],
)
def test_nines_among_their_like_are_no_codes(values):
    assert not set(missing_codes(np.array(values, dtype=float))) & set(values)


def test_quantiles_are_numpys():
    values = np.random.default_rng(0).normal(size=(9, 4))
    values[:3, 1] = values[1:, 2] = np.nan
    assert_allclose(quantiles(values, 0.75), np.nanquantile(values, 0.75, axis=0))
    assert_array_equal(quantiles(np.full((3, 1), np.nan), 0.5), [0])


def test_a_typo_in_a_real_tail_that_is_mostly_zero():
    rng = np.random.default_rng(0)
    bonus = np.where(np.arange(300) % 7, 0, rng.lognormal(2, 0.8, 300))
    X, y = pd.DataFrame({"bonus": bonus}), bonus + rng.normal(size=300)
    X.loc[7, "bonus"] = 8 * bonus.max()
    assert gain(compare(X, y)) > 0.9
