"""Networks trained on bootstrap samples, and averaged."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lib.nn.losses import Labels, Softmax, softmax_for
from lib.nn.network import Network
from lib.nn.tasks import MultiTask
from lib.nn.training import MemberOptions, train
from lib.progress import Progress, tracked
from lib.validation import Array, Seed, as_count, as_matrix, same_length


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Several `networks`, and the `rows` that each was trained on: shape (members, n)."""

    networks: tuple[Network, ...]
    rows: NDArray[np.intp]

    def probability(self, X: ArrayLike) -> Array:
        """The members' class probabilities, averaged: shape (n, classes), for X of shape (n, p)."""
        return np.mean([network.probability(X) for network in self.networks], axis=0)

    def votes(self, X: ArrayLike) -> Array:
        """The share of members that name each class: shape (n, classes), for X of shape (n, p)."""
        labels = [network.probability(X).argmax(axis=1) for network in self.networks]
        return np.eye(self.networks[0].sizes[-1])[labels].mean(axis=0)

    def predict(self, X: ArrayLike) -> Labels | Array:
        """For each row of X, the class of highest mean probability, or the mean fitted value."""
        if isinstance(self.networks[0].loss, Softmax):
            return self.probability(X).argmax(axis=1)
        return np.mean(np.array([network.predict(X) for network in self.networks]), axis=0)

    def first(self, members: int) -> "Ensemble":
        """The smaller ensemble that `bag` would have returned for so many members."""
        if as_count(members, "members") > len(self.networks):
            raise ValueError(f"members must be at most {len(self.networks)}, not {members}")
        return Ensemble(self.networks[:members], self.rows[:members])


def bag(
    X: ArrayLike,
    y: ArrayLike,
    members: int = 10,
    *,
    bootstrap: bool = True,
    seed: Seed = 0,
    progress: Progress = None,
    **options: Unpack[MemberOptions],
) -> Ensemble:
    """Train each member on n rows drawn with replacement; `options` go to `train`.

    Parameters
    ----------
    X : shape (n, p)
        One row for each example.
    y : shape (n,) or (n, outputs)
        Labels or targets, in the form that the loss takes.
    members
        The number of networks.
    bootstrap
        If False all see the same rows, and differ only in initial weights and order.
    seed
        An integer or a Generator.
    progress
        None, or a function such as tqdm that wraps the loop over the members.
    **options
        Keyword arguments of `train`, such as `hidden`, `epochs` or `regularizers`.

    Returns
    -------
    Ensemble
        The `networks`, and the `rows` that each saw.

    Raises
    ------
    ValueError
        When the loss is a `MultiTask`.

    Examples
    --------
    >>> from lib import data, nn
    >>> X, y = data.two_moons(100)
    >>> ensemble = nn.bag(X, y, members=3, epochs=30)
    >>> ensemble.votes([[0, 1], [1, -0.5]])
    array([[1., 0.],
           [0., 1.]])
    """
    table, loss = as_matrix(X), options.get("loss") or softmax_for(y)
    if isinstance(loss, MultiTask):
        raise ValueError("loss must be Softmax or Squared: bag averages one task")
    options["loss"], targets = loss, loss.targets(y)
    same_length(X=X, y=y)
    streams = np.random.default_rng(seed).spawn(as_count(members, "members"))
    networks, samples = [], []
    for rng in tracked(streams, progress):
        rows = rng.integers(len(table), size=len(table)) if bootstrap else np.arange(len(table))
        sample = X.iloc[rows] if isinstance(X, pd.DataFrame) else table[rows]
        networks.append(train(sample, targets[rows], seed=rng, **options).network)
        samples.append(rows)
    return Ensemble(tuple(networks), np.array(samples))
