import json
import re

import numpy as np
import pytest
from matplotlib.figure import Figure

from lib import figures
from lib.notebook import Caption, Slider, explore, show
from lib.notebook.sliders import make_controls
from lib.notebook.summary import summarize

x = np.linspace(0, 1, 20)


def draw(lam=1.0, power=1):
    figure, (left, right) = figures.panels(2)
    left.plot(x, lam * x**power, label="curve")
    left.set(ylim=(0, 3))
    right.plot(x, x)
    return figure


def stored(markup):
    return json.loads(re.search(r"<script[^>]*>(.*)</script>", markup)[1])


def test_the_site_gets_every_position_and_shares_what_does_not_move(on_site):
    explore(draw, alt="curves", lam=[0.5, 1, 2], power=Slider([1, 2], "exponent"))
    markup = on_site[0]["text/html"]
    frames = stored(markup)["frames"]
    assert len({tuple(left) for left, _ in frames}) == 6
    assert len({tuple(right) for _, right in frames}) == 1
    assert markup.count("<svg") == 2
    assert "Shown at <span>λ = 1, exponent = 1</span>." in markup


def test_every_reference_is_defined_and_two_figures_share_no_id(on_site):
    for _ in range(2):
        explore(draw, alt="curves", lam=[1, 2])
    first, second = (output["text/html"] for output in on_site)
    ids = set(re.findall(r' id="([^"]+)"', first))
    everything = first + "".join(filter(None, stored(first)["fragments"]))
    references = set(re.findall(r'(?:href="|url\()#([\w-]+)', everything))
    assert references
    assert references <= ids
    assert ids.isdisjoint(re.findall(r' id="([^"]+)"', second))


def test_words_stay_text(on_site):
    words = '</script><b>"'
    explore(lambda kind: draw(), alt=words, kind=Slider([words, "plain"], words))
    markup = on_site[0]["text/html"]
    assert "<b>" not in markup
    assert stored(markup)["texts"] == [[words, "plain"]]


def test_a_plain_matplotlib_figure_is_one_panel(on_site):
    figure = Figure()
    for axes in figure.subplots(1, 2):
        axes.imshow(np.eye(3))
    show(figure, alt="two images")
    assert on_site[0]["text/html"].count("<svg") == 1
    assert on_site[0]["text/html"].count("<image") == 2


def test_too_large_a_grid_is_refused_before_any_drawing():
    with pytest.raises(ValueError, match=r"400 positions \(20 × 20\).*limit is 150"):
        explore(lambda a, b: pytest.fail("drew"), alt="big", a=range(20), b=range(20))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"alt": " ", "lam": [1, 2]}, "alt is empty"),
        ({"alt": "a"}, "one or two sliders"),
        ({"alt": "a", "lam": 3}, "lam must be a list"),
        ({"alt": "a", "lam": [1, np.nan]}, "lam has a missing"),
        ({"alt": "a", "alpha": [1, 2]}, "does not match"),
    ],
)
def test_bad_sliders_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        explore(draw, **options)


def test_a_forgotten_return_is_named(published):
    with pytest.raises(ValueError, match="what draw returns must be a matplotlib Figure"):
        explore(lambda lam: None, alt="a", lam=[1, 2])


def test_labels_are_short_and_distinct():
    (control,) = make_controls(draw, {"lam": [0, 1e-20, 3.2e-6, 1.0001, 1.0002, 1e10]})
    assert control.texts == ["0", "10⁻²⁰", "3.2×10⁻⁶", "1.0001", "1.0002", "10¹⁰"]
    assert control.start == 3


@pytest.mark.parametrize(
    ("controls", "radios", "played"),
    [
        ({"a": [1, 2], "b": [1.5, 2.5]}, 0, ["a"]),
        ({"a": ["x", "y", "z"], "b": [1, 2]}, 3, ["b"]),
        ({"a": [False, True], "b": [None, 1]}, 4, []),
    ],
)
def test_named_choices_are_buttons_and_play_runs_the_first_slider(
    on_site, controls, radios, played
):
    explore(lambda a, b: draw(), alt="curves", **controls)
    markup = on_site[0]["text/html"]
    assert markup.count('type="radio"') == radios
    rows = re.findall(r'<div class="(?:slider|choice)".*?<span>(.)</span>(.*?)</div>', markup)
    assert [label for label, row in rows if "Play" in row] == played


