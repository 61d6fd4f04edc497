"""The playground's fits and errors, against `lib` and against the definitions."""

from itertools import product

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyval, polyvander
from numpy.testing import assert_allclose

from lib import data, linear
from tests.scripts.playground import node, references

METHODS = ["none", "ridge", "lasso", "net", "stopping", "noise", "dropout"]
KNOBS = dict(zip(METHODS, ["degree", "lam", "lam", "lam", "t", "s", "q"], strict=True))


def spread_out(rng):
    """Four or more values of x. With fewer, powers can coincide and the lasso's weights tie."""
    n = rng.integers(4, 61)
    return np.linspace(-1, 1, n) + rng.uniform(-0.5, 0.5, n) / n


def awkward(rng):
    n = rng.integers(1, 20)
    layouts = [
        rng.uniform(-1, 1, n),
        rng.uniform(-1, 1, rng.integers(1, 4)),
        rng.choice(rng.uniform(-1, 1, 4), n),
        rng.choice([-1.0, 0.0, 1.0], n),  # All odd powers are one column, and so are all even ones.
        rng.choice([-1, 1], n) * rng.uniform(),
        np.full(n, rng.choice([0, 0.3, 1])),
        rng.uniform(-1, 1) + rng.uniform(-0.02, 0.02, n),
        rng.uniform(0, 1, 60),
    ]
    return layouts[rng.integers(len(layouts))]


def random_states(method, layout, count, **fixed):
    """A third are at the top degree, and a third at the weakest strength."""
    rng = np.random.default_rng(METHODS.index(method))
    states = []
    for _ in range(count):
        x = layout(rng).clip(-1, 1)
        y = (data.wave(x) + rng.choice([0, 0.3, 1]) * rng.standard_normal(len(x))).clip(-2.5, 2.5)
        weakness = min(1, rng.uniform(0, 1.5))
        state = {
            "method": method,
            "points": np.column_stack([x, y]).round(3).tolist(),
            "degree": min(15, int(rng.integers(1, 22))),
            "lam": 10 ** (1 - 9 * weakness),
            "t": round(10 ** (10 * weakness)),
            "s": 10 ** (-3 * weakness),
            "q": 0.9 * (1e-6 / 0.9) ** weakness,
            "rho": rng.uniform(0.05, 0.95),
            "truth": str(rng.choice(list(references.TRUTHS))),
            "sigma": rng.uniform(0, 0.5),
        }
        states.append(state | fixed)
    return states


def solved(*arguments, **fixed):
    states = random_states(*arguments, **fixed)
    return list(zip(states, node.results_of(states), strict=True))


def assert_close(theta, expected, share, state):
    assert_allclose(theta, expected, atol=share * abs(expected).max() + 1e-10, err_msg=str(state))


@pytest.mark.parametrize("method", ["none", "ridge", "lasso", "net"])
def test_the_weights_and_both_errors_are_libs(method):
    for state, result in solved(method, spread_out, 150):
        expected = references.by_lib(state, state["points"])
        assert_close(result["theta"], expected, 1e-6, state)
        errors = references.errors(expected, state, state["points"])
        assert_allclose([result["training"], result["test"]], errors, rtol=1e-5, atol=1e-8)
        if method in ("lasso", "net"):
            assert np.array_equal(np.sign(result["theta"][1:]), np.sign(expected[1:]))


@pytest.mark.parametrize("steps", [1, 2, 37, 1000])
def test_early_stopping_is_libs_gradient_descent(steps):
    for state, result in solved("stopping", awkward, 20, t=steps):
        x, y = np.transpose(state["points"])
        X = data.polynomial_features(x, state["degree"])
        Z = X - X.mean(axis=0)
        H, c = Z.T @ Z / len(y), Z.T @ y / len(y)
        w = linear.gradient_descent(lambda w, H=H, c=c: H @ w - c, 0 * c, 0.1, steps)[-1]
        assert_close(result["theta"], np.r_[np.mean(y - X @ w), w], 1e-9, state)


def test_dropout_is_libs_least_squares_on_every_mask():
    """At q = ½ the masks are equally likely."""
    masks = 2 * np.array(list(product([0, 1], repeat=6)))
    for state, result in solved("dropout", spread_out, 30, degree=6, q=0.5):
        x, y = np.transpose(state["points"])
        copies = np.concatenate([data.polynomial_features(x, 6) * mask for mask in masks])
        fit = linear.least_squares(copies, np.tile(y, len(masks)))
        assert_close(result["theta"], np.r_[fit.intercept, fit.coef], 1e-9, state)


