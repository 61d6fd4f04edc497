"""Random versions of the image transforms: functions of a batch and a Generator, for `Augment`."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from lib.nn import images
from lib.validation import Array, as_count, below_one, fraction, non_negative

Transform = Callable[[Array, Generator], Array]


def random_shift(pixels: float = 1, whole: bool = True) -> Transform:
    """Shifts each image by up to `pixels` along each axis; `whole=False` allows fractions.

    Parameters
    ----------
    pixels
        The largest shift.
    whole
        Whether to shift by whole pixels only, which blurs nothing.

    Returns
    -------
    function
        `transform(images, rng)`, which returns a batch of the same shape. See `nn.images`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import nn
    >>> dots = np.tile(np.pad([[1.0]], 2), (100, 1, 1))
    >>> moved = nn.random_shift(1)(dots, np.random.default_rng(0))
    >>> int(np.count_nonzero(moved.sum(axis=0)))  # the places that it reaches
    9
    """
    if whole:
        most = as_count(pixels, "pixels (unless whole=False)", least=0)
        return lambda X, rng: images.shift(X, *rng.integers(-most, most + 1, (2, len(X))))
    non_negative(pixels, "pixels")
    return lambda X, rng: images.shift(X, *rng.uniform(-pixels, pixels, (2, len(X))))


def random_rotation(degrees: float = 15) -> Transform:
    """Turns each image by up to `degrees` either way.

    Parameters
    ----------
    degrees
        The largest angle.

    Returns
    -------
    function
        `transform(images, rng)`, which returns a batch of the same shape. See `nn.images`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import nn
    >>> turned = nn.random_rotation(30)(np.ones((1, 5, 5)), np.random.default_rng(0))[0]
    >>> float(turned[2, 2].round(6)), bool(turned[0, 0] < 1)  # black enters at the corners
    (1.0, True)
    """
    non_negative(degrees, "degrees")
    return lambda X, rng: images.rotate(X, rng.uniform(-degrees, degrees, len(X)))


def random_scale(change: float = 0.1) -> Transform:
    """Magnifies each image by a factor between 1 − `change` and 1 + `change`.

    Parameters
    ----------
    change
        At least 0 and below 1.

    Returns
    -------
    function
        `transform(images, rng)`, which returns a batch of the same shape. See `nn.images`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import nn
    >>> scaled = nn.random_scale(0.2)(np.ones((100, 5, 5)), np.random.default_rng(0))
    >>> float(scaled[:, 0, 2].min().round(1))  # an edge fades when the image shrinks
    0.5
    """
    below_one(change, "change")
    return lambda X, rng: images.scale(X, rng.uniform(1 - change, 1 + change, len(X)))


def random_crop(keep: float = 0.85) -> Transform:
    """Stretches a window at a random place, `keep` times as high and wide, to full size.

    Parameters
    ----------
    keep
        Above 0 and at most 1.

    Returns
    -------
    function
        `transform(images, rng)`, which returns a batch of the same shape. See `nn.images`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import nn
    >>> ramp = np.tile(np.arange(5.0), (1, 5, 1))
    >>> np.diff(nn.random_crop(0.5)(ramp, np.random.default_rng(0))[0, 0]).round(6)
    array([0.5, 0.5, 0.5, 0.5])
    """
    fraction(keep, "keep")
    return lambda X, rng: images.crop(X, keep, *rng.random((2, len(X))))


def random_flip(rate: float = 0.5) -> Transform:
    """Mirrors each image left to right with probability `rate`.

    Parameters
    ----------
    rate
        From 0 to 1.

    Returns
    -------
    function
        `transform(images, rng)`, which returns a batch of the same shape. See `nn.images`.

    Examples
    --------
    >>> import numpy as np
    >>> from lib import nn
    >>> nn.random_flip(rate=1)(np.array([[1.0, 2, 3, 4]]), np.random.default_rng(0))
    array([[2., 1., 4., 3.]])
    """
    fraction(rate, "rate")

    def transform(X: Array, rng: Generator) -> Array:
        mirrored, unchanged = images.flip(X), rng.random(len(X)) >= rate
        mirrored[unchanged] = np.asarray(X)[unchanged]
        return mirrored

    return transform
