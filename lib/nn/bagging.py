"""Networks trained on bootstrap samples, and averaged."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lib.nn.losses import Softmax, softmax_for
from lib.nn.network import Network
from lib.nn.tasks import MultiTask
from lib.nn.training import train
from lib.progress import Progress, tracked
from lib.validation import Array, Seed, as_count, as_matrix, same_length


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Several `networks`, and the `rows` that each was trained on: shape (members, n)."""

    networks: tuple[Network, ...]
    rows: Any

    def probability(self, X: Any) -> Array:
        """The members' class probabilities, averaged."""
        return np.mean([network.probability(X) for network in self.networks], axis=0)

    def votes(self, X: Any) -> Array:
        """The share of members that name each class: shape (n, classes)."""
        labels = [network.probability(X).argmax(axis=1) for network in self.networks]
        return np.eye(self.networks[0].sizes[-1])[labels].mean(axis=0)

    def predict(self, X: Any) -> Any:
        """The class of highest mean probability, or the mean of the fitted values."""
        if isinstance(self.networks[0].loss, Softmax):
            return self.probability(X).argmax(axis=1)
        return np.mean([network.predict(X) for network in self.networks], axis=0)

    def first(self, members: int) -> "Ensemble":
        """The smaller ensemble that `bag` would have returned for so many members."""
        if as_count(members, "members") > len(self.networks):
            raise ValueError(f"members must be at most {len(self.networks)}, not {members}")
        return Ensemble(self.networks[:members], self.rows[:members])


def bag(
    X: Any,
    y: Any,
    members: int = 10,
    *,
    bootstrap: bool = True,
    seed: Seed = 0,
    progress: Progress = None,
    **options: Any,
) -> Ensemble:
    """Train each member on n rows drawn with replacement; `options` go to `train`.

    With `bootstrap=False` all see the same rows, and differ only in initial weights and order.
    """
    table, loss = as_matrix(X), options.pop("loss", None) or softmax_for(y)
    if isinstance(loss, MultiTask):
        raise ValueError("loss must be Softmax or Squared: bag averages one task")
    targets = loss.targets(y)
    same_length(X=X, y=y)
    streams = np.random.default_rng(seed).spawn(as_count(members, "members"))
    networks, samples = [], []
    for rng in tracked(streams, progress):
        rows = rng.integers(len(table), size=len(table)) if bootstrap else np.arange(len(table))
        sample = X.iloc[rows] if isinstance(X, pd.DataFrame) else table[rows]
        networks.append(train(sample, targets[rows], loss=loss, seed=rng, **options).network)
        samples.append(rows)
    return Ensemble(tuple(networks), np.array(samples))
