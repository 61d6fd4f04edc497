"""The objective on one batch, and its gradient by the chain rule."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from lib.nn.hooks import Regularizer, Regularizers, as_regularizers
from lib.nn.network import ACTIVATIONS, Network, Slope
from lib.validation import Array, Seed

# What the backward pass needs of a layer: its units before and after the regularizers, the
# weights it used, and the derivatives of the regularizers' changes to the units and the weights.
Trace = tuple[Array, Array, Array, list[Slope], list[Slope]]


def forward(
    network: Network, X: Array, regularizers: Sequence[Regularizer], rng: Generator | None
) -> tuple[Array, list[Trace]]:
    """The outputs as training sees them, and a trace of each layer. Regularizers need `rng`."""
    activate, _ = ACTIVATIONS[network.activation]
    values, traces = X, []
    for layer, (W, b) in enumerate(zip(network.weights, network.biases, strict=True)):
        units = clean = activate(values) if layer else values
        unit_slopes: list[Slope] = []
        weight_slopes: list[Slope] = []
        for regularizer in regularizers:
            assert rng is not None
            units, unit_slope = regularizer.units(layer, units, rng)
            W, weight_slope = regularizer.weights(layer, W, rng)
            unit_slopes.append(unit_slope)
            weight_slopes.append(weight_slope)
        traces.append((clean, units, W, unit_slopes, weight_slopes))
        values = units @ W
        values += b
    return values, traces


def backward(network: Network, traces: list[Trace], delta: Array, into: Network | None) -> Array:
    """Carry `delta`, a gradient at the outputs, back through the layers.

    Returns the gradient at the first layer's sums, and writes the parameters' into `into`, if any.
    """
    _, derivative = ACTIVATIONS[network.activation]
    for layer in reversed(range(len(traces))):
        clean, units, W, unit_slopes, weight_slopes = traces[layer]
        if into:
            chain(np.matmul(units.T, delta, out=into.weights[layer]), weight_slopes)
            delta.sum(axis=0, out=into.biases[layer])
        if layer:
            delta = chain(delta @ W.T, [*unit_slopes, derivative(clean)])
    return delta


def to_inputs(traces: list[Trace], delta: Array) -> Array:
    """The last step back, to the inputs, which training can skip."""
    _, _, W, unit_slopes, _ = traces[0]
    return chain(delta @ W.T, unit_slopes)


def chain(gradient: Array, slopes: list[Slope]) -> Array:
    """Multiply `gradient`, in place, by each slope."""
    for slope in slopes:
        gradient *= slope
    return gradient


def objective(
    network: Network,
    X: Array,
    targets: Array,
    regularizers: Sequence[Regularizer],
    rng: Generator,
    into: Network,
) -> tuple[float, list[Trace], Array]:
    """Mean loss plus penalties on one batch. Writes its gradient into `into`."""
    for regularizer in regularizers:
        X, targets = regularizer.batch(network, X, targets, rng)
    outputs, traces = forward(network, X, regularizers, rng)
    losses, delta = network.loss(outputs, targets)
    delta = backward(network, traces, delta / len(X), into)
    value = losses.sum() / len(X)
    for regularizer in regularizers:
        for layer, W in enumerate(network.weights):
            penalty, gradient = regularizer.penalty(layer, W)
            value += penalty
            into.weights[layer] += gradient
    return float(value), traces, delta


@dataclass(frozen=True, eq=False)
class Gradients:
    """An objective's `value`, and its gradients in the shapes of the network's own arrays.

    `parameters` is flat, like `Network.parameters`. `weights` and `biases` are views of it, one
    for each layer. `inputs` has shape (n, p).
    """

    value: float
    parameters: Array
    weights: list[Array]
    biases: list[Array]
    inputs: Array


def gradients(
    network: Network, X: ArrayLike, y: ArrayLike, regularizers: Regularizers = (), seed: Seed = 0
) -> Gradients:
    """What one training step on X and y sees: mean loss plus penalties, and the gradients.

    Parameters
    ----------
    network
        The network at which to take the gradient. It is not changed.
    X : shape (n, p)
        One row for each example.
    y : shape (n,) or (n, outputs)
        Labels or targets, in the form that the loss takes.
    regularizers
        One, or a list.
    seed
        Fixes the masks and the noise.

    Returns
    -------
    Gradients
        If a regularizer replaces the batch, `inputs` is the gradient with respect to the rows
        that it puts in X's place.

    Examples
    --------
    >>> from lib import nn
    >>> line = nn.initialize(2, (), nn.Squared()).with_parameters([2, -1, 0])  # 2x₁ − x₂
    >>> found = nn.gradients(line, [[1, 2]], [0], nn.WeightDecay(0.1))  # a perfect fit
    >>> found.value, found.parameters
    (0.25, array([ 0.2, -0.1,  0. ]))
    """
    X, targets = network.as_rows(X, y)
    regularizers, rng = as_regularizers(regularizers, network), np.random.default_rng(seed)
    into = network.with_parameters(network.parameters)
    value, traces, delta = objective(network, X.copy(), targets.copy(), regularizers, rng, into)
    return Gradients(value, into.parameters, into.weights, into.biases, to_inputs(traces, delta))


def output_gradients(network: Network, X: ArrayLike, output: int = 0) -> tuple[Array, Array]:
    """Row by row, one output's gradient by the inputs (n, p) and by the weights (n, weights).

    The squared lengths of these are what small input noise and small weight noise penalize.

    Parameters
    ----------
    network
        The network to differentiate.
    X : shape (n, p)
        One row for each example.
    output
        Which output, counted from 0.

    Returns
    -------
    by_inputs : shape (n, p)
        The output's slope along each input.
    by_weights : shape (n, weights)
        Its slope along each weight, layer after layer, without the biases.

    Examples
    --------
    >>> from lib import nn
    >>> line = nn.initialize(2, (), nn.Squared()).with_parameters([2, -1, 0])  # 2x₁ − x₂
    >>> nn.output_gradients(line, [[3, 4]])
    (array([[ 2., -1.]]), array([[3., 4.]]))
    """
    X, into = network.as_inputs(X), network.with_parameters(network.parameters)
    if output not in range(network.sizes[-1]):
        raise ValueError(f"output must be from 0 to {network.sizes[-1] - 1}, not {output!r}")
    delta = np.eye(network.sizes[-1])[[output]]
    by_inputs, by_weights = [], []
    for row in X:
        _, traces = forward(network, row[None], (), None)
        by_inputs.append(to_inputs(traces, backward(network, traces, delta, into))[0])
        by_weights.append(np.concatenate(into.weights, axis=None))
    return np.array(by_inputs), np.array(by_weights)
