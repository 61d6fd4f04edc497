"""What a report on `selection.compare` says."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
import pandas as pd

from lib.figures import can_draw, comparisons
from lib.report import captions, guide
from lib.report.blocks import Block, Paragraph, Picture, Section, tabulate
from lib.report.findings import Reword, account, full_list
from lib.report.new_rows import label_text
from lib.selection import Comparison, FindingKind
from lib.selection.nested.results.notes import LEFT_OUT

NAMED_PATHS, DRAWN_PATHS, LISTED_COEFFICIENTS = 6, 30, 15
# The table of columns says these already.
TABLED = {*LEFT_OUT, FindingKind.GAPS_IN_NUMBERS, FindingKind.GAPS_IN_CATEGORIES}


def build(result: Comparison, *parts: str, reword: Reword = str) -> list[Section]:
    """The report on a comparison as plain data, for `as_text` or `as_page` to lay out.

    Parameters
    ----------
    result
        What `selection.compare` returned.
    *parts
        Any of "table" (what was done to it), "scores" (with the verdict), "curves", "paths" and
        "coefficients" (with their survival in the bootstrap). With none, all of them.
    reword
        Applied to each sentence about the table. Those name the arguments of `compare`, which a
        program may know by other names.

    Returns
    -------
    list of Section
        One for each part, in the order given.

    Examples
    --------
    >>> from lib import data, report, selection
    >>> X, y = data.linear_problem(60, [2, -1, 0])
    >>> (scores,) = report.build(selection.compare(X, y, resamples=5), "scores")
    >>> [type(block).__name__ for block in scores.blocks]
    ['Paragraph', 'Table', 'Picture']
    >>> scores.blocks[1].header
    ('method', 'RMSE', 'gain', 'from', 'to', 'λ')
    """
    if not isinstance(result, Comparison):
        raise ValueError(
            f"result must come from selection.compare, not be a {type(result).__name__}"
        )
    # The blocks are generators, so only the figures that are asked for get drawn.
    known = {
        "table": ("What was done to the table", _table(result, reword), guide.TABLE),
        "scores": ("How the methods compare", _scores(result), guide.scores(result)),
        "curves": ("How the penalty was chosen", _curves(result), guide.CURVES),
        "paths": ("How the weights shrink", _paths(result), guide.PATHS),
        "coefficients": ("What the model uses", _coefficients(result), guide.coefficients(result)),
    }
    if unknown := [part for part in parts if part not in known]:
        raise ValueError(f"a report has no part {unknown[0]!r}; its parts are {list(known)}")
    sections = {
        part: Section(heading, tuple(blocks), explanation)
        for part, (heading, blocks, explanation) in known.items()
        if part in parts or not parts
    }
    return [sections[part] for part in parts or known]


def _table(result: Comparison, reword: Reword) -> Iterator[Block]:
    columns = {feature.column for feature in result.features}
    numbers = {feature.column for feature in result.features if feature.level is None}
    target = "a number" if result.classes is None else " or ".join(map(quoted, result.classes))
    yield Paragraph(
        f"Rows used: {len(result.rows):,}. Columns used: {len(numbers):,} of numbers and "
        f"{len(columns - numbers):,} of categories. Features made from them: "
        f"{len(result.features):,}. The target is {target}."
    )
    done = [(name, f"left out: {reword(reason)}") for name, reason in result.left_out.items()]
    for name, gaps in result.filled.items():
        fill = "the training rows' median" if name in numbers else "a category of their own"
        done.append((name, f"{gaps:,} gap{'s' * (gaps > 1)} filled with {fill}"))
    if done:
        yield tabulate(pd.DataFrame(done, columns=["column", "what was done"]).astype(str))
    else:
        yield Paragraph("No column was left out, and no cell needed filling.")
    yield from map(Paragraph, account((f for f in result.findings if f.kind not in TABLED), reword))
    yield from full_list(result.findings)


def _scores(result: Comparison) -> Iterator[Block]:
    yield Paragraph(result.verdict, strong=True)
    scores = result.scores.values()
    losses = np.array([score.loss.mean for score in scores])
    table = pd.DataFrame({"method": list(result.scores)})
    if result.classes is None:
        table["RMSE"] = rounded(np.sqrt(losses))
    else:
        table["log loss"] = losses
        table["accuracy"] = [score.accuracy for score in scores]
    table[["gain", "from", "to"]] = [(s.skill.mean, s.skill.low, s.skill.high) for s in scores]
    table["λ"] = rounded(model.lam if model.curve else np.nan for model in result.models.values())
    shares = dict.fromkeys(["accuracy", "gain", "from", "to"], ",.1%")
    yield tabulate(table, {"RMSE": ",.12g", "λ": ",.12g", "log loss": ".3f", **shares})
    alt = "Each method's gain over the baseline, and how far it is behind the best, with intervals."
    yield Picture(comparisons.draw_scores(result), alt, captions.SCORES)


def _curves(result: Comparison) -> Iterator[Block]:
    alt = "Validation loss against λ for ridge, the lasso and the elastic net, with each minimum."
    yield Picture(comparisons.draw_curves(result), alt, captions.CURVES)


def _paths(result: Comparison) -> Iterator[Block]:
    model = next(model for model in result.models.values() if model.path is not None)
    assert model.path is not None
    sizes = np.abs([model.path.coefs[-1], model.coef]) * result.spreads
    # Twin features tie, and round-off must not choose between them.
    order = np.lexsort(-np.round(sizes / (sizes.max() or 1), 8)).tolist()
    named, others = order[:NAMED_PATHS], order[NAMED_PATHS:DRAWN_PATHS]
    alt = "The weights of ridge, the lasso and the elastic net shrink toward zero as λ grows."
    yield Picture(comparisons.draw_paths(result, named, others), alt, captions.PATHS)
    names = [result.features[j].name for j in named]
    if not all(map(can_draw, names)):
        yield tabulate(pd.DataFrame({"no.": range(1, len(names) + 1), "feature": names}))
    if len(order) > DRAWN_PATHS:
        yield Paragraph(f"The {DRAWN_PATHS} weightiest of the {len(order):,} features are drawn.")


def _coefficients(result: Comparison) -> Iterator[Block]:
    chosen = result.coefficients
    if chosen.empty:
        yield Paragraph(
            f"The chosen model ({result.best}) uses no feature, so it has no weights to show."
        )
        return
    if not result.beats_baseline:
        doubt = "No model was shown to beat the baseline, so these weights may be noise."
        yield Paragraph(doubt, strong=True)
    top = chosen.head(LISTED_COEFFICIENTS)
    raises = (
        "the prediction" if result.classes is None else f"the odds of {quoted(result.classes[1])}"
    )
    yield Paragraph(
        f"Features in the chosen model ({result.best}): {len(chosen):,} of "
        f"{len(result.features):,}{f', with the top {len(top)} below' * (len(top) < len(chosen))}. "
        f"A positive weight raises {raises}. Lines span the middle 95% of "
        f"{len(result.bootstrap.coefs):,} refits to resampled {result.bootstrap.unit}."
    )
    alt = "The largest weights by name, with their range and survival in the bootstrap."
    yield Picture(comparisons.draw_coefficients(result, len(top)), alt, captions.COEFFICIENTS)
    table = pd.DataFrame({"no.": range(1, len(top) + 1), "feature": top.index.tolist()})
    table["per unit"], table["per s.d."] = rounded(top["coef"]), rounded(top["per_sd"])
    table["survival"] = top["survival"].tolist()
    yield tabulate(table, {"per unit": ",.12g", "per s.d.": ",.12g", "survival": ".0%"})


def quoted(label: Hashable) -> str:
    """A class in quotation marks."""
    return f"“{label_text(label)}”"


def rounded(values: Iterable[float]) -> list[float]:
    """Each value to three significant digits."""
    return [float(f"{value:.3g}") for value in values]
