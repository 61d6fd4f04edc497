"""What the playground should find: from `lib`, or from the definitions with 150 digits."""

from decimal import Decimal, localcontext
from math import comb, prod

import numpy as np
from scipy.integrate import quad

from lib import data, linear

STEP_SIZE = Decimal("0.1")
TRUTHS = {
    "wave": data.wave,
    "line": lambda x: x,
    "cubic": lambda x: 3 * x**3 - 2 * x,
    "peak": lambda x: 2 / (1 + 25 * x**2) - 1,
}


def by_lib(state, points):
    """The intercept and the weights."""
    x, y = np.transpose(points)
    X = data.polynomial_features(x, state["degree"])
    rho = {"ridge": 0, "lasso": 1, "net": state["rho"]}
    if state["method"] == "none":
        fit = linear.least_squares(X, y, standardize=False)
    else:
        fit = linear.elastic_net(X, y, state["lam"], rho[state["method"]], standardize=False)
    return np.r_[fit.intercept, fit.coef]


def errors(theta, state, points):
    """The training and the test RMSE."""
    x, y = np.transpose(points)
    curve, truth = np.polynomial.Polynomial(theta), TRUTHS[state["truth"]]
    missed, _ = quad(lambda at: (curve(at) - truth(at)) ** 2 / 2, -1, 1, epsrel=1e-6)
    return np.sqrt(np.mean((y - curve(x)) ** 2)), np.sqrt(state["sigma"] ** 2 + missed)


def decimals(values):
    return np.vectorize(lambda value: Decimal(str(value)), otypes=[object])(values)


def solve(matrix, right):
    """Gauss–Jordan elimination, for a positive definite matrix."""
    rows = np.column_stack([matrix, right])
    for k in range(len(rows)):
        pivot = rows[k] / rows[k, k]
        rows = rows - np.outer(rows[:, k], pivot)
        rows[k] = pivot
    return rows[:, -1]


def expected_powers(x, s, highest):
    """E (x + ξ)ᵏ in column k, by the binomial theorem and the Gaussian's moments."""
    powers = np.cumprod([x * 0 + 1, *[x] * highest], axis=0)
    moments = [1, *(0 if j % 2 else s**j * prod(range(1, j, 2)) for j in range(1, highest + 1))]
    return np.transpose(
        [
            sum(comb(k, j) * moments[j] * powers[k - j] for j in range(k + 1))
            for k in range(highest + 1)
        ]
    )


def normal_equations(points, degree, s=0):
    """The Hessian of the expected loss in (b, w), and minus its gradient at zero."""
    x, y = decimals(points).T
    powers = expected_powers(x, Decimal(str(s)), 2 * degree)
    means, orders = powers.sum(axis=0) / len(x), np.arange(degree + 1)
    return means[np.add.outer(orders, orders)], y @ powers[:, orders] / len(x)


def exactly(state, points, signs):
    """The intercept and the weights. For an L1 penalty, `signs` says which to try."""
    method, degree = state["method"], state["degree"]
    lam, rho, q = decimals([state["lam"], state["rho"], state["q"]])
    with localcontext(prec=150):
        hessian, right = normal_equations(points, degree, state["s"] if method == "noise" else 0)
        means = hessian[0, 1:]
        H, c = hessian[1:, 1:] - np.outer(means, means), right[1:] - means * right[0]
        identity, tiny = np.eye(degree, dtype=object), Decimal("1e-70")
        if method == "stopping":
            w = descend(H, c, state["t"])
        elif method in ("lasso", "net"):
            l1 = lam if method == "lasso" else lam * rho
            w = with_signs(H + (lam - l1) * identity, c, l1, signs)
        else:
            masks = q / (1 - q) * hessian[1:, 1:] * identity
            penalty = {"none": 0, "noise": 0, "ridge": lam * identity, "dropout": masks}[method]
            # A vanishing ridge picks the weights of smallest norm where many tie.
            w = solve(H + penalty + tiny * tiny.sqrt() * identity, c)
        return np.array([right[0] - means @ w, *w], dtype=float)


def descend(H, c, steps):
    """Gradient descent from zero: w ← Mw + d, repeated by squaring."""
    M, d, w = np.eye(len(c), dtype=object) - STEP_SIZE * H, STEP_SIZE * c, 0 * c
    while steps:
        if steps % 2:
            w = M @ w + d
        M, d, steps = M @ M, M @ d + d, steps // 2
    return w


def with_signs(H, c, l1, signs):
    """The weights with these signs, which must meet the optimality conditions."""
    signs, w = np.array(signs, dtype=int), 0 * c
    active = signs != 0
    if active.any():
        w[active] = solve(H[np.ix_(active, active)], (c - l1 * signs.astype(object))[active])
    assert min(w * signs.astype(object)) > -1e-12
    assert max(abs(c - H @ w)) <= l1 * Decimal("1.000001")
    return w


def table_of(bowl):
    """Four centred rows, and their targets, whose loss is the second view's."""
    cos, sin = np.cos(np.radians(bowl["tilt"])), np.sin(np.radians(bowl["tilt"]))
    root = np.array([[cos / bowl["stretch"], sin / bowl["stretch"]], [-sin, cos]])
    X = np.sqrt(2) * np.vstack([root, -root])
    return X, X @ [bowl["w1"], bowl["w2"]]
