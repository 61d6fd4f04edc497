"""Whether a plane separates two classes, so that log loss without a penalty has no minimum."""

import numpy as np
from scipy.optimize import linprog

from lib.linear.scaling import Standardized
from lib.validation import Array


def one_column_separates(features: Standardized, signs: Array) -> bool:
    """The commonest case, and quick to see: a category whose rows are all of one class, say."""
    positive, negative = features.Z[signs > 0], features.Z[signs < 0]
    apart = (positive.min(0) >= negative.max(0)) | (positive.max(0) <= negative.min(0))
    return bool((apart & (features.spread > 0)).any())


def separable(A: Array) -> bool:
    """Whether some θ makes one of the margins Aθ positive and none negative."""
    # Such a θ can be scaled until the mean margin is 1; without one, the mean stays at 0.
    mean = A.mean(axis=0)
    limits = np.append(np.zeros(len(A)), 1.0)
    result = linprog(-mean, A_ub=np.vstack([-A, mean]), b_ub=limits, bounds=(None, None))
    return bool(result.success and -result.fun > 0.5)
