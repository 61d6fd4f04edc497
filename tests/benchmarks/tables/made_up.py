"""Tables whose truth is known: real tails, trends and pure noise."""

import numpy as np
import pandas as pd


def tails_and_trends(seed, n=300):
    """Yield a name, X, y and the options of `compare`. No cell is a mistake."""
    rng = np.random.default_rng(seed)
    other = rng.normal(size=n)

    def table(driver):
        return pd.DataFrame({"driver": driver, "other": other}), driver + other + rng.normal(size=n)

    for spread in (1, 2):
        yield f"log-normal driver, σ = {spread}", *table(rng.lognormal(0, spread, n)), {}
    yield "Pareto driver, index 2", *table(5 * rng.pareto(2, n)), {}
    yield "driver that is 92% zeros", *table((rng.random(n) < 0.08) * rng.lognormal(2, 1, n)), {}
    steps = np.linspace(0, 1, n) + rng.normal(0, 0.02, n)
    yield "linear trend", *table(30 * steps), {"ordered": True}
    yield "thousandfold growth", *table(1000**steps), {"ordered": True}


def heavy_targets(seed, n):
    """Yield a name, X and y. Every far target is real, and no feature foretells it."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    yield "log-normal noise, σ = 1.5", X, np.exp(X[:, 0] + 1.5 * rng.normal(size=n))
    yield "Student's t noise, 3 degrees", X, X[:, 0] + rng.standard_t(3, n)
    yield "Pareto noise, index 3", X, np.exp(0.3 * X[:, 0]) * (1 + rng.pareto(3, n))


def noise(seed):
    """X and y. Sizes and kinds of column vary, and nothing in X bears on y."""
    rng = np.random.default_rng(seed)
    n, p = rng.choice([20, 40, 100, 300]), rng.choice([1, 3, 10, 30])
    draws = [
        lambda: rng.normal(size=n),
        lambda: rng.lognormal(0, 2, n),
        lambda: rng.choice(list("abcdef"), n, p=[0.5, 0.3, 0.1, 0.06, 0.03, 0.01]),
        lambda: np.where(rng.random(n) < 0.1, -999, rng.normal(50, 10, n)),
        lambda: np.where(rng.random(n) < 0.2, np.nan, rng.integers(5, size=n)),
    ]
    X = pd.DataFrame({f"x{j}": draws[rng.integers(len(draws) if j else 2)]() for j in range(p)})
    targets = [rng.normal(size=n), rng.lognormal(size=n), rng.permutation(n) < 0.4 * n]
    y = targets[seed % 3]
    if seed % 4 == 0:  # Sorted by the target, and numbered with a few rows missing.
        y, X["sample"] = np.sort(y), np.sort(rng.choice(n + 3, n, replace=False)) + 1
    return X, y
