"""What the command writes, and what it says at the end."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from lib import report
from lib.command.arguments import Settings, version
from lib.command.columns import by_flag
from lib.command.folder import PREDICTIONS, REPORT, Folder
from lib.command.terminal import say
from lib.command.wording import about, rewording
from lib.report import Paragraph, Section, Table, overview
from lib.report.findings import account, some_columns
from lib.selection import Comparison, Finding

SAID_FINDINGS = 4


@dataclass(frozen=True, eq=False)
class Predicted:
    """The `table` of predictions, and the `findings` on its rows."""

    table: pd.DataFrame
    findings: list[Finding]


def predict(
    result: Comparison, like: pd.DataFrame, settings: Settings, names: Sequence[str]
) -> Predicted | None:
    """The second file's rows, if there is one. `names` are the first file's."""
    if settings.predict is None:
        return None
    with about(settings.predict, names):
        rows = report.read_new_rows(
            settings.predict, result, like, settings.ids or None, keep_totals=settings.keep_totals
        )
        return Predicted(report.predictions(result, rows), report.findings_on(result, rows))


def deliver(
    result: Comparison,
    predicted: Predicted | None,
    settings: Settings,
    folder: Folder,
    names: Sequence[str],
) -> None:
    """Write the report and any predictions, and print the verdict."""
    reword = rewording(names)
    urgent = account((finding for finding in result.findings if finding.urgent), reword)
    verdict = overview.on_verdict(result)
    parts = "scores", "coefficients", "table", "curves", "paths"
    scores, weights, *details = report.build(result, *parts, reword=reword)
    sections = [verdict]
    if urgent:
        sections.append(overview.on_urgent(urgent))
    unsaid = tuple(block for block in scores.blocks if block not in verdict.blocks)
    sections += [replace(scores, blocks=unsaid), weights]
    on_new_rows, csv = [], None
    if predicted is not None:
        on_new_rows = account(predicted.findings, reword)
        sections.append(
            overview.on_predictions(result, predicted.table, predicted.findings, reword)
        )
        csv = report.as_csv(predicted.table)
    title = f"Predicting {settings.target} from {settings.file.name}"
    page = report.as_page([*sections, *details, _settings(settings)], title)

    had_predictions = (folder.path / PREDICTIONS).exists()
    folder.save(page.encode(errors="replace"), csv)

    lines = [block.text for block in verdict.blocks if isinstance(block, Paragraph)]
    if result.left_out:
        lines.append(f"Left out {some_columns(list(result.left_out))}; the report says why.")
    lines += [*_listed("Check these:", urgent), *_listed("In the new rows:", on_new_rows)]
    lines += ["", f"Wrote {folder.path / REPORT}"]
    if predicted is not None:
        lines.append(f"Wrote {folder.path / PREDICTIONS} ({_counted(predicted.table)})")
    elif had_predictions:
        lines.append(f"Removed {folder.path / PREDICTIONS}, which belonged to the earlier report")
    say(lines, sys.stdout)


def _listed(heading: str, sentences: list[str]) -> Iterator[str]:
    if sentences:
        yield from ("", heading, *(f"- {sentence}" for sentence in sentences[:SAID_FINDINGS]))
    if len(sentences) > SAID_FINDINGS:
        yield f"- And {len(sentences) - SAID_FINDINGS:,} more in the report."


def _counted(predicted: pd.DataFrame) -> str:
    rows, blank = len(predicted), predicted["prediction"].isna().sum()
    return f"{rows:,} row{'s' * (rows > 1)}" + (f", {blank:,} blank" if blank else "")


def _settings(settings: Settings) -> Section:
    """Files go by their names alone, as a report gets passed on."""
    values = {"FILE": settings.file.name}
    values["--predict"] = settings.predict.name if settings.predict else ""
    for flag, names in by_flag(settings).items():
        values[flag] = ", ".join(f"“{name}”" for name in names)
    if settings.time_order is True:
        values["--time-order"] = "the rows run oldest first"
    values["--keep-totals"] = "given" if settings.keep_totals else ""
    values["--seed"] = str(settings.seed)
    rows = tuple((flag, value or "not given") for flag, value in values.items())
    credit = f"Made by regularize {version()}, from the book Regularization, Checked."
    return Section("Settings", (Table(("setting", "value"), rows, (False, False)),), (credit,))
