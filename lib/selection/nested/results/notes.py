"""Findings in words."""

from lib.selection.nested.prepare.findings import Finding, Kind

NAMED = 3

LEFT_OUT = {
    Kind.EMPTY: "it is empty",
    Kind.CONSTANT: "it is constant",
    Kind.DATES: "it holds dates or times; derive numbers from it, such as the year",
    Kind.ID: "its name and whole numbers mark it as an id",
    Kind.REPEATED_ID: (
        "it is an id that several rows share; name it as `groups` to predict for new ones, or "
        "list it in `keep` to predict for the same ones"
    ),
    Kind.COUNTER: "it only counts the rows; if it measures something, list it in `keep`",
    Kind.FREE_TEXT: (
        "most of its cells differ, like an id or free text; if rows that share a value belong "
        "together, name it as `groups`"
    ),
    Kind.NUMBERS_AS_TEXT: "its numbers are stored as text; convert them to numbers",
    Kind.GROUP_LABELS: "it labels the groups",
    Kind.COPY_OF_TARGET: "it is a copy of the target",
}
# {cells} names a few cells and {levels} a few levels. {n:noun} is the count, as in "2 rows".
_SENTENCES = {
    Kind.NO_TARGET: "Left out {n:row} without a target.",
    Kind.WILD_TARGET: (
        "Left out {n:row} whose target looks like a mistake or a code for a gap: {cells}. "
        "If the target is right there, list it in `keep`."
    ),
    Kind.CONTRADICTED_CELLS: (
        "Left out {n:row} whose '{column}' looks like a mistake, as the target follows the "
        "column's other far-off cells but not these: {cells}."
    ),
    Kind.TARGET_SPELLINGS: (
        "Merged spellings of the target that differ only in letter case or spacing."
    ),
    Kind.FEW_TARGET_VALUES: (
        "The target has only {n:different value}, and is predicted as a quantity. "
        "If they stand for classes, merge them into two."
    ),
    Kind.LIKELY_LEAK: (
        "'{column}' alone all but determines the target, which is a likely leak. "
        "Drop it unless it is known before the target is."
    ),
    Kind.MISSING_CODES: "Read {n:cell} of '{column}' as a code for a gap: {cells}.",
    Kind.WILD_CELLS: "Treated {n:far-off cell} of '{column}' as missing: {cells}.",
    Kind.CAPPED_TAIL: "Capped {n:far-off cell} of '{column}' at a less extreme value: {cells}.",
    Kind.KEPT_TAIL: "Kept {n:far-off cell} of '{column}' unchanged: {cells}.",
    Kind.GAPS_IN_NUMBERS: "Filled {n:missing cell} of '{column}' with the training rows' median.",
    Kind.GAPS_IN_CATEGORIES: "Filled {n:missing cell} of '{column}' with a category of their own.",
    Kind.NUMBERS_AS_LEVELS: "'{column}' holds numbers as labels; each is its own category.",
    Kind.MERGED_LEVELS: "Merged {n:other spelling} in '{column}' with the commonest: {levels}.",
    Kind.RARE_LEVELS: "Gave no weight to {n:rare level} of '{column}': {levels}.",
    Kind.UNSEEN_LEVELS: "In {n:row}, '{column}' has a level that the model never saw: {levels}.",
    Kind.COPIED_ROWS: (
        "Found {n:row} copying an earlier row. No inner or outer fold trains on a copy of a row "
        "that it tests. Each copy still counts in the fit: delete any that are mistakes."
    ),
    Kind.GROUPED_FOLDS: "Each group stays on one side of every split, in inner and outer folds.",
    Kind.ORDERED_FOLDS: "Inner and outer folds train only on rows earlier than those they test.",
    Kind.SKIPPED_FOLDS: "Left out {n:outer fold} with too few rows or one class.",
    Kind.SKIPPED_RESAMPLES: "Left out {n:resample} with no fit.",
}


class _Count(int):
    def __format__(self, noun: str) -> str:
        return f"{int(self):,} {noun}{'' if self == 1 else 's'}"


def describe_finding(finding: Finding) -> str:
    """A finding in words, for the owner of the table. Rows are counted from 1.

    Parameters
    ----------
    finding
        One of a comparison's `findings`, or of what its `findings_in` returns.

    Returns
    -------
    str
        What was noticed and done, and any cure. At most three cells or levels are named.

    Examples
    --------
    >>> from lib.selection import Finding, FindingKind, describe_finding
    >>> describe_finding(Finding(FindingKind.WILD_CELLS, "age", 1, rows=(7,), values=(450.0,)))
    "Treated 1 far-off cell of 'age' as missing: 450 in row 8."
    """
    if finding.kind in LEFT_OUT:
        return f"Left out '{finding.column}': {LEFT_OUT[finding.kind]}."
    if why := why_no_fit(finding):
        return f"There is no unpenalized fit: {why}."
    values = [f"'{v}'" if isinstance(v, str) else f"{v:.12g}" for v in finding.values[:NAMED]]
    cells = [
        f"{value} in row {row + 1:,}" for value, row in zip(values, finding.rows, strict=False)
    ]
    more = f" and {len(finding.values) - NAMED:,} more" * (len(finding.values) > NAMED)
    return _SENTENCES[finding.kind].format(
        n=_Count(finding.count),
        column=finding.column,
        cells=", ".join(cells) + more,
        levels=", ".join(values) + more,
    )


def set_aside(rows: int) -> str:
    """What a verdict adds if rows were left out as mistakes, since that raises its scores."""
    return f" This leaves out {_Count(rows):row} that seemed mistaken." if rows else ""


def why_no_fit(finding: Finding) -> str:
    """The reason that the unpenalized fit is missing, or "" if the finding gives none."""
    if finding.kind is Kind.TOO_FEW_ROWS:
        return (
            f"a training set has {finding.values[0]:,} features and only {finding.count:,} rows, "
            "too few to determine it"
        )
    if finding.kind is Kind.SEPARABLE:
        return "the features separate the classes, wholly or in part, so its weights diverge"
    return ""
