import gc
import weakref

import pytest

from lib import figures
from lib.notebook.sliders import make_controls
from lib.notebook.widget_figure import live_widget


def slider_of(draw):
    controls = make_controls(draw, {"lam": [0, 1, 2]})
    return live_widget(lambda position: draw(*position), controls, "a line").children[1]


@pytest.mark.parametrize("running", [True, False])
def test_the_garbage_collector_is_left_as_it_was_even_by_a_failed_redraw(running):
    frozen = gc.get_freeze_count()
    (gc.enable if running else gc.disable)()
    try:
        slider_of(lambda lam: figures.panels(lam)[0]).index = 0
        assert (gc.isenabled(), gc.get_freeze_count()) == (running, frozen)
    finally:
        gc.enable()


def test_a_discarded_figure_goes_without_a_full_collection():
    made = []

    def draw(lam):
        figure, axes = figures.panels()
        axes.plot([0, lam])
        made.append(weakref.ref(figure))
        return figure

    slider_of(draw).index = 2
    gc.collect(0)
    assert [figure() for figure in made] == [None, None]
