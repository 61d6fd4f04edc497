import numpy as np
import pytest
from numpy.testing import assert_array_equal

from lib.selection import FindingKind as Kind
from lib.selection.nested.prepare import prepare
from tests.selection.nested.runs import compare, found, gain


@pytest.mark.parametrize(
    ("step", "spoil"),
    [
        (500, lambda y: 10 * y),
        (500, lambda y: -y),
        (30, lambda y: 1000 * y),
        (30, lambda y: y / 1000),
        (30, lambda y: -999),
        (3, lambda y: 9999),
    ],
)
def test_spoiled_targets_are_named_and_do_as_blanks_do(staff, step, spoil):
    X, y = staff
    rows = np.arange(240) % step == 2
    result = compare(X, y.mask(rows, spoil(y)))
    assert gain(result) == gain(compare(X, y.mask(rows)))
    assert_array_equal(found(result, Kind.WILD_TARGET)[None].rows, np.flatnonzero(rows))


@pytest.mark.parametrize(("value", "step"), [(-999, 10), (99, 10), (9, 30), (11, 500)])
def test_two_classes_survive_a_third_value_that_is_wild(staff, value, step):
    X, y = staff
    labels = (y > y.median()).astype(int).mask(np.arange(240) % step == 2, value)
    assert prepare(X, labels).target.classes.tolist() == [0, 1]


def test_many_far_targets_are_refused_and_the_cure_works(staff):
    X, y = staff
    mixed = y.mask(np.arange(240) % 6 == 0, 100 * y)
    with pytest.raises(ValueError, match=r"in 40 rows.*list 'pay' in `keep`"):
        compare(X, mixed)
    assert len(compare(X, mixed, keep=["pay"]).rows) == 240


def test_a_zero_too_many_just_past_the_dearest_price():
    rng = np.random.default_rng(0)
    size = rng.normal(size=(900, 1))
    misses = np.r_[0, 0.8, 0.9, 1.1, 1.2, 1.4, rng.normal(0, 0.25, 894)]
    size[:6], misses[0] = -0.5, np.log(10)
    target = prepare(size, np.exp(0.6 * size[:, 0] + misses)).target
    assert_array_equal(target.rows, np.arange(1, 900))


def test_one_wild_target_does_not_hide_another(staff):
    X, y = staff
    y[7], y[20] = 10 * y[7], 1000 * y[20]
    assert found(compare(X, y), Kind.WILD_TARGET)[None].rows == (7, 20)


def test_a_row_that_is_wrong_in_a_feature_too(staff):
    X, y = staff
    y[7], X.loc[7, "hours"] = 10 * y[7], 10 * X.hours[7]
    assert found(compare(X, y), Kind.WILD_TARGET)[None].rows == (7,)


def test_rare_events_that_no_slip_explains_are_not_dropped_unasked(staff):
    X, y = staff
    y[::30] += np.linspace(700, 2000, 8)
    with pytest.raises(ValueError, match=r"in 8 rows.*`keep`"):
        compare(X, y)


def test_far_targets_that_a_level_explains_are_real(staff):
    X, y = staff
    chief = np.arange(240) % 30 == 0
    result = compare(X.assign(office=X.office.mask(chief, "Board")), y.mask(chief, 40 * y))
    assert len(result.rows) == 240


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, x: np.exp(x + 1.5 * rng.normal(size=300)),
        lambda rng, x: np.exp(2 * x),
        lambda rng, x: rng.poisson(np.exp(x - 1)),
        lambda rng, x: (rng.random(300) < 0.1) * rng.lognormal(size=300),
    ],
    ids=["log-normal", "exponential in x", "counts", "mostly zero"],
)
def test_a_skewed_target_seldom_loses_a_row(draw):
    rng = np.random.default_rng(0)
    tables = [rng.normal(size=(300, 2)) for _ in range(20)]
    assert sum(len(prepare(X, draw(rng, X[:, 0])).target.rows) < 300 for X in tables) <= 1