def test_the_site_shows_the_note_on_a_default_too(on_site):
    explore(draw, alt="curves", lam=[2, 3])
    assert "Note: λ starts at 2, because the default lam=1 is not" in on_site[0]["text/html"]


@pytest.mark.parametrize(
    ("number", "text", "cause"),
    [(8.1, "a", "must be text"), ("Figure 8.1", "a", "must be text"), ("8.1", " ", "has no text")],
)
def test_a_bad_caption_is_refused(number, text, cause):
    with pytest.raises(ValueError, match=cause):
        Caption(number, text)


def test_a_caption_without_a_number_is_refused():
    with pytest.raises(ValueError, match=r'must be a Caption\("8.2"'):
        show(draw(), alt="curves", caption="Two curves.")


def test_a_caption_in_jupyter_is_markdown_with_its_maths_untouched(published):
    text = """*Both* $a_1 * b_1 < c_2 * d$
        and <b>."""
    show(draw(), alt="curves", caption=Caption("8.2", text))
    markup = published[0]["text/html"]
    assert '<figure id="figure-8-2">' in markup
    caption = re.sub("</?span[^>]*>", "", re.search("<figcaption>(.*)</figcaption>", markup)[1])
    assert caption.endswith(r"<em>Both</em> \(a_1 * b_1 &lt; c_2 * d\) and &lt;b&gt;.")


DRAWINGS = {
    "line": lambda axes, v: axes.plot([0, 1], [0.2, v]),
    "scatter": lambda axes, v: axes.scatter([0.1, 0.9], [0.2, v]),
    "bar": lambda axes, v: axes.bar([0.5], [v], width=0.2),
    "band": lambda axes, v: axes.fill_between([0, 1], 0.1, v),
    "contour": lambda axes, v: axes.contour(x, x, np.add.outer(x, x**2), levels=[v]),
    "image": lambda axes, v: axes.imshow([[0, 1], [v, 0]]),
    "mesh": lambda axes, v: axes.pcolormesh([[0, 1], [v, 0]]),
    "arrow": lambda axes, v: figures.arrow(axes, (0, 0), (0.5, v)),
    "title": lambda axes, v: axes.set_title(f"error {v:.2f}"),
    "limits": lambda axes, v: axes.set_ylim(0, v),
}


@pytest.mark.parametrize("kind", DRAWINGS)
def test_the_summary_sees_a_visible_change_and_not_round_off(kind):
    def summary(value):
        figure, axes = figures.panels()
        axes.set(xlim=(0, 1), ylim=(0, 1))
        DRAWINGS[kind](axes, value)
        return summarize(figure)

    assert summary(0.61) == summary(0.61 + 1e-13)
    assert summary(0.61) != summary(0.63)


def test_the_summary_sees_a_change_at_a_sliders_end(published):
    explore(draw, alt="curves", lam=[0.5, 1, 2])
    explore(lambda lam=1: draw(min(lam, 1.5)), alt="curves", lam=[0.5, 1, 2])
    assert published[0]["text/plain"] != published[2]["text/plain"]


@pytest.mark.parametrize(
    ("default", "values", "shown", "noted"),
    [
        (1.0, np.geomspace(0.01, 100, 9), "1", False),
        (0.316, np.geomspace(0.01, 100, 9), "0.316", False),
        (0.3, np.geomspace(0.01, 100, 9), "0.316", True),
        (0, np.arange(-0.3, 0.3, 0.1), "0", False),
        (1001, [10, 1000], "1,000", True),
        (50, [1, 2, 3], "3", True),
        (None, [1, 2, 3], "2", False),
        ("b", ["b", "c", "d"], "b", False),
        ("a", ["b", "c", "d"], "c", True),
    ],
)
def test_a_default_that_is_not_on_the_grid_is_noted(published, default, values, shown, noted):
    explore(lambda lam=default: draw(), alt="curves", lam=values)
    text = published[0]["text/plain"]
    assert f"at λ = {shown}\n" in text
    assert (f"Note: λ starts at {shown}, because the default lam={default!r}" in text) == noted
