import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.fft import dct, idct
from scipy.optimize import brentq, least_squares, nnls
from sklearn.linear_model import Ridge

from lib import inverse, linear

LAMS = np.logspace(-10, 0, 201)


def dense(n, p):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, p)), rng.normal(size=n)


def blurred(size=60):
    X, t = inverse.blur(size, 2), np.linspace(0, 1, size)
    return X, X @ (np.sin(7 * t) + (t > 0.5)) + np.random.default_rng(0).normal(0, 0.02, size)


def test_blur_damps_each_cosine_by_the_gaussians_transform():
    cosines, frequency = idct(np.eye(40), norm="ortho", axis=0), np.pi * np.arange(40) / 40
    gains = np.exp(-((3 * frequency) ** 2) / 2)
    assert_allclose(inverse.blur(40, 3) @ cosines, cosines * gains, atol=1e-14)


def test_derivatives_of_a_parabola():
    parabola = np.arange(5.0) ** 2
    for order, expected in enumerate([parabola, [1, 3, 5, 7], [2, 2, 2]]):
        assert_array_equal(inverse.derivative(5, order) @ parabola, expected)


def test_truncated_svd_keeps_the_slowest_cosines():
    X, y = blurred()
    gains = np.exp(-((2 * np.pi * np.arange(60) / 60) ** 2) / 2)
    for k in (0, 1, 20):
        expected = idct(dct(y, norm="ortho") / gains * (np.arange(60) < k), norm="ortho")
        assert_allclose(inverse.truncated_svd(X, y, k), expected, atol=1e-9)


@pytest.mark.parametrize("shape", [(12, 5), (5, 12), (7, 7)])
def test_tikhonov_with_the_identity_is_ridge(shape):
    X, y = dense(*shape)
    peer = Ridge(alpha=len(X) * 0.2, fit_intercept=False).fit(X, y)
    assert_allclose(inverse.tikhonov(X, y, [3, 0.2]).at(0.2), peer.coef_)


@pytest.mark.parametrize("data", [dense(12, 5), dense(5, 12), blurred()])
@pytest.mark.parametrize("orders", [[0], [1], [2], [1, 2]])
def test_path_matches_stacked_least_squares(data, orders):
    (X, y), (n, p) = data, data[0].shape
    D = np.vstack([inverse.derivative(p, order) for order in orders])
    path = inverse.tikhonov(X, y, [1, 1e-6, 1e3], D)
    for i, lam in enumerate(path.lams):
        solver = np.linalg.pinv(np.vstack([X, np.sqrt(n * lam) * D]))[:, :n]
        w, dof = solver @ y, np.trace(X @ solver)
        mse = np.mean((y - X @ w) ** 2)
        assert_allclose(path.solutions[i], w, atol=1e-8)
        found = [path.misfit[i] ** 2, path.size[i], path.dof[i], path.gcv[i]]
        assert_allclose(found, [mse, np.linalg.norm(D @ w), dof, mse / (1 - dof / n) ** 2], 1e-5)


def test_bend_and_corner_match_finite_differences():
    lams = np.logspace(-9, -1, 2001)
    path = inverse.tikhonov(*blurred(), lams, inverse.derivative(60))
    dx, dy = np.gradient(np.log(path.misfit)), np.gradient(np.log(path.size))
    bend = (dx * np.gradient(dy) - dy * np.gradient(dx)) / np.hypot(dx, dy) ** 3
    assert_allclose(path.bend[2:-2], bend[2:-2], rtol=1e-3, atol=1e-3)
    assert_allclose(inverse.l_curve_corner(path), lams[np.argmax(bend)], rtol=0.01)


def test_discrepancy_is_the_grid_point_below_the_root():
    X, y = blurred()

    def excess(lam):
        fit = Ridge(alpha=60 * lam, fit_intercept=False).fit(X, y)
        return np.mean((y - fit.predict(X)) ** 2) - 0.03**2

    found = inverse.discrepancy_lam(inverse.tikhonov(X, y, LAMS[::-1]), 0.03)
    assert found <= brentq(excess, 1e-9, 1) < found * LAMS[1] / LAMS[0]


def test_gcv_is_leave_one_out_when_leverages_are_equal():
    shifts = np.array([np.roll(np.exp(-0.2 * np.arange(-8, 8) ** 2), i) for i in range(16)])
    y = shifts @ np.sin(np.pi * np.arange(16) / 8) + np.random.default_rng(0).normal(0, 0.3, 16)
    lams, errors = np.logspace(-3, 1, 13), []
    for lam in lams:
        matrix = shifts.T @ shifts + 16 * lam * np.eye(16)
        refits = [
            row @ np.linalg.solve(matrix - np.outer(row, row), shifts.T @ y - row * target)
            for row, target in zip(shifts, y, strict=True)
        ]
        errors.append(np.mean((y - refits) ** 2))
    path = inverse.tikhonov(shifts, y, lams)
    assert_allclose(path.gcv, errors)
    assert inverse.gcv_lam(path) == lams[np.argmin(errors)]


