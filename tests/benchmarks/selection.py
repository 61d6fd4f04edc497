"""Ridge leave-one-out and the bias-variance simulation beside scikit-learn."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV

from lib import data, selection
from tests.benchmarks import problems
from tests.benchmarks.table import speedup
from tests.benchmarks.timing import race


def rows():
    for case, X, y in problems.regressions():
        yield leave_one_out_row(case, X, y)
    yield bias_variance_row()


def leave_one_out_row(case, X, y):
    lams = problems.RIDGE_LAMS

    def peer():
        return RidgeCV(lams * len(y), store_cv_results=True).fit(X, y).cv_results_.mean(axis=0)

    ours, theirs = race(lambda: selection.ridge_leave_one_out(X, y, lams), peer)
    assert_allclose(ours.result, theirs.result, rtol=1e-8)
    target = 5 if len(X) > X.shape[1] else None
    job = "Ridge leave-one-out against `RidgeCV`"
    return speedup(job, case, ours.seconds, theirs.seconds, target)


def bias_variance_row(refits=500, degrees=15, lam=1e-6, noise=0.3):
    """Both sides fit the same noisy data sets, 30 points each, and predict at 100 points."""
    x, x_new = np.linspace(-1, 1, 30), np.linspace(-1, 1, 100)
    truth, truth_new = np.sin(3 * x), np.sin(3 * x_new)
    designs = [
        (data.polynomial_features(x, degree), data.polynomial_features(x_new, degree))
        for degree in range(1, degrees + 1)
    ]

    def smooth():
        errors = []
        for X, X_new in designs:
            smoother = selection.smoother_matrix(X, X_new, lam)
            predictions = selection.refit_predictions(smoother, truth, noise, refits, seed=0)
            terms = selection.decompose(predictions, truth_new, noise)
            errors.append([terms.bias_squared.mean(), terms.variance.mean()])
        return errors

    def refit():
        targets = truth + noise * np.random.default_rng(0).standard_normal((refits, len(x)))
        errors = []
        for X, X_new in designs:
            Z, Z_new = problems.unit_variance(X), (X_new - X.mean(axis=0)) / X.std(axis=0)
            predictions = np.array([Ridge(len(x) * lam).fit(Z, y).predict(Z_new) for y in targets])
            bias = predictions.mean(axis=0) - truth_new
            errors.append([np.mean(bias**2), predictions.var(axis=0).mean()])
        return errors

    ours, theirs = race(smooth, refit, turns=2)
    assert_allclose(ours.result, theirs.result, rtol=1e-6)
    job = "Bias and variance against a loop of `Ridge` fits"
    return speedup(job, f"{refits} refits × {degrees} degrees", ours.seconds, theirs.seconds, 200)
