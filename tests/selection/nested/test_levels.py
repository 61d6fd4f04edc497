import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lib import data
from lib.selection import FindingKind as Kind
from tests.selection.nested.runs import compare, found, gain


@pytest.mark.parametrize("count", [1, 2])
def test_no_method_memorizes_a_level_seen_once_or_twice(staff, count):
    X, y = staff
    odd = np.arange(240) < count
    result = compare(X.assign(office=X.office.mask(odd, "Nuuk")), y - 15 * odd)
    assert found(result, Kind.RARE_LEVELS)["office"].values == ("Nuuk",)
    new = X.iloc[[5] * 5].assign(office=["Nuuk", "Lima", "Leeds", "New York", "Oslo"])
    for model in result.models.values():
        predicted = model.predict(new)
        assert_allclose(predicted[:2], predicted[2:].mean())


@pytest.mark.parametrize("form", [lambda on: on * 1.0, lambda on: np.where(on, "b", "a")])
def test_ridge_shrinks_a_level_by_how_few_rows_it_has(form):
    """With features at ±1, a level in a share s of the rows has curvature 4s(1 − s)."""
    on = np.arange(200) < 8
    y = on + np.random.default_rng(0).normal(size=200)
    path = compare(pd.DataFrame({"c": form(on)}), y).models["ridge"].path
    curvature, difference = 4 * 0.04 * 0.96, y[on].mean() - y[~on].mean()
    assert_allclose(path.coefs[:, 0], difference * curvature / (curvature + path.lams))


def test_where_all_levels_are_small_each_gets_its_weight():
    rng, level = np.random.default_rng(0), np.arange(120) % 30
    X = pd.DataFrame({"kind": [f"{chr(97 + k // 6)}{chr(97 + k % 6)}" for k in level]})
    assert gain(compare(X, 5 * rng.normal(size=30)[level] + rng.normal(size=120))) > 0.8


def test_spellings_of_a_level_give_the_clean_result(staff):
    X, y = staff
    spellings = [str, str.upper, str, " {}\u00a0".format, str, lambda s: s.replace(" ", "  ")]
    untidy = X.assign(office=[spellings[i % 6](level) for i, level in enumerate(X.office)])
    clean, result = compare(X, y), compare(untidy, y)
    assert result.features == clean.features
    assert_allclose(result.predict(X), clean.predict(untidy))
    assert_allclose(clean.pipeline.predict(untidy), clean.predict(X))
    assert clean.unseen(untidy) == {}


def test_true_is_one_level_however_it_is_typed(staff):
    X, y = staff
    ticks = [True, "FALSE", "true", False, "TRUE", "false"] * 40
    result = compare(X.assign(car=ticks), y)
    assert sum(feature.column == "car" for feature in result.features) == 1


def test_levels_that_differ_in_case_alone_stay_apart(staff):
    X, y = staff
    genotype = pd.Series(["AA", "Aa", "aa"] * 80)
    X = X.assign(genotype=genotype.mask(X.index == 2))
    result = compare(X, y + 20 * genotype.str.count("A"))
    assert gain(result) > 0.98
    assert_allclose(result.pipeline.predict(X), result.predict(X))


@pytest.mark.parametrize("name", ["zip", "ZipCode", "Postal code", "PLZ", "store_code"])
def test_postcodes_are_levels_unless_kept(name):
    rng = np.random.default_rng(0)
    place = rng.integers(12, size=200)
    X, y = pd.DataFrame({name: 2100 + 7 * place}), (place % 2) + rng.normal(0, 0.1, 200)
    result = compare(X, y)
    assert gain(result) > 0.9
    assert_allclose(result.predict(pd.DataFrame({name: ["02107", 2107.0]})), 1, atol=0.1)
    assert len(compare(X, y, keep=[name]).features) == 1


def test_a_column_left_with_no_feature_is_not_asked_of_new_rows(staff):
    X, y = staff
    result = compare(X.assign(water=["well", *["mains"] * 239]), y)
    assert_allclose(result.predict(X), compare(X, y).predict(X))


@pytest.mark.parametrize("word", ["unknown", "QX {}"])
def test_a_column_declared_categorical_is_not_refused_again(staff, tmp_path, word):
    X, y = staff
    seats = [word.format(i) if i % 5 == 0 else i % 17 for i in range(240)]
    X.assign(seat=seats, pay=y).to_csv(tmp_path / "staff.csv", index=False)
    assert gain(compare(*data.read_table(tmp_path / "staff.csv", "pay", ["seat"]))) > 0.8
