import keras


def decoupled_adam(learning_rate: float, weight_decay: float) -> keras.optimizers.Optimizer:
    """Each step multiplies the weights by 1 − learning_rate · weight_decay, outside the loss."""
    # weight_decay is decoupled in Adam and SGD too. For L2 in the loss, use kernel_regularizer.
    optimizer = keras.optimizers.AdamW(learning_rate, weight_decay=weight_decay)
    # Otherwise these decay as well: biases, the scales and shifts of normalization layers, and
    # PReLU's slopes. This must precede the first step.
    optimizer.exclude_from_weight_decay(var_names=["bias", "gamma", "beta", "scale", "alpha"])
    return optimizer
