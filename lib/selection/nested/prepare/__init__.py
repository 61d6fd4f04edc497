"""The first stage: a raw table becomes typed columns, a target, folds and findings."""

from lib.selection.nested.prepare.problem import Problem, prepare

__all__ = ["Problem", "prepare"]
