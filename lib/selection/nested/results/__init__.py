"""The third stage: trials and fits become scores, a verdict, models and their pipelines."""

from lib.selection.nested.results.comparison import Comparison, summarize

__all__ = ["Comparison", "summarize"]
