from torch import nn, optim


def decay_groups(model: nn.Module, weight_decay: float) -> list[dict]:
    """Parameter groups for any optimizer. Given model.parameters(), it would decay biases too."""
    # Most biases and normalization scales have one axis. The other two tests find the rest.
    free = {
        values
        for layer in model.modules()
        for name, values in layer.named_parameters(recurse=False)
        if values.ndim <= 1 or "bias" in name or isinstance(layer, nn.LayerNorm | nn.RMSNorm)
    }
    weights = [w for w in model.parameters() if w not in free]
    others = [b for b in model.parameters() if b in free]
    return [
        {"params": weights, "weight_decay": weight_decay},
        {"params": others, "weight_decay": 0.0},  # left unsaid, AdamW would use 0.01
    ]


def adam_with_l2(model: nn.Module, lr: float, weight_decay: float) -> optim.Optimizer:
    """L2 in the loss: weight_decay · w joins the gradient, and Adam rescales the sum."""
    return optim.Adam(decay_groups(model, weight_decay), lr=lr)


def decoupled_adam(model: nn.Module, lr: float, weight_decay: float) -> optim.Optimizer:
    """Each step multiplies the weights by 1 − lr · weight_decay, outside the loss."""
    return optim.AdamW(decay_groups(model, weight_decay), lr=lr)
