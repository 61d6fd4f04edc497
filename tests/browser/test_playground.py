"""What the playground shows, and how mouse, touch and keyboard change it."""

import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from numpy.polynomial.polynomial import polyval
from numpy.testing import assert_allclose

from lib import figures, linear
from tests.browser.playground import PAGE, Playground, number
from tests.scripts.playground import references

THREE = [[-0.5, 1], [0, -1], [0.5, 0.5]]
WITH_THREE = "degree=2&points=-0.5,1;0,-1;0.5,0.5"
METHODS = {
    "None": "none",
    "Ridge": "ridge",
    "Lasso": "lasso",
    "Elastic net": "net",
    "Early stopping": "stopping",
    "Input noise": "noise",
    "Dropout": "dropout",
}


@pytest.fixture(scope="module")
def loaded(visit):
    with visit(PAGE) as seen:
        yield seen


@pytest.fixture
def play(loaded):
    loaded.page.set_viewport_size({"width": 1366, "height": 768})
    loaded.page.set_default_timeout(20_000)
    play = Playground(loaded.page)
    play.open()
    yield play
    assert (loaded.errors, loaded.outside) == ([], [])


@pytest.fixture
def phone(browser, address):
    size = {"width": 375, "height": 667}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(f"{address}{PAGE}#v=1&{WITH_THREE}&end")
        page.wait_for_selector("html[data-ready]", state="attached")
        yield Playground(page)


def swipe(play, start, end):
    """With the browser's own touch input, which scrolls unless the page prevents it."""
    session = play.page.context.new_cdp_session(play.page)
    for step, (x, y) in enumerate(np.linspace(start, end, 6).tolist()):
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    play.settle()


@pytest.mark.parametrize("button", METHODS)
def test_the_curve_the_weights_and_the_errors_shown_are_the_true_ones(play, button):
    rng = np.random.default_rng(len(button))
    points = rng.uniform(-1, 1, (25, 2)).round(3).tolist()
    state = {"degree": 7, "lam": 0.002, "rho": 0.7, "t": 5000, "s": 0.08, "q": 0.05}
    state |= {"truth": "cubic", "sigma": 0.2}
    written = state | {"points": ";".join(f"{x},{y}" for x, y in points)}
    play.open("&".join(f"{name}={value}" for name, value in written.items()))
    play.choose(button)

    state["method"] = METHODS[button]
    if button in ("Early stopping", "Input noise", "Dropout"):
        theta = references.exactly(state, points, signs=None)
    else:
        theta = references.by_lib(state, points)
    assert_allclose(play.theta(7), theta, rtol=5e-4)
    assert_allclose(play.errors(), references.errors(theta, state, points), atol=5e-4)
    assert play.text("[data-shows=count]") == f"{np.count_nonzero(theta[1:])} of 7 not zero"
    assert_allclose(play.points(), points, atol=0.002)
    x, y = play.drawn("fit", "band").T
    assert_allclose(abs(y - references.TRUTHS["cubic"](x)), 1.96 * 0.2, atol=0.005)
    x, y = play.drawn("fit", "curve").T
    nearby = polyval(np.add.outer(x, [-0.0003, 0, 0.0003]), theta)  # A tenth of a pixel.
    assert np.all((nearby.min(axis=1) - 0.002 < y) & (y < nearby.max(axis=1) + 0.002))
    zero, tips = play.outline("weights", "now")[0, 1], play.outline("weights", "bars")[2::5, 1]
    heights, wanted = zero - tips, np.arcsinh(5 * theta[1:])
    assert_allclose(heights / abs(heights).max(), wanted / abs(wanted).max(), atol=0.02)
    for kind in ["training", "test"]:
        [(across, down)] = play.outline("errors", f"mark.{kind}")
        curve = play.outline("errors", f"{kind}:not(.mark)")[::-1]
        top = play.outline("errors", "now")[1, 1]
        assert down == pytest.approx(max(top, np.interp(across, *curve.T)), abs=1.5)


def test_the_colours_are_the_books(play):
    for name in ["test", "truth", "fit", "lasso", "rival", "baseline"]:
        colour = play.root.evaluate(f"root => getComputedStyle(root).getPropertyValue('--{name}')")
        assert colour == getattr(figures, name.upper())


