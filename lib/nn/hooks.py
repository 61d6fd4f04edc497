"""The places where a regularizer can act on training."""

from collections.abc import Sequence

from numpy.random import Generator

from lib.nn.network import Network
from lib.validation import Array


class Regularizer:
    """Changes nothing. A regularizer is a subclass that overrides the hooks it needs.

    Hooks are called in training only, in the order in which the regularizers are listed. They
    return new arrays, draw randomness from the `rng` they are given and remember nothing, so one
    object serves any number of runs. Layers count from 0, whose units are the inputs.

        class MaxNorm(Regularizer):
            def constrain(self, layer, W):
                return W / np.maximum(np.linalg.norm(W, axis=0), 1)
    """

    def check(self, network: Network) -> None:
        """Raise a ValueError, before training, if this network cannot be regularized so."""

    def batch(
        self, network: Network, X: Array, targets: Array, rng: Generator
    ) -> tuple[Array, Array]:
        """The rows (n, p) and targets (n, outputs) to train on, in place of the batch given."""
        return X, targets

    def units(self, layer: int, values: Array, rng: Generator) -> tuple[Array, Array | float]:
        """The values (n, units) that enter `layer`, and the derivative of each by its original."""
        return values, 1.0

    def weights(self, layer: int, W: Array, rng: Generator) -> tuple[Array, Array | float]:
        """The weights that this step uses, and the derivative of each by its original.

        W has shape (units in, units out). One number may stand for all the derivatives.
        """
        return W, 1.0

    def penalty(self, layer: int, W: Array) -> tuple[float, Array | float]:
        """A term added to the mean loss, and its gradient with respect to `layer`'s weights W."""
        return 0.0, 0.0

    def constrain(self, layer: int, W: Array) -> Array:
        """The weights that replace `layer`'s W after each step, in the same shape."""
        return W

    def keep(self, validation_losses: Sequence[float]) -> bool:
        """Whether the epoch just ended may be the one that training returns.

        `validation_losses` has one entry for the start and one for each epoch so far. It is
        empty if there are no validation rows.
        """
        return True

    def stop(self, validation_losses: Sequence[float]) -> bool:
        """Whether to end training after the epoch just ended, given the same losses as `keep`."""
        return False


Regularizers = Regularizer | Sequence[Regularizer]


def as_regularizers(given: Regularizers, network: Network) -> tuple[Regularizer, ...]:
    """One regularizer or several, each checked against the network."""
    regularizers = listed(given)
    for regularizer in regularizers:
        if not isinstance(regularizer, Regularizer):
            raise ValueError(
                f"regularizers must hold objects such as Dropout(0.5), not {regularizer!r}"
            )
        regularizer.check(network)
    return regularizers


def listed(given: Regularizers) -> tuple[Regularizer, ...]:
    """A sequence as a tuple; anything else as a tuple of one."""
    return tuple(given) if isinstance(given, Sequence) and not isinstance(given, str) else (given,)
