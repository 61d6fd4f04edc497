import gc
import weakref

import pytest

from lib import figures
from lib.notebook.sliders import make_controls
from lib.notebook.widget_figure import live_widget


def parts_of(draw):
    """The slider, the Play button, the clock behind it and the picture."""
    controls = make_controls(draw, {"lam": [0, 1, 2]})
    row, view, _ = live_widget(lambda position: draw(*position), controls, "a line", None).children
    return *row.children, view


def slider_of(draw):
    return parts_of(draw)[0]


def line(lam):
    figure, axes = figures.panels()
    axes.plot([0, lam])
    return figure


def test_a_move_redraws_and_an_error_is_shown():
    slider, _, _, view = parts_of(lambda lam: line(1 / (2 - lam)))
    before = view.value
    slider.index = 0
    assert view.value != before
    slider.index = 2
    assert "ZeroDivisionError" in view.value
    slider.index = 1
    assert view.value == before


def test_play_starts_at_the_start_and_resume_goes_on():
    slider, button, clock, _ = parts_of(line)

    def after(*actions):
        for action in actions:
            action()
        return slider.index, button.description, clock.playing

    def tick():
        clock.value += 1

    assert after(button.click, tick) == (0, "Pause", True)
    assert after(tick, button.click) == (1, "Resume", False)
    assert after(tick) == (1, "Resume", False)
    assert after(button.click, tick) == (2, "Play", False)
    assert after(button.click, tick, button.click) == (0, "Resume", False)
    assert after(lambda: setattr(slider, "index", 1)) == (1, "Play", False)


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