def test_the_axes_stay_still(play):
    def axes():
        return [
            (play.plot(name).bounding_box(), play.plot(name).locator(".axes").inner_html())
            for name in ["fit", "weights"]
        ]

    before = axes()
    for settings in [
        "method=none&degree=15",
        "method=net&lam=10",
        "points=",
        "method=noise&sigma=0",
    ]:
        play.open(settings)
        assert axes() == before


@pytest.mark.parametrize("width", [375, 1024, 1366])
def test_longer_numbers_move_no_picture(play, loaded, width):
    def boxes(settings):
        play.open(settings)
        return play.root.locator(".plot:visible").evaluate_all(
            "plots => plots.map(plot => [plot.offsetTop, plot.clientHeight])"
        )

    loaded.resize(width)
    assert boxes("view=geometry") == boxes("view=geometry&w1=-2&w2=-2&budget=2.8")
    assert boxes("method=lasso") == boxes("method=dropout&degree=15&points=0,-2;0.001,2")


@pytest.mark.parametrize("view", ["fit", "geometry"])
def test_everything_fits_a_laptops_screen(play, view):
    play.open(f"view={view}&method=net")
    play.page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    box = play.root.bounding_box()
    assert box["y"] > 0 and box["y"] + box["height"] <= 768


@pytest.mark.parametrize(
    ("settings", "message", "has_fit"),
    [
        ("points=", "no points", False),
        ("points=0.3,1", "only one value of x", True),
        ("method=lasso&points=0.3,1;0.3,2", "only one value of x", True),
        ("method=none&points=0,1;0.5,2;0.5,1", "13 parameters and 2 values of x", True),
        (
            f"method=none&points={';'.join(f'0.5{k},{k % 2}' for k in range(10))}",
            "round-off",
            False,
        ),
        ("method=dropout&degree=15&points=0,-2;0.001,2", "no longer a random sample", True),
    ],
)
def test_a_degenerate_case_is_explained(play, settings, message, has_fit):
    play.open(settings)
    assert message in play.text(".fit-view .note")
    assert bool(len(play.drawn("fit", "curve"))) == has_fit
    assert not re.search("NaN|Infinity|undefined", play.root.inner_html())


def test_the_mouse_adds_drags_and_removes(play):
    play.open(WITH_THREE)
    play.drag("fit", [0, -1], [0.2, -2])
    play.page.mouse.click(*play.on_screen("fit", [0.9, 2]))
    play.page.mouse.dblclick(*play.on_screen("fit", [-0.5, 1]))
    play.page.mouse.dblclick(*play.on_screen("fit", [-0.9, 0]))
    play.drag("fit", [0.5, 0.5], [1.3, 3])
    assert_allclose(play.points(), [[-0.9, 0], [0.2, -2], [1, 2.5], [0.9, 2]], atol=0.02)
    expected = references.by_lib(
        {"method": "ridge", "degree": 2, "lam": 0.001, "rho": 0}, play.points()
    )
    assert_allclose(play.theta(2), expected, atol=0.01)


def test_the_keyboard_does_the_same_and_is_told_the_values(play):
    play.open(WITH_THREE)
    play.page.reload()
    play.root.get_by_role("radio", name="Ridge").focus()
    play.page.keyboard.press("Tab")
    play.wait_for_speech("Point 1 of 3: x = −0.5, y = 1.")
    assert play.root.locator("#playground-point-keys").is_visible()
    for key in ["n", "ArrowRight", "Shift+ArrowUp"]:
        play.page.keyboard.press(key)
    play.wait_for_speech("Point 2 of 3: x = 0.01, y = −0.75.")
    assert "RMSE {:.3f}, test RMSE {:.3f}".format(*play.errors()) in play.text(".speech")
    for key in ["p", "p", "Delete", "Enter"]:
        play.page.keyboard.press(key)
    assert_allclose(play.points()[:, 0], [-0.5, 0.01, 0.505], atol=0.002)
    for key in ["Delete"] * 4 + ["ArrowUp", "n"]:
        play.page.keyboard.press(key)
    play.wait_for_speech("no points")


def test_a_slider_moves_by_keyboard_and_tells_its_value(play):
    slider, before = play.root.get_by_role("slider", name="strength λ"), play.errors()
    slider.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == "0.0013"
    assert play.errors()[0] > before[0]
    play.wait_for_address("lam=0.0013")


