"""The sections that put a report's verdict and predictions in a few plain words."""

import numpy as np
import pandas as pd

from lib.report import guide
from lib.report.blocks import Block, Paragraph, Section, tabulate
from lib.report.contents import rounded
from lib.report.findings import Reword, account, full_list
from lib.report.new_rows import label_text
from lib.selection import Comparison, Finding

SHOWN_PREDICTIONS, SHOWN_FINDINGS = 5, 10


def on_verdict(result: Comparison) -> Section:
    """The verdict, and its size in the target's own terms."""
    blocks = [Paragraph(result.verdict, strong=True)]
    if result.beats_baseline:
        blocks.append(Paragraph(_in_plain_terms(result)))
    return Section("The verdict", tuple(blocks), guide.SUMMARY)


def on_urgent(notes: list[str]) -> Section:
    """The first few `notes` on what may be mistakes in the table."""
    blocks = list(map(Paragraph, notes[:SHOWN_FINDINGS]))
    if (more := len(notes) - SHOWN_FINDINGS) > 0:
        blocks.append(Paragraph(f"And {more:,} more, under “What was done to the table”."))
    return Section("Check these first", tuple(blocks), guide.URGENT)


def on_predictions(
    result: Comparison, table: pd.DataFrame, findings: list[Finding], reword: Reword
) -> Section:
    """How many rows `predictions` predicted, the `findings` on them, and the first few."""
    made = int(table["prediction"].count())
    text = f"Rows predicted by the chosen model ({result.best}): {made:,}."
    if made < len(table):
        text += f" Rows left blank, as they have nothing to predict from: {len(table) - made:,}."
    first = table.head(SHOWN_PREDICTIONS).copy()
    if result.classes is None:
        formats = {"prediction": f",.{max(0, 2 - int(np.log10(result.y.std())))}f"}
    else:
        first["prediction"] = first["prediction"].map(label_text, na_action="ignore")
        formats = {table.columns[-1]: ".1%"}
    blocks: list[Block] = list(map(Paragraph, [text, *account(findings, reword)]))
    blocks += [*full_list(findings), tabulate(first, formats)]
    return Section("Predictions", tuple(blocks), guide.PREDICTIONS)


def _in_plain_terms(result: Comparison) -> str:
    best, baseline = result.scores[result.best], result.scores["baseline"]
    if result.classes is None:
        ours, theirs = rounded(np.sqrt([best.loss.mean, baseline.loss.mean]))
        return (
            f"On rows that it had not seen, its typical miss (RMSE) is {ours:,.12g}, against "
            f"{theirs:,.12g} for always guessing the mean."
        )
    return (
        f"Of rows that it had not seen, it puts {best.accuracy:.1%} in the right class, against "
        f"{baseline.accuracy:.1%} for always guessing the commoner one."
    )
