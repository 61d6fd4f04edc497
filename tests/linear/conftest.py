import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes


@pytest.fixture(scope="session")
def diabetes():
    """Features of unit variance, and the target."""
    X, y = load_diabetes(return_X_y=True)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


@pytest.fixture(scope="session")
def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


@pytest.fixture(scope="session")
def wide():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20, 150))
    return (X - X.mean(axis=0)) / X.std(axis=0), X[:, :3].sum(axis=1) + rng.normal(size=20)


@pytest.fixture(scope="session")
def categories():
    """Full sets of indicators, some rare, beside numbers and a constant: 400 rows, 125 columns."""
    rng = np.random.default_rng(0)
    levels = np.minimum(rng.geometric(0.3, size=(12, 400)), 10) - 1
    X = np.column_stack([*np.eye(10)[levels], rng.normal(size=(400, 4)), np.ones(400)])
    return X, X @ rng.normal(size=125) + rng.normal(size=400)