def test_a_point_too_many_is_refused(play):
    play.open("n=60")
    play.press("Add point")
    assert "at most 60" in play.text(".fit-view .note")
    assert len(play.points()) == 60


def test_a_finger_drags_a_point_taps_to_add_and_scrolls_elsewhere(phone):
    start, end = phone.on_screen("fit", [0, -1]), phone.on_screen("fit", [0.2, 2])
    top = phone.page.evaluate("scrollY")
    swipe(phone, start, end)
    assert phone.page.evaluate("scrollY") == top
    phone.page.touchscreen.tap(*phone.on_screen("fit", [0.9, -2]))
    phone.wait_for_speech("Point 4 of 4")
    phone.page.touchscreen.tap(*phone.on_screen("fit", [-0.5, 1]))
    phone.root.get_by_role("button", name="Remove point").tap()
    phone.wait_for_speech("Point removed")
    start, end = phone.on_screen("fit", [-0.5, -2]), phone.on_screen("fit", [-0.5, 2])
    top = phone.page.evaluate("scrollY")
    swipe(phone, start, end)
    phone.page.wait_for_function(f"scrollY > {top + 50}")
    assert_allclose(phone.points(), [[0.2, 2], THREE[2], [0.9, -2]], atol=0.04)


def test_a_finger_drags_the_centre_of_the_loss(phone):
    phone.choose("Disc and diamond")
    swipe(phone, phone.on_screen("disc", [1.9, 0.5]), phone.on_screen("disc", [1, -2]))
    assert_allclose(phone.drawn("diamond", "handles")[0], [1, -2], atol=0.04)


def test_the_second_view_follows_its_handles_and_shows_libs_solutions(play):
    play.choose("Disc and diamond")
    play.drag("disc", [1.9, 0.5], [-1, 2])
    play.drag("diamond", play.drawn("diamond", "handles")[1], [0.2, 2])
    play.drag("disc", [-1, 0], [-1.5, 0])
    play.wait_for_address("w1=-1&w2=2&tilt=0&stretch=2&budget=1.5&end")
    X, y = references.table_of({"w1": -1, "w2": 2, "tilt": 0, "stretch": 2})
    for name, method, norm in [("disc", linear.ridge, 2), ("diamond", linear.lasso, 1)]:
        *w, lam = map(number, re.findall(r"= (−?[\d.]+)", play.text(f".{name} figcaption")))
        fit = method(X, y, lam, standardize=False)
        assert_allclose(w, fit.coef, atol=0.007)
        assert_allclose(play.drawn(name, "solution"), [fit.coef], atol=0.007)
        assert_allclose(np.linalg.norm(play.drawn(name, "region"), norm, axis=1), 1.5, atol=0.005)
        losses = np.mean((play.drawn(name, "touching") @ X.T - y) ** 2, axis=1)
        assert_allclose(losses, fit.loss(X, y), rtol=0.02)


def test_the_second_view_works_by_keyboard(play):
    play.open("view=geometry")
    play.page.reload()
    for key in ["Shift+ArrowLeft", "n", "ArrowUp", "ArrowLeft", "n", "ArrowUp"]:
        play.plot("diamond").press(key)
    play.wait_for_address("w1=1.65&tilt=138&stretch=1.55&budget=1.05&end")
    play.wait_for_speech("Budget: 1.05.")
    assert "at a corner" in play.text(".speech")


@pytest.mark.parametrize(
    ("fragment", "theme", "width"),
    [
        ("v=1&view=geometry&end", "light", 1366),
        ("v=1&view=geometry&end", "dark", 375),
        ("v=1&method=net&points=&end", "dark", 1366),
        ("v=1&cut", "light", 375),
    ],
)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(play, loaded, fragment, theme, width):
    play.go(fragment)
    loaded.resize(width)
    loaded.use_theme(theme)
    found = Axe().run(play.page, ".playground", {"preload": False}).response["violations"]
    overflow = play.root.evaluate("root => root.scrollWidth - root.clientWidth")
    loaded.use_theme("light")
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
    assert overflow == 0


def test_without_scripts_there_is_a_note_and_no_dead_control(visit):
    with visit(PAGE, scripts=False) as seen:
        assert seen.page.locator("#playground-absent").is_visible()
        assert seen.page.locator(".playground :is(button, input, select):visible").count() == 0
