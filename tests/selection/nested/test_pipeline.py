import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from lib import data, linear, selection


def compare(X, y):
    return selection.compare(X, y, folds=2, resamples=2)


def test_every_pipeline_predicts_the_same_and_so_does_its_refit(homes):
    X, y = homes
    result = compare(X, y)
    assert len(result.models) == 5
    for model in result.models.values():
        assert_allclose(model.pipeline.predict(X), model.predict(X))
        assert_allclose(clone(model.pipeline).fit(X, y).predict(X), model.predict(X), rtol=1e-5)


def test_two_class_pipelines_give_the_same_probabilities_and_labels(homes):
    X, y = homes
    X, labels = X.drop(columns="district"), np.where(y > y.median(), "dear", "cheap")
    result = compare(X, labels)
    assert result.classes.tolist() == ["cheap", "dear"]
    for model in result.models.values():
        assert_array_equal(model.pipeline.predict(X), model.predict(X))
        assert_allclose(model.pipeline.predict_proba(X)[:, 1], model.probability(X))
        refit = clone(model.pipeline).fit(X, labels)
        assert_allclose(refit.predict_proba(X)[:, 1], model.probability(X), atol=1e-5)


@pytest.mark.parametrize("pair", [(False, True), (1.0, 2.0), (0.5, 1.5), (0, "yes")])
def test_labels_of_any_type_come_back(homes, pair):
    X, y = homes
    labels = [pair[int(high)] for high in y > y.median()]
    result = compare(X[["area"]], labels)
    assert set(result.predict(X)) == set(pair)
    assert_allclose(result.pipeline.predict_proba(X)[:, 1], result.probability(X))


def test_pipeline_pickles_without_lib_and_refits_apart_from_the_result(homes):
    X, y = homes
    result = compare(X, y)
    saved, expected = pickle.dumps(result.pipeline), result.predict(X)
    assert b"lib." not in saved
    assert_allclose(pickle.loads(saved).predict(X), expected)
    result.pipeline.fit(X[:20], y[:20])
    assert_array_equal(result.predict(X), expected)


def test_a_pipeline_treats_far_cells_and_odd_levels_alike_where_lib_is_absent(staff, tmp_path):
    X, y = staff
    rng = np.random.default_rng(0)
    X = X.assign(sales=rng.lognormal(0, 2, 240), land=rng.lognormal(0, 1.5, 240), car=X.hours > 45)
    y = y + X.sales
    X.loc[::15, "tenure"], X.loc[3, "hours"], X.loc[4, "office"] = 999, 3800, "Nuuk"
    result = compare(X, y)
    kinds = {finding.kind.name for finding in result.findings}
    assert {"KEPT_TAIL", "CAPPED_TAIL", "WILD_CELLS", "MISSING_CODES", "RARE_LEVELS"} <= kinds
    new = X[:12].assign(
        land=np.geomspace(1, 1e5, 12)[::-1] * (np.arange(12) % 2),
        commute=[-999, 1e6, np.nan] + [30] * 9,
        office=["OSLO", " new  york", None, "Nuuk", "Lima", ""] * 2,
    )
    (tmp_path / "saved").write_bytes(pickle.dumps((result.pipeline, new)))
    script = (
        "import pickle, sys; sys.modules['lib'] = None; "
        "pipeline, new = pickle.load(open('saved', 'rb')); print(*pipeline.predict(new))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert_allclose(np.array(printed.split(), dtype=float), result.predict(new))
    assert_allclose(clone(result.pipeline).fit(X, y).predict(new), result.predict(new), rtol=1e-4)


def test_a_fits_lam_is_for_the_target_in_its_own_units(staff):
    X, y = staff[0].drop(columns="office"), 1000 * staff[1]
    for model in compare(X, y).models.values():
        if model.path is not None:
            again = linear.elastic_net(X, y, model.fit.lam, model.penalty.l1_ratio)
            assert_allclose(model.fit.coef, again.coef)
            on_path = linear.elastic_net(X, y, model.path[5].lam, model.penalty.l1_ratio)
            assert_allclose(model.path.coefs[5], on_path.coef)


def test_a_second_table_may_differ_in_order_types_and_levels(homes):
    X, y = homes
    X = X.assign(code=pd.Categorical(np.arange(80) % 3), empty=np.nan)
    result = compare(X, y + 50 * X.code.astype(int))
    new = X.iloc[:6, ::-1].drop(columns="empty").assign(extra=1, district="moon")
    retyped = new.astype({"code": float, "age": "Float64", "garden": "string"})
    assert_allclose(result.predict(retyped), result.predict(new))
    assert_allclose(result.pipeline.predict(retyped), result.predict(new))
    assert result.unseen(retyped) == {"district": ["moon"]}
    assert np.isfinite(result.predict(new[:1].assign(area=None, garden=np.nan))).all()


def test_coefficients_by_name_rebuild_a_prediction(homes):
    X, y = homes
    result, row = compare(X, y), X.iloc[1]
    inputs = [
        row[f.column] if f.level is None else row[f.column] == f.level for f in result.features
    ]
    assert_allclose(result.model.intercept + result.model.coef @ inputs, result.predict(X)[1])


@pytest.mark.parametrize(
    "wrap", [np.asarray, np.ndarray.tolist, lambda X: pd.DataFrame(X, columns=[8.5, 0, 2])]
)
def test_tables_without_text_names(wrap):
    X = np.random.default_rng(0).normal(size=(30, 3))
    y = X.sum(axis=1)
    X[:, 1] = 1
    result = compare(wrap(X), y)
    assert_allclose(result.pipeline.predict(wrap(X)), result.predict(wrap(X)))
    assert_allclose(result.predict(X), result.predict(wrap(X)))


def test_an_array_of_numbers_and_text(homes):
    X, y = homes[0].to_numpy(), homes[1]
    result = compare(X, y)
    assert_allclose(result.pipeline.predict(X), result.predict(X))


def test_from_one_file_to_predictions_for_another(homes, tmp_path):
    X, y = homes
    X.assign(price=y, zone=np.arange(80) % 4).to_csv(tmp_path / "first.csv")
    X.assign(zone=np.arange(80) % 4)[:5].to_csv(tmp_path / "second.csv")
    table, target = data.read_table(tmp_path / "first.csv", "price", categorical=["zone"])
    result = compare(table, target)
    second = data.read_features(tmp_path / "second.csv", like=table)
    assert_allclose(result.pipeline.predict(second), result.predict(table)[:5])


def test_refusals(homes):
    X, y = homes
    result = compare(X, y)
    for table, message in [
        (X.drop(columns="area"), r"lacks columns .* \['area'\]"),
        (X.assign(age="old"), "column 'age' holds text"),
        (X.assign(age=np.inf), "column 'age' has an infinite"),
        (np.ones((2, 2)), "has 2 columns, but X had 5"),
    ]:
        with pytest.raises(ValueError, match=message):
            result.predict(table)
    with pytest.raises(ValueError, match="no probabilities"):
        result.probability(X)


@pytest.mark.parametrize("kind", [object, "Float64"])
def test_the_pipeline_reads_pd_na_among_numbers(homes, kind):
    X, y = homes
    marked = X.assign(age=X.age.astype(kind).mask(X.age.isna(), pd.NA))
    assert marked.age.iloc[0] is pd.NA
    result = compare(marked, y)
    assert_allclose(result.pipeline.predict(marked), result.predict(X))
    assert_allclose(clone(result.pipeline).fit(marked, y).predict(X), result.predict(X), rtol=1e-5)
