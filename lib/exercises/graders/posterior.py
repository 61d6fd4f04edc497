"""posterior(X, y, sigma, tau) -> mean, covariance, under a Gaussian prior and with no intercept."""

from collections.abc import Callable

import numpy as np

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import Phrase, _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression, x_of_shape


def _posterior(
    X: Array,
    y: Array,
    sigma: float,
    tau: float,
    *,
    noise_variance: Callable[[float, int], float] = lambda sigma, n: sigma**2,
    prior_power: int = 2,
    identity: Callable[[int], Array] = np.eye,
    invert: Callable[..., Array] = np.linalg.inv,
    rescale: Callable[[float], float] = lambda sigma: 1,
    report: Callable[..., Array] = lambda covariance, data, sigma, n: covariance,
    centre: bool = False,
) -> tuple[Array, Array]:
    n, p = X.shape
    if centre:
        X = X - X.mean(axis=0)
    variance = noise_variance(sigma, n)
    from_data = X.T @ X / variance
    covariance = invert(from_data + identity(p) / tau**prior_power)
    mean = rescale(sigma) * covariance @ X.T @ y / variance
    return mean, report(covariance, from_data, sigma, n)


def _case(table: Phrase, X: Array, y: Array, sigma: float, tau: float) -> Case:
    arguments = {"X": X, "y": y, "sigma": sigma, "tau": tau}
    description = _("{table}, σ = {sigma} and τ = {tau}", table=table, sigma=sigma, tau=tau)
    return Case(description, arguments)


def _cases() -> list[Case]:
    settings = [(10, 2, 1.5, 0.6), (25, 4, 3.0, 0.2), (7, 3, 0.7, 2.0)]
    return [_case(x_of_shape(n, p), *regression(n, p), sigma, tau) for n, p, sigma, tau in settings]


def _untidy() -> list[Untidy]:
    X, y = regression(9, 2)
    unseen = _("Along a direction that the data does not see, the variance stays at τ².")
    whole_X, whole_y = counts(9, 3)
    whole = {"X": whole_X, "y": whole_y, "sigma": 3, "tau": 2}
    return [
        Untidy(_case(x_of_shape(3, 6), *regression(3, 6), 0.8, 1.5), unseen),
        Untidy(_case(_("X with a repeated column"), np.c_[X, X[:, 0]], y, 0.8, 1.5), unseen),
        Untidy(
            _case(_("X with one column"), *regression(6, 1), 2.0, 0.5),
            _("One weight still has a vector for its mean, and a matrix for its covariance."),
        ),
        Untidy(Case(_("X, y, σ and τ of integers"), whole), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("mean"), _("covariance")),
    cases=_cases,
    untidy=_untidy,
    model=_posterior,
    mistakes=[
        Mistake("You use τ as the prior's variance. It is a standard deviation.", prior_power=1),
        Mistake(
            "You add the prior's variance to a precision. A wider prior should penalize less.",
            prior_power=-2,
        ),
        Mistake(
            "You add the prior's precision to every entry. The weights are independent under the "
            "prior, so which entries does it belong in?",
            identity=lambda p: np.ones((p, p)),
        ),
        Mistake(
            "You take the reciprocal of each entry, which is not the inverse of a matrix.",
            invert=np.reciprocal,
        ),
        Mistake(
            "You use σ as the noise's variance. It is a standard deviation.",
            noise_variance=lambda sigma, n: sigma,
        ),
        Mistake(
            "σ has no effect on your posterior. Noisier rows should count for less.",
            noise_variance=lambda sigma, n: 1,
        ),
        Mistake(
            "Your n rows count only as much as one. H is a mean, but their precisions add up.",
            noise_variance=lambda sigma, n: n * sigma**2,
        ),
        Mistake(
            "Your prior is n times too weak. A λ with 1/n in it goes with H, not with XᵀX.",
            noise_variance=lambda sigma, n: sigma**2 / n,
        ),
        Mistake(
            "Your mean is σ² times too large. Under a very wide prior it should be least squares.",
            rescale=lambda sigma: sigma**2,
        ),
        Mistake(
            "You return the precision. The covariance should shrink as rows are added.",
            report=lambda covariance, *_: np.linalg.inv(covariance),
        ),
        Mistake(
            "Your covariance lacks a factor of σ². With no data it should be the prior's, τ²I.",
            report=lambda covariance, data, sigma, n: covariance / sigma**2,
        ),
        Mistake(
            "Your covariance is n times too large. The posterior is proportional to exp(−nJ/σ²), "
            "and J is a mean.",
            report=lambda covariance, data, sigma, n: covariance * n,
        ),
        Mistake(
            "Your covariance is n times too small. The factor σ²/n goes with H, not with XᵀX.",
            report=lambda covariance, data, sigma, n: covariance / n,
        ),
        Mistake(
            "Your covariance is the inverse of J's Hessian. But the posterior is proportional to "
            "exp(−nJ/σ²), and not to exp(−J).",
            report=lambda covariance, data, sigma, n: covariance * n / sigma**2,
        ),
        Mistake(
            "That is how ridge's estimate varies from one data set to another. The posterior is "
            "wider: where the data says nothing, it keeps the prior's variance.",
            report=lambda covariance, data, *_: covariance @ data @ covariance,
        ),
        Mistake(
            "That is the covariance of least squares. The prior adds a precision of its own.",
            report=lambda covariance, data, *_: np.linalg.inv(data),
        ),
        Mistake(
            "You return only the variances. The covariance is a whole matrix.",
            report=lambda covariance, *_: np.diag(covariance),
        ),
        Mistake("You centre X. This model has no intercept, so use X as given.", centre=True),
    ],
)
