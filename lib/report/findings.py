"""Findings for a reader: a short account with the urgent ones first, and a full list."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from lib.report.blocks import Table
from lib.selection import Finding, FindingKind, describe_finding

Reword = Callable[[str], str]
NAMED_COLUMNS = 3
# These put the verdict itself in doubt.
GRAVEST = {FindingKind.LIKELY_LEAK, FindingKind.REPEATED_ID, FindingKind.FEW_TARGET_VALUES}
# Routine in a wide table, where a sentence for each column would bury the other findings.
GATHERED = {
    FindingKind.CAPPED_TAIL: "Capped {count:,} far-off cells at less extreme values, in {columns}.",
    FindingKind.KEPT_TAIL: "Kept {count:,} far-off cells unchanged, in {columns}.",
    FindingKind.RARE_LEVELS: "Gave no weight to {count:,} rare levels, in {columns}.",
    FindingKind.MERGED_LEVELS: "Merged {count:,} other spellings with the commonest, in {columns}.",
    FindingKind.NUMBERS_AS_LEVELS: "Took numbers for labels, each its own category, in {columns}.",
}
# What became of the cells or levels that a finding names.
FATES = {
    FindingKind.WILD_TARGET: "row left out",
    FindingKind.MISSING_CODES: "read as a gap",
    FindingKind.WILD_CELLS: "treated as missing",
    FindingKind.UNSEEN_LEVELS: "never seen, so no weight",
    FindingKind.CAPPED_TAIL: "capped",
    FindingKind.KEPT_TAIL: "kept unchanged",
    FindingKind.MERGED_LEVELS: "merged with another spelling",
    FindingKind.RARE_LEVELS: "rare, so no weight",
}


def account(findings: Iterable[Finding], reword: Reword = str) -> list[str]:
    """Sentences, the most urgent first. A routine finding in many columns gets just one."""
    kinds: dict[FindingKind, list[Finding]] = {}
    for finding in sorted(findings, key=_urgency):
        kinds.setdefault(finding.kind, []).append(finding)
    sentences = []
    for kind, alike in kinds.items():
        if kind in GATHERED and len(alike) > 2:
            largest = [one.column for one in sorted(alike, key=lambda one: -one.count)]
            count, columns = sum(one.count for one in alike), some_columns(largest)
            sentences.append(GATHERED[kind].format(count=count, columns=columns))
        else:
            sentences += (reword(describe_finding(one)) for one in alike)
    return sentences


def some_columns(names: Sequence[Hashable]) -> str:
    """The first few names, and how many others there are."""
    shown = len(names) if len(names) <= NAMED_COLUMNS + 1 else NAMED_COLUMNS
    others = [f"{len(names) - shown:,} more columns"] if shown < len(names) else []
    *first, last = [f"'{name}'" for name in names[:shown]] + others
    return f"{', '.join(first)} and {last}" if first else last


def full_list(findings: Iterable[Finding]) -> list[Table]:
    """A folded table of every cell and level that the findings name, if they name any."""
    rows = tuple(
        ("the target" if one.column is None else str(one.column), FATES[one.kind], _named(one))
        for one in sorted(findings, key=_urgency)
        if one.kind in FATES
    )
    header, fold = ("column", "what was done", "to which"), "Every cell and level concerned"
    return [Table(header, rows, (False,) * 3, fold)] if rows else []


def _urgency(finding: Finding) -> tuple[bool, bool]:
    return finding.kind not in GRAVEST, not finding.urgent


def _named(finding: Finding) -> str:
    values = [f"'{v}'" if isinstance(v, str) else f"{v:.12g}" for v in finding.values]
    rows = [str(row + 1) for row in finding.rows]
    if finding.kind is FindingKind.UNSEEN_LEVELS:
        return f"{', '.join(values)} in row{'s' * (len(rows) > 1)} {', '.join(rows)}"
    return ", ".join(map("{} in row {}".format, values, rows) if rows else values)
