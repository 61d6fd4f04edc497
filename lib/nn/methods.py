"""A way of fitting, with the settings to try: one entry in a comparison."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, Unpack

from lib.nn.hooks import Regularizers, listed
from lib.nn.losses import Labels, softmax_for
from lib.nn.network import Network
from lib.nn.regularizers import EarlyStopping
from lib.nn.training import Recipe, train
from lib.validation import Array


class Classifier(Protocol):
    """A fitted model, such as a `Network` or an `Ensemble`."""

    def probability(self, X: Array, /) -> Array:
        """Class probabilities, shape (n, classes), for X of shape (n, p)."""


@dataclass(frozen=True)
class Method:
    """`fit(setting, X, y, seed)` returns a model with `probability(X)`; `settings` are tried.

    X has shape (n, p), and y holds n class labels. `method` makes the usual kind.
    """

    # A setting can be anything: a rate, a transform, a pair of them.
    fit: Callable[[Any, Array, Labels, int], Classifier]
    settings: Sequence[Any] = (None,)

    def __post_init__(self) -> None:
        if not len(self.settings):
            raise ValueError("settings is empty: a method needs at least one")


def method(
    make: Callable[[Any], Regularizers] | None = None,
    settings: Sequence[Any] = (None,),
    **options: Unpack[Recipe],
) -> Method:
    """A network trained under the regularizer, or list of them, that `make(setting)` returns.

    `EarlyStopping` finds its best epoch by holding out the last third of the rows that the
    method is given; the network is then trained again on all of them for that many epochs.

    Parameters
    ----------
    make
        A function of one setting, such as `Dropout`. With none, the method is the baseline.
    settings
        The values for `compare` to try.
    **options
        Keyword arguments of `train`, such as `hidden` or `epochs`. The seed is each split's.

    Returns
    -------
    Method
        An entry for `compare`.

    Raises
    ------
    ValueError
        When only one of `make` and `settings` is given, or `options` holds `validation`.

    Examples
    --------
    >>> from lib import data, nn
    >>> dropout = nn.method(nn.Dropout, [0.2, 0.5], hidden=(16,), epochs=5)
    >>> dropout.fit(0.5, *data.two_moons(50), 0).sizes
    (2, 16, 2)
    """
    if "validation" in options:
        raise ValueError("validation would give this method more labelled rows than the others")
    has_settings = any(setting is not None for setting in settings)
    if not (callable(make) if has_settings else make is None):
        raise ValueError("pass a function and its settings, as in method(Dropout, [0.2, 0.5])")

    def fit(setting: Any, X: Array, y: Labels, seed: int) -> Network:
        regularizers = listed(make(setting)) if make else ()
        others = [each for each in regularizers if not isinstance(each, EarlyStopping)]
        loss = options.get("loss") or softmax_for(y)
        run = partial(partial(train, **options), loss=loss, seed=seed)
        if len(others) < len(regularizers):
            cut = len(X) - len(X) // 3
            pilot = run(X[:cut], y[:cut], regularizers, validation=(X[cut:], y[cut:]))
            return run(X, y, others, epochs=pilot.epoch).network
        return run(X, y, others).network

    return Method(fit, settings)
