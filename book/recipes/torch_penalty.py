from torch import Tensor, nn


def penalty(model: nn.Module, l1: float, l2: float) -> Tensor:
    """l1 Σ|w| + l2 Σw², as in Keras. Add it to each batch's loss before calling backward."""
    # Biases and normalization scales stay free. Most have one axis; the other tests find the rest.
    free = {
        values
        for layer in model.modules()
        for name, values in layer.named_parameters(recurse=False)
        if values.ndim <= 1 or "bias" in name or isinstance(layer, nn.LayerNorm | nn.RMSNorm)
    }
    weights = [w for w in model.parameters() if w not in free]
    # Gradient steps bring a weight near zero under L1, but not exactly to it.
    return sum(l1 * w.abs().sum() + l2 * w.square().sum() for w in weights)
