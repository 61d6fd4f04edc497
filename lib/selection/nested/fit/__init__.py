"""The second stage: every method is tuned and scored on the folds, and fitted to all rows."""

from lib.selection.nested.fit.contest import Contest, hold_contest

__all__ = ["Contest", "hold_contest"]
