import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def homes():
    """A small table with gaps, a rare level and a two-level category, and a numeric target."""
    rng, n = np.random.default_rng(0), 80
    X = pd.DataFrame(
        {
            "area": rng.normal(100, 30, n),
            "district": rng.choice(["north", "south", "None"], n),
            "age": rng.uniform(0, 90, n),
            "garden": rng.choice(["no", "yes"], n),
            "noise": rng.normal(size=n),
        },
        index=rng.permutation(n),
    )
    y = 2 * X.area + 40 * (X.district == "north") + 30 * (X.garden == "yes") + rng.normal(0, 25, n)
    X.iloc[::9, 2] = np.nan
    X.iloc[3:6, 1] = [None, None, "island"]
    return X, y


@pytest.fixture
def staff():
    """A clean table in which a line explains about nine tenths of the target."""
    rng, n = np.random.default_rng(1), 240
    X = pd.DataFrame(
        {
            "tenure": rng.integers(1, 35, n).astype(float),
            "hours": rng.normal(38, 5, n).round(1),
            "commute": rng.normal(30, 6, n).round(1),
            "office": rng.choice(["Leeds", "New York", "Oslo"], n),
        }
    )
    pay = 20 + 0.3 * X.tenure + 0.6 * X.hours + 3 * (X.office == "Oslo") + rng.normal(0, 1.4, n)
    return X, pay.rename("pay")
