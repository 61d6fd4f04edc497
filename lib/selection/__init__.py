"""Choosing and judging models: cross-validation, bias and variance, and paired comparisons."""

from lib.selection.cross_validation import CrossValidation, cross_validate
from lib.selection.curves import ValidationCurve
from lib.selection.error_terms import BiasVariance, bias_variance, decompose, refit_predictions
from lib.selection.intervals import Interval, mean_interval, paired_interval
from lib.selection.leave_one_out import ridge_gcv, ridge_leave_one_out
from lib.selection.nested import (
    Bootstrap,
    Comparison,
    Feature,
    Finding,
    FindingKind,
    Model,
    Score,
    compare,
    describe_finding,
)
from lib.selection.smoother import effective_dof, smoother_matrix

__all__ = [
    "BiasVariance",
    "Bootstrap",
    "Comparison",
    "CrossValidation",
    "Feature",
    "Finding",
    "FindingKind",
    "Interval",
    "Model",
    "Score",
    "ValidationCurve",
    "bias_variance",
    "compare",
    "cross_validate",
    "decompose",
    "describe_finding",
    "effective_dof",
    "mean_interval",
    "paired_interval",
    "refit_predictions",
    "ridge_gcv",
    "ridge_leave_one_out",
    "smoother_matrix",
]
