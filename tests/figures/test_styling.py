import io
import pickle

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from lib import figures
from lib.figures import layout
from lib.figures.style import SETTINGS


def lettered(axes):
    axes.plot([0, 1], [1, 3], "o-", label="first")
    axes.plot([0, 1], [2, 1], color="C1", label="second")
    axes.set(title="title", xlabel="x", ylabel="y")
    axes.text(0.5, 2, "text")
    axes.legend(title="legend")


def with_colorbar(figure, axes):
    bar = figure.colorbar(axes.imshow(np.eye(3)))
    bar.set_label("shade")
    bar.ax.set_title("key")


def with_moved_spine(figure, axes):
    axes.spines["bottom"].set_position("center")
    axes.xaxis.set_ticks([0.2, 0.4], ["a", "b"])


ADDITIONS = {
    "lines and words": lambda figure, axes: lettered(axes),
    "bars and dots": lambda figure, axes: (axes.bar([0], [1]), axes.scatter([0], [2])),
    "colorbar": with_colorbar,
    "twin": lambda figure, axes: lettered(axes.twinx()),
    "inset": lambda figure, axes: lettered(axes.inset_axes((0.4, 0.4, 0.5, 0.5))),
    "secondary": lambda figure, axes: axes.secondary_xaxis("top").set_xlabel("above"),
    "new axes": lambda figure, axes: lettered(figure.subplots(2)[1]),
    "polar": lambda figure, axes: lettered(figure.add_subplot(projection="polar")),
    "3d": lambda figure, axes: lettered_3d(figure.add_subplot(projection="3d")),
    "titles": lambda figure, axes: (figure.suptitle("all"), axes.figure.supxlabel("one")),
    "ticks": with_moved_spine,
    "cleared": lambda figure, axes: (axes.clear(), lettered(axes)),
}


def lettered_3d(axes):
    axes.plot([0, 1], [0, 1], [0, 1])
    axes.zaxis.set_ticks([0, 1], ["low", "high"])


def pixels(figure):
    image = io.BytesIO()
    figure.savefig(image, format="raw", dpi=50)
    return image.getvalue()


def drawn(addition):
    figure, axes = figures.panels()
    ADDITIONS[addition](figure, axes)
    return figure


@pytest.mark.parametrize("addition", ADDITIONS)
def test_later_additions_look_as_they_would_under_global_settings(addition, monkeypatch):
    styled = pixels(drawn(addition))
    monkeypatch.setattr(layout, "_blank_figure", lambda *size: Figure(figsize=size))
    assert styled != pixels(drawn(addition))
    with matplotlib.rc_context(SETTINGS):
        assert styled == pixels(drawn(addition))


def test_the_users_settings_survive_drawing_and_errors():
    with matplotlib.rc_context({"lines.linewidth": 7}):
        before = matplotlib.rcParams.copy()
        figure, axes = figures.panels()
        lettered(axes)
        pixels(figure)
        with pytest.raises(ValueError, match="same first dimension"):
            axes.plot([0, 1], [0])
        assert dict.items(matplotlib.rcParams) == dict.items(before)
        assert Figure().subplots().plot([0])[0].get_linewidth() == 7
        assert axes.plot([0])[0].get_linewidth() == SETTINGS["lines.linewidth"]


def test_a_pickled_figure_keeps_its_style():
    figure = drawn("twin")
    copy = pickle.loads(pickle.dumps(figure))
    for each in (figure, copy):
        each.axes[0].plot([0, 1], [0, 1])
    assert pixels(copy) == pixels(figure)