@pytest.mark.parametrize("s", [0.03, 0.2, 0.6])
def test_input_noise_is_least_squares_on_shifted_copies(s):
    """Gauss–Hermite weights on 16 copies give the expectation exactly, up to degree 15."""
    shifts, chances = np.polynomial.hermite_e.hermegauss(16)
    for state, result in solved("noise", spread_out, 30, s=s):
        x, y = np.transpose(state["points"])
        roots = np.tile(np.sqrt(chances), len(x))
        copies = polyvander(np.add.outer(x, s * shifts).ravel(), state["degree"])
        expected = np.linalg.lstsq(copies * roots[:, None], np.repeat(y, 16) * roots, rcond=0)[0]
        assert_close(result["theta"], expected, 1e-5, state)


def test_input_noise_on_a_line_is_libs_ridge():
    for state, result in solved("noise", awkward, 30, degree=1):
        ridge = state | {"method": "ridge", "lam": state["s"] ** 2}
        assert_close(result["theta"], references.by_lib(ridge, state["points"]), 1e-9, state)


@pytest.mark.parametrize("layout", [spread_out, awkward])
@pytest.mark.parametrize("method", METHODS)
def test_a_fit_is_right_to_the_digits_shown_or_is_withheld(method, layout):
    cases = solved(method, layout, 80 if layout is awkward else 25)
    shown = [(state, result) for state, result in cases if result]
    assert len(shown) >= 0.6 * len(cases)
    for state in [state for state, result in cases if not result]:
        few_points = method == "noise" and 2 * len(state["points"]) < state["degree"]
        assert few_points or (layout is awkward and method in ("none", "noise")), state
    for state, result in shown:
        expected = references.exactly(state, state["points"], np.sign(result["theta"][1:]))
        assert_close(result["theta"], expected, 1e-4, state)
        x, y = np.transpose(state["points"])
        training = np.sqrt(np.mean((y - polyval(x, expected)) ** 2))
        assert result["training"] == pytest.approx(training, abs=5e-4), state


@pytest.mark.parametrize("method", METHODS)
def test_the_error_curves_pass_through_the_fits_found_one_at_a_time(method):
    states, knob = random_states(method, spread_out, 12), KNOBS[method]
    values = sorted((state[knob] for state in states), reverse=True)
    paths = node.call("maths/methods.js", "resultsAt", [[state, values] for state in states])
    alone = node.results_of([state | {knob: value} for state in states for value in values])
    along = [result["test"] if result else np.nan for path in paths for result in path]
    assert_allclose(along, [result["test"] if result else np.nan for result in alone], rtol=1e-6)
    assert np.isfinite(along).mean() > 0.9


@pytest.mark.parametrize("method", METHODS)
def test_no_points_give_no_fit_and_one_x_gives_the_mean(method):
    [state] = random_states(method, spread_out, 1, degree=15)
    sets = [[], [[0.7, -1.5]], [[0, 1], [0, 2]]]
    nothing, one, two = node.results_of([state | {"points": points} for points in sets])
    assert nothing is None
    assert one["theta"] == [-1.5] + [0] * 15
    assert two["theta"] == pytest.approx([1.5] + [0] * 15)


def test_sample_zero_is_the_chapters_own():
    sizes = range(2, 61)
    sources = [{"truth": "wave", "n": n, "sigma": 0.3, "sample": 0} for n in sizes]
    for n, points in zip(sizes, node.points_of(sources), strict=True):
        expected = np.column_stack(data.noisy_wave(n, seed=0, evenly_spaced=True))
        assert_allclose(points, expected, atol=0.0005 * (1 + np.pi) + 2e-5)


def test_the_other_samples_have_independent_gaussian_noise():
    sources = [{"truth": "line", "n": 60, "sigma": 0.25, "sample": k} for k in range(1, 1001)]
    points = np.array(node.points_of(sources))
    z = (points[..., 1] - points[..., 0]) / 0.25
    means = [z, z**2 - 1, z**4 - 3, z[1:] * z[:-1], z[:, 1:] * z[:, :-1]]
    for terms in means:
        assert abs(terms.mean()) < 4 * terms.std() / np.sqrt(terms.size)
