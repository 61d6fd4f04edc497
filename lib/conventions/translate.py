"""Look a convention up, check what the caller said against it, and apply it."""

from collections.abc import Callable, Mapping

from lib.conventions.entry import LOSSES, Convention, Facts, Keywords, Penalty
from lib.conventions.glmnet import GLMNET
from lib.conventions.networks import KERAS, PYTORCH
from lib.conventions.scikit_learn import ELASTIC_NET, LASSO, LOGISTIC, RIDGE
from lib.conventions.settings import Settings, Vocabulary
from lib.conventions.textbooks import GAUSSIAN_PRIOR, LAPLACE_PRIOR, NG
from lib.validation import as_count, fraction, non_negative, positive

_LIBRARIES = (RIDGE, LASSO, ELASTIC_NET, LOGISTIC, GLMNET, PYTORCH, KERAS)
_CONVENTIONS = (*_LIBRARIES, GAUSSIAN_PRIOR, LAPLACE_PRIOR, NG)

# The names of the libraries and priors that `convert` and `convert_back` know.
TARGETS = tuple(convention.name for convention in _CONVENTIONS)


def describe(target: str) -> Convention:
    """The objective, loss and scaling that one of `TARGETS` assumes, and what it needs to know.

    Parameters
    ----------
    target
        One of `TARGETS`.

    Returns
    -------
    Convention
        Print it to read it.

    Examples
    --------
    >>> from lib import conventions
    >>> conventions.describe("sklearn.Ridge").rule
    'alpha = nλ'
    """
    if target not in TARGETS:
        raise ValueError(f"unknown target {target!r}; the known ones are {', '.join(TARGETS)}")
    return _CONVENTIONS[TARGETS.index(target)]


def convert(
    lam: float,
    to: str,
    *,
    n: int | None = None,
    l1_ratio: float | None = None,
    loss: str | None = None,
    sd_y: float | None = None,
    noise_sd: float | None = None,
) -> Keywords:
    """The keyword arguments with which the target `to` solves the book's problem at `lam`.

    `Ridge(**convert(0.1, to="sklearn.Ridge", n=len(y)))` finds the coefficients of
    `linear.ridge(X, y, 0.1, standardize=False)`. Both must see the same X, so scale it first.
    A target asks for the facts that it needs, and ignores the rest.

    Parameters
    ----------
    lam
        The book's λ, zero or more.
    to
        One of `TARGETS`.
    n
        The number of rows that the model is fitted on.
    l1_ratio
        The penalty's share of L1: 0 for ridge, 1 for the lasso.
    loss
        "squared" for regression, or "log" for two classes.
    sd_y
        `np.std(y)` of the training targets.
    noise_sd
        The standard deviation σ of the noise, in the units of y.

    Returns
    -------
    dict
        The settings by name. At λ = 0, C and a prior's scale are infinite. Tolerances and
        iteration limits are left to the caller.

    Raises
    ------
    ValueError
        When the target needs a fact that is not given, or cannot express this loss or
        `l1_ratio`.

    Examples
    --------
    >>> from lib import conventions
    >>> conventions.convert(0.1, to="sklearn.Ridge", n=200)
    {'alpha': 20.0}
    """
    convention = describe(to)
    facts = _gather(convention, n=n, l1_ratio=l1_ratio, loss=loss, sd_y=sd_y, noise_sd=noise_sd)
    return convention.forward(non_negative(lam, "lam"), facts)


def convert_back(
    settings: Settings,
    source: str,
    *,
    n: int | None = None,
    loss: str | None = None,
    sd_y: float | None = None,
    noise_sd: float | None = None,
) -> Penalty:
    """The book's `(lam, l1_ratio)` for the keyword arguments `settings` of the target `source`.

    Parameters
    ----------
    settings
        A dict like those that `convert` returns. scikit-learn's `get_params()`, a PyTorch
        parameter group, a Keras regularizer's `get_config()` and glmnet's arguments, spelt with
        dots or underscores, serve too. Settings that only steer the solver are ignored.
    source
        One of `TARGETS`.
    n, loss, sd_y, noise_sd
        Facts about the problem, as in `convert`.

    Returns
    -------
    Penalty
        `lam` and `l1_ratio`, for `standardize=False`. glmnet's own `standardize`, which is on
        unless turned off, means what it does in `lib.linear`.

    Raises
    ------
    ValueError
        When a setting changes the problem, as no intercept, bounds, an offset or unequal
        weights do, or is not one that `source` takes. The message names it.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from lib import conventions
    >>> default = LogisticRegression().get_params()
    >>> conventions.convert_back(default, "sklearn.LogisticRegression", n=200)
    Penalty(lam=0.005, l1_ratio=0.0)
    """
    convention = describe(source)
    if not isinstance(settings, Mapping):
        raise ValueError(
            f"settings must be a dict of keyword arguments, such as {{'alpha': 1.0}} or "
            f"model.get_params(), not {type(settings).__name__}"
        )
    facts = _gather(convention, n=n, loss=loss, sd_y=sd_y, noise_sd=noise_sd)
    convention.vocabulary.refuse_changes(settings)
    penalty = convention.back(settings, facts)
    if strangers := convention.vocabulary.strangers(settings):
        owners = [c.name for c in _CONVENTIONS if not Vocabulary.strangers(c.vocabulary, settings)]
        cure = f"; are these the settings of {' or '.join(owners)}?" if owners else ""
        raise ValueError(f"{source} has no setting {', '.join(map(repr, strangers))}{cure}")
    return penalty


def _gather(convention: Convention, **given: float | str | None) -> Facts:
    known = {name: _CHECKS[name](value, name) for name, value in given.items() if value is not None}
    for name in ("loss", "l1_ratio"):
        only = getattr(convention, name)
        if only is not None and known.get(name, only) != only:
            raise ValueError(
                f"{convention.name} cannot express {name}={known[name]!r}, only {name}={only!r}: "
                f"it minimizes {convention.objective}"
            )
    return Facts(convention.name, known)


def _as_loss(value: str, name: str) -> str:
    if value not in LOSSES:
        raise ValueError(f"{name} must be 'squared' or 'log', not {value!r}")
    return value


_CHECKS: dict[str, Callable[..., float | str]] = {
    "n": as_count,
    "l1_ratio": fraction,
    "loss": _as_loss,
    "sd_y": positive,
    "noise_sd": positive,
}