def solve_linear(X, y, lam=0.1, **options):
    start = np.zeros(X.shape[1])
    return inverse.gauss_newton(lambda w: X @ w, lambda w: X, y, start, lam, **options)


def test_a_linear_model_takes_one_step():
    (X, y), D = dense(12, 5), inverse.derivative(5)
    found, path = solve_linear(X, y, D=D), inverse.tikhonov(X, y, 0.1, D)
    assert_allclose(found.solution, path.solutions[0])
    assert_allclose(found.misfit, path.misfit[0])
    assert len(found.history) == 2


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_a_lower_bound_gives_non_negative_least_squares_in_any_unit(unit):
    X, y = dense(12, 8)
    expected = nnls(X, y)[0]
    assert 0 < np.count_nonzero(expected) < 8
    assert_allclose(solve_linear(X, y * unit, 0, lower=0).solution / unit, expected, atol=1e-10)


@pytest.mark.parametrize("bounds", [(-np.inf, np.inf), (0, [0.2, np.inf, 0.2, 0.2, 0.2])])
def test_a_nonlinear_model_matches_scipy(bounds):
    (X, noise), D = dense(30, 5), inverse.derivative(5)
    y = np.exp(X @ [0.5, 0.4, -0.3, 0.1, -0.2]) + 0.1 * noise

    def forward(w):
        return np.exp(X @ w)

    def stacked(w):
        return np.append(forward(w) - y, np.sqrt(30 * 0.05) * D @ w)

    start, limits = np.full(5, 0.1), {"lower": bounds[0], "upper": bounds[1]}
    found = inverse.gauss_newton(
        forward, lambda w: forward(w)[:, None] * X, y, start, 0.05, D, **limits
    )
    peer = least_squares(stacked, start, bounds=bounds, ftol=1e-14, xtol=1e-14, gtol=1e-14)
    assert_allclose(found.solution, peer.x, atol=1e-5)
    assert_allclose(found.history[-1], peer.cost / 30)
    assert np.all(np.diff(found.history) < 0)
    assert_array_equal(start, 0.1)


def test_steps_that_leave_the_domain_are_shortened():
    found = inverse.gauss_newton(np.log, lambda w: np.diag(1 / w), [-3.0], [50.0], 0)
    assert_allclose(found.solution, np.exp(-3))


def arctan_inversion(jacobian=lambda w: np.diag(1 / (1 + w**2)), y=(0.5,), **options):
    return inverse.gauss_newton(np.arctan, jacobian, y, [3.0], 0.01, **options)


def path_over(*exponents):
    return inverse.tikhonov(*blurred(), np.logspace(*exponents, 9))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: inverse.blur(5, 0), "width must be positive"),
        (lambda: inverse.derivative(2, 2), "size must be"),
        (lambda: inverse.truncated_svd(np.ones((3, 3)), [1, 2, 3], 2), "only 1 singular"),
        (lambda: inverse.tikhonov(*dense(4, 3), [0, 1]), "lams contains 0"),
        (lambda: inverse.tikhonov(*dense(4, 3), 1, np.eye(4)), "D has 4 columns"),
        (lambda: inverse.tikhonov([[1, -1]], [1], 1, [[1, -1]]), "both ignore"),
        (lambda: inverse.tikhonov(np.eye(2), [1, np.nan], 1), "missing"),
        (lambda: path_over(-3, 0).at(5), "not among"),
        (lambda: inverse.discrepancy_lam(path_over(-2, 0), 0.02), "add smaller lams"),
        (lambda: inverse.discrepancy_lam(path_over(-9, -7), 0.5), "add larger lams"),
        (lambda: inverse.gcv_lam(path_over(-2, 0)), "at the smallest"),
        (lambda: inverse.l_curve_corner(path_over(-1, 1)), "no corner"),
        (lambda: arctan_inversion(lambda w: np.eye(2)), r"jacobian\(w\) has shape"),
        (lambda: arctan_inversion(y=[1, 2]), r"forward\(start\) has shape"),
        (lambda: arctan_inversion(upper=1), "start lies outside"),
        (lambda: arctan_inversion(lower=4, upper=2), "lower must be below"),
        (lambda: arctan_inversion(lower=[0, 0]), "lower and upper must"),
    ],
)
def test_refusals_say_what_to_change(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_finding_no_minimum_has_its_own_error():
    with pytest.raises(linear.NoOptimumError, match="no minimum was reached"):
        arctan_inversion(max_steps=1)
    with pytest.raises(linear.NoOptimumError, match="check that jacobian"):
        arctan_inversion(lambda w: -np.eye(1))
