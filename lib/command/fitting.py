"""The stages of `compare`, with a look at the second file before the slow one."""

from collections.abc import Sequence
from dataclasses import replace

from lib.command.arguments import Settings
from lib.command.reading import FOLDS, Examples, check_new_rows
from lib.command.terminal import stages
from lib.command.wording import about
from lib.selection import Comparison
from lib.selection.nested.fit import hold_contest
from lib.selection.nested.prepare import prepare
from lib.selection.nested.results import summarize

RESAMPLES = 100


def fit(examples: Examples, settings: Settings, names: Sequence[str]) -> Comparison:
    """What `compare` gives, except that its findings count the file's blank rows too."""
    X, y, groups, ordered = examples.X, examples.y, examples.groups, examples.ordered
    with about(settings.file, names):
        problem = prepare(X, y, FOLDS, groups, ordered, settings.keep, settings.seed)
    if settings.predict is not None:
        used = [column.name for column in problem.schema.quantities]
        used += [column.name for column in problem.schema.categories]
        with about(settings.predict, names):
            check_new_rows(settings.predict, X[used], settings)

    bars = stages("Comparing the methods", "Refitting the best one")
    with about(settings.file, names), bars as progress:
        result = summarize(problem, hold_contest(problem, RESAMPLES, progress))
    findings = (
        replace(finding, rows=tuple(examples.positions[list(finding.rows)].tolist()))
        for finding in result.findings
    )
    return replace(result, findings=tuple(findings))
