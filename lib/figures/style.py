"""The book's colours, each with one meaning, and its matplotlib settings.

The hues are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
"""

from typing import Any

from cycler import cycler

DATA = "#222222"  # training rows and training error; also all lettering
TEST = "#d55e00"  # held-out rows and held-out error
TRUTH = "#009e73"  # what generated the data
FIT = "#0072b2"  # the model under study; ridge where penalties are compared
LASSO = "#e69f00"  # the L1 penalty
RIVAL = "#cc79a7"  # a further method set beside these
BASELINE = "#8c8c8c"  # no regularization; guide lines
BIAS = "#56b4e9"  # the squared bias, as a part of the error
VARIANCE = "#b5a642"  # the variance, as a part of the error
PAPER = "#ffffff"  # the background of a figure

# For curves that differ only in name, such as the coefficients on a path.
SERIES = (FIT, TEST, TRUTH, RIVAL, LASSO, BIAS, VARIANCE, BASELINE, DATA)

SETTINGS: dict[Any, Any] = {
    "font.size": 10,
    "text.color": DATA,
    "axes.edgecolor": DATA,
    "axes.labelcolor": DATA,
    "axes.linewidth": 0.7,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    # A fixed place and height: the automatic ones jump about while a slider moves.
    "axes.titley": 1.0,
    "legend.loc": "upper left",
    "legend.edgecolor": "none",
    "legend.facecolor": PAPER,
    "legend.fontsize": 9,
    "legend.framealpha": 0.8,
    "legend.handlelength": 1.6,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "xtick.color": DATA,
    "xtick.labelsize": 9,
    "ytick.color": DATA,
    "ytick.labelsize": 9,
    "image.interpolation": "none",
}
