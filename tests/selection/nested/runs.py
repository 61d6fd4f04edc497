"""Short ways to run `compare` and to read its result."""

from lib import selection


def compare(X, y, **options):
    return selection.compare(X, y, resamples=2, **options)


def gain(result):
    return result.scores[result.best].skill.mean


def found(result, kind):
    """The findings of one kind, by column."""
    return {finding.column: finding for finding in result.findings if finding.kind is kind}
