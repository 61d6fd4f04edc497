"""The second view's solutions, against `lib`'s ridge and lasso."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lib import linear
from tests.scripts.playground import node, references


def random_cases():
    """Half are on a coarse grid, where ties and solutions on the very rim are common."""
    rng = np.random.default_rng(0)
    for step in [0.01, 0.5] * 200:
        drawn = rng.uniform([-2.5, -2.5, 1, 0.3], [2.5, 2.5, 5, 3])
        w1, w2, stretch, budget = ((drawn / step).round() * step).tolist()
        tilt = int(rng.choice(np.arange(0, 360, 45 if step == 0.5 else 1)))
        yield {"w1": w1, "w2": w2, "tilt": tilt, "stretch": stretch}, budget


@pytest.mark.parametrize(
    ("name", "method", "norm"), [("inDisc", linear.ridge, 2), ("inDiamond", linear.lasso, 1)]
)
def test_a_solution_is_libs_at_its_lam_and_spends_the_budget(name, method, norm):
    cases = list(random_cases())
    for (bowl, budget), found in zip(
        cases, node.call("maths/budgets.js", name, cases), strict=True
    ):
        X, y = references.table_of(bowl)
        fit = method(X, y, found["lam"], standardize=False)
        assert_allclose(found["w"], fit.coef, atol=1e-9)
        assert found["loss"] == pytest.approx(fit.loss(X, y) / 2, abs=1e-9)
        wanted = np.linalg.norm([bowl["w1"], bowl["w2"]], norm)
        assert np.linalg.norm(fit.coef, norm) == pytest.approx(min(budget, wanted))
        if norm == 1:
            assert np.array_equal(np.equal(found["w"], 0), abs(fit.coef) < 1e-9)


def test_a_wedge_holds_just_the_centres_whose_solution_is_its_corner():
    cases = list(random_cases())[::2]
    solutions = node.call("maths/budgets.js", "inDiamond", cases)
    for corner in [[1, 0], [0, 1], [-1, 0], [0, -1]]:
        wedges = node.call("maths/budgets.js", "catchment", [[bowl, corner] for bowl, _ in cases])
        inside, caught = [], []
        for (bowl, budget), rays, found in zip(cases, wedges, solutions, strict=True):
            tip = budget * np.array(corner)
            amounts = np.linalg.solve(np.transpose(rays), [bowl["w1"], bowl["w2"]] - tip)
            inside.append(amounts.min() >= 0)
            caught.append(np.array_equal(found["w"], tip))
        assert inside == caught
        assert any(caught)
