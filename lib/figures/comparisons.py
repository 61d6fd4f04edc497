"""The pictures of a report on `selection.compare`."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lib.figures.curves import coefficient_paths, cursor, intervals
from lib.figures.layout import panels
from lib.figures.names import FONT_SIZE, label_rows, name_labels, rows_height
from lib.figures.numbers import number_label
from lib.figures.style import BASELINE, FIT, LASSO, RIVAL, SERIES
from lib.selection.nested import Comparison

PENALTIES = {"ridge": FIT, "lasso": LASSO, "elastic net": RIVAL}


def draw_scores(result: Comparison) -> Figure:
    """Each method's gain over the baseline, and the best method's gain over it."""
    figure, both = panels(2, height=2.4, left=1.0, right=0.3)
    titles = {"skill": "Gain over the baseline", "behind_best": "Gain by the best over each"}
    for axes, (field, title) in zip(both, titles.items(), strict=True):
        gains = [getattr(score, field) for score in result.scores.values()]
        ends = np.array([(gain.mean, gain.low, gain.high) for gain in gains])
        # An unpenalized fit can be so bad that it would squeeze the others into a point.
        means, lows, highs = np.maximum(ends, -1).T
        intervals(axes, list(result.scores), means, lows, highs)
        beyond = np.flatnonzero(ends[:, 1] < -1)
        axes.plot(lows[beyond], beyond, "<", color=FIT, markersize=8)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set(title=title, xlabel=f"loss saved ({result.level:.0%} interval)")
    return figure


def draw_curves(result: Comparison) -> Figure:
    """The three validation curves, each with its chosen λ and a band of one standard error."""
    figure, axes = panels(width=4.6, left=0.85, right=1.15)
    floors, ceilings = [], []
    for method, colour in PENALTIES.items():
        curve = result.models[method].curve
        assert curve is not None
        band = np.maximum(curve.mean + np.outer([-1, 0, 1], curve.standard_error), 0)
        low, mean, high = np.sqrt(band) if result.classes is None else band
        axes.fill_between(curve.lams, low, high, color=colour, alpha=0.12, linewidth=0)
        axes.plot(curve.lams, mean, color=colour, label=method)
        axes.plot(curve.best_lam, mean[curve.best_index], "o", color=colour, markersize=7)
        floors.append(low.min())
        ceilings.append(high[np.argmax(curve.lams)])
    floor, ceiling = min(floors), max(ceilings)
    margin = max(0.1 * (ceiling - floor), 0.02 * ceiling)
    loss = "RMSE" if result.classes is None else "log loss"
    axes.set(xscale="log", xlabel="λ", ylabel=f"validation {loss}", title="Dots: the chosen λ")
    axes.set_ylim(max(floor - margin, 0), ceiling + 2 * margin)
    axes.yaxis.set_major_formatter(lambda value, _: number_label(value, 4))
    axes.legend(bbox_to_anchor=(1, 1))
    return figure


def draw_paths(result: Comparison, named: Sequence[int], others: Sequence[int]) -> Figure:
    """The three paths, with the features at the positions `named` in colour, and a key to them."""
    labels = name_labels([result.features[j].name for j in named], width=2.7)
    figure, (*three, key) = panels(4, height=max(2.7, rows_height(labels)), left=0.9)
    for axes, method in zip(three, PENALTIES, strict=True):
        model = result.models[method]
        assert model.path is not None
        lams, per_sd = model.path.lams, model.path.coefs * result.spreads
        axes.set(xscale="log", xlabel="λ", ylabel="weight per s.d.", title=method.capitalize())
        axes.plot(lams, per_sd[:, list(others)], color=BASELINE, linewidth=0.5, alpha=0.5)
        coefficient_paths(axes, lams, per_sd[:, list(named)])
        cursor(axes, model.lam)
        axes.yaxis.set_major_formatter(lambda value, _: number_label(value))
    rows = label_rows(key, labels)
    key.set(xlim=(0, 1), ylim=(max(key.get_ylim()[0], 11), 0), yticks=[], xticks=[])
    key.set_axis_off()
    for row, label, colour in zip(rows, labels, SERIES, strict=False):
        key.plot([-0.16, -0.06], [row, row], color=colour, clip_on=False)
        key.text(-0.03, row, label, va="center", fontsize=FONT_SIZE, parse_math=False)
    return figure


def draw_coefficients(result: Comparison, count: int) -> Figure:
    """The `count` weightiest coefficients, their range over the resamples and their survival."""
    top = result.coefficients.head(count)
    labels = name_labels(top.index.tolist(), width=1.75)
    figure, axes = panels(width=4.6, height=rows_height(labels), left=1.95, right=0.65)
    rows, spreads = label_rows(axes, labels), top["per_sd"] / top["coef"]
    axes.axvline(0, color=BASELINE, linewidth=1)
    axes.hlines(rows, top["low"] * spreads, top["high"] * spreads, color=FIT)
    axes.plot(top["per_sd"], rows, "o", color=FIT)
    margin = axes.get_yaxis_transform()
    for row, share in zip(rows, top["survival"], strict=True):
        axes.text(
            1.3, row, f"{share:.0%}", transform=margin, ha="right", va="center", size=FONT_SIZE
        )
    axes.text(1.3, -0.3, "survival", transform=margin, ha="right", va="bottom", size=FONT_SIZE)
    axes.xaxis.set_major_locator(MaxNLocator(3))
    axes.xaxis.set_major_formatter(lambda value, _: number_label(value))
    axes.set_xlabel("weight per standard deviation")
    return figure
