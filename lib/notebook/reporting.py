"""The result of `selection.compare`, in words, tables and figures."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from lib.figures import can_draw, comparisons
from lib.notebook.listings import table
from lib.notebook.output import as_typed, publish
from lib.notebook.pictures import show
from lib.selection.nested import Comparison

NAMED_PATHS, DRAWN_PATHS, LISTED_COEFFICIENTS = 6, 30, 15


def report(result: Comparison, *parts: str) -> None:
    """Show what `selection.compare` found: everything, or only the named parts.

    The parts are "table" (what was done to it), "scores" (with the verdict), "curves", "paths"
    and "coefficients" (with their survival in the bootstrap).
    """
    if not isinstance(result, Comparison):
        raise ValueError(
            f"result must come from selection.compare, not be a {type(result).__name__}"
        )
    if unknown := [part for part in parts if part not in _PARTS]:
        raise ValueError(f"a report has no part {unknown[0]!r}; its parts are {list(_PARTS)}")
    for part in parts or _PARTS:
        _PARTS[part](result)


def _table(result: Comparison) -> None:
    columns = {feature.column for feature in result.features}
    numbers = {feature.column for feature in result.features if feature.level is None}
    target = "a number" if result.classes is None else " or ".join(map(_quoted, result.classes))
    _say(
        f"Rows used: {len(result.rows):,}. Columns used: {len(numbers):,} of numbers and "
        f"{len(columns - numbers):,} of categories. Features made from them: "
        f"{len(result.features):,}. The target is {target}."
    )
    done = [(name, f"left out: {reason}") for name, reason in result.left_out.items()]
    for name, gaps in result.filled.items():
        fill = "the training rows' median" if name in numbers else "a category of their own"
        done.append((name, f"gaps filled with {fill}: {gaps:,}"))
    if done:
        table(pd.DataFrame(done, columns=["column", "what was done"]).astype(str))
    else:
        _say("No column was left out, and no cell needed filling.")
    tabled = ("Filled ", *(f"Left out '{name}':" for name in result.left_out))
    for note in result.notes:
        if not note.startswith(tabled):
            _say(note)


def _scores(result: Comparison) -> None:
    _say(result.verdict, "strong")
    scores = result.scores.values()
    losses = np.array([score.loss.mean for score in scores])
    columns: dict[str, object] = {"method": list(result.scores)}
    if result.classes is None:
        columns["RMSE"] = _rounded(np.sqrt(losses))
    else:
        columns |= {"log loss": losses, "accuracy": [score.accuracy for score in scores]}
    columns["gain"] = [score.skill.mean for score in scores]
    columns["from"] = [score.skill.low for score in scores]
    columns["to"] = [score.skill.high for score in scores]
    columns["λ"] = _rounded(m.lam if m.curve else np.nan for m in result.models.values())
    shares = dict.fromkeys(["accuracy", "gain", "from", "to"], ",.1%")
    table(columns, {"RMSE": ",.12g", "λ": ",.12g", "log loss": ".3f", **shares})
    alt = "Each method's gain over the baseline, and how far it is behind the best, with intervals."
    show(comparisons.draw_scores(result), alt=alt)


def _curves(result: Comparison) -> None:
    alt = "Validation loss against λ for ridge, the lasso and the elastic net, with each minimum."
    show(comparisons.draw_curves(result), alt=alt)


def _paths(result: Comparison) -> None:
    model = next(model for model in result.models.values() if model.path is not None)
    assert model.path is not None
    sizes = np.abs([model.path.coefs[-1], model.coef]) * result.spreads
    # Twin features tie, and round-off must not choose between them.
    order = np.lexsort(-np.round(sizes / (sizes.max() or 1), 8)).tolist()
    named, others = order[:NAMED_PATHS], order[NAMED_PATHS:DRAWN_PATHS]
    alt = "The weights of ridge, the lasso and the elastic net shrink toward zero as λ grows."
    show(comparisons.draw_paths(result, named, others), alt=alt)
    names = [result.features[j].name for j in named]
    if not all(map(can_draw, names)):
        table({"no.": range(1, len(names) + 1), "feature": names})
    if len(order) > DRAWN_PATHS:
        _say(f"The {DRAWN_PATHS} weightiest of the {len(order):,} features are drawn.")


def _coefficients(result: Comparison) -> None:
    chosen = result.coefficients
    if chosen.empty:
        _say(f"The chosen model ({result.best}) uses no feature, so it has no weights to show.")
        return
    if not result.beats_baseline:
        _say("No model was shown to beat the baseline, so these weights may be noise.", "strong")
    top = chosen.head(LISTED_COEFFICIENTS)
    raises = (
        "the prediction" if result.classes is None else f"the odds of {_quoted(result.classes[1])}"
    )
    _say(
        f"Features in the chosen model ({result.best}): {len(chosen):,} of "
        f"{len(result.features):,}{f', with the top {len(top)} below' * (len(top) < len(chosen))}. "
        f"A positive weight raises {raises}. Lines span the middle 95% of "
        f"{len(result.bootstrap.coefs):,} refits to resampled {result.bootstrap.unit}."
    )
    alt = "The largest weights by name, with their range and survival in the bootstrap."
    show(comparisons.draw_coefficients(result, len(top)), alt=alt)
    columns = {"no.": range(1, len(top) + 1), "feature": top.index.tolist()}
    columns |= {"per unit": _rounded(top["coef"]), "per s.d.": _rounded(top["per_sd"])}
    formats = {"per unit": ",.12g", "per s.d.": ",.12g", "survival": ".0%"}
    table(columns | {"survival": top["survival"].tolist()}, formats)


def _quoted(label: object) -> str:
    return f"“{label:.12g}”" if isinstance(label, float) else f"“{label}”"


def _rounded(values: Iterable[float]) -> list[float]:
    return [float(f"{value:.3g}") for value in values]


def _say(text: str, tag: str = "span") -> None:
    look = "margin:0.4em 0;padding-left:1em;border-left:2px solid #8884;overflow-wrap:anywhere"
    opening = f'<p class="mathjax_ignore" style="{look}">'
    publish({"text/html": f"{opening}<{tag}>{as_typed(text)}</{tag}></p>", "text/plain": text})


_PARTS = {
    "table": _table,
    "scores": _scores,
    "curves": _curves,
    "paths": _paths,
    "coefficients": _coefficients,
}
