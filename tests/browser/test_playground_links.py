"""The playground's state in the address."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.browser.playground import PAGE, Playground
from tests.browser.site import ROOT

STORED = json.loads((ROOT / "tests/stored/playground-v1.json").read_text(encoding="utf-8"))


@pytest.fixture
def play(visit):
    with visit(PAGE) as seen:
        seen.page.set_default_timeout(20_000)
        yield Playground(seen.page)
        assert (seen.errors, seen.outside) == ([], [])


def picture(play):
    return play.root.locator("path:not(.selected)").evaluate_all(
        "paths => paths.filter(path => path.checkVisibility()).map(path => path.getAttribute('d'))"
    )


def test_a_copied_link_opens_to_the_same_picture_from_disk(play, visit):
    play.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    play.choose("Elastic net")
    play.press("New sample")
    play.page.mouse.click(*play.on_screen("fit", [0.123, 2.2]))
    play.press("Copy link")
    play.root.get_by_text("Link copied").wait_for()
    link = play.page.evaluate("navigator.clipboard.readText()")
    assert link == play.page.evaluate("location.href")
    with visit(f"{PAGE}#{link.split('#')[1]}", from_disk=True) as seen:
        other = Playground(seen.page)
        assert picture(other) == picture(play)
        other.choose("Dropout")
        other.wait_for_address("method=dropout")
        assert seen.errors == []


def test_the_stored_links_open(play):
    for sample in STORED:
        play.go(sample["link"])
        play.choose("Fit a curve")
        assert_allclose(play.points(), np.reshape(sample["points"], (-1, 2)), atol=0.002)
        if fit := sample["fit"]:
            assert_allclose(play.theta(sample["state"]["degree"]), fit["theta"], rtol=5e-4)
            assert_allclose(play.errors(), [fit["training"], fit["test"]], atol=5e-4)


def test_the_state_survives_headings_the_skip_link_and_a_reload(play):
    play.choose("Lasso")
    before = picture(play)
    for link in ["#sharing .headerlink", "#pst-skip-link a"]:
        play.page.locator(link).evaluate("link => link.click()")
        play.wait_for_address("method=lasso")
        assert picture(play) == before
        if "sharing" in link:
            play.page.wait_for_function("sharing.getBoundingClientRect().top < 200")
    play.page.reload()
    play.root.wait_for()
    assert picture(play) == before


def test_back_and_forward_go_through_scenes_and_restore_cleared_points(play):
    def travel(direction):
        direction()
        play.settle()
        return picture(play)

    opening = picture(play)
    play.page.get_by_role("link", name="Give the lasso the wave").click()
    play.settle()
    assert 0 < play.root.bounding_box()["y"] < 150
    play.press("Add point")
    edited = picture(play)
    play.root.get_by_role("combobox").select_option(label="Underfitting")
    play.settle()
    scene = picture(play)
    assert opening != edited != scene
    assert [travel(play.page.go_back), travel(play.page.go_back)] == [edited, opening]
    assert travel(play.page.go_forward) == edited
    play.press("Clear")
    assert len(play.points()) == 0
    assert travel(play.page.go_back) == edited


def test_a_long_drag_makes_few_history_calls_and_outlasts_their_refusal(play):
    calls = play.page.evaluate(
        """() => {
            const replace = history.replaceState.bind(history);
            let calls = 0;
            history.replaceState = (...call) => {
                calls++;
                if (calls === 1) throw new DOMException("Too many calls", "SecurityError");
                if (calls > 2) replace(...call);
            };
            const slider = document.querySelector("[name=degree]");
            for (let move = 0; move <= 120; move++) {
                slider.value = move % 15;
                slider.dispatchEvent(new Event("input"));
            }
            return calls;
        }"""
    )
    assert calls == 0
    play.wait_for_address("degree=1&end")


def test_a_bad_link_gets_a_message_and_changes_nothing(play):
    play.open("method=lasso")
    before = picture(play)
    for fragment, reason in {
        "v=1&method=none&lam=0.0": "lost in copying",
        "v=2&end": "newer edition",
        "v=1&method=<b>bold</b>&end": "bold",
        "v=1&method=none&points=" + "0,0;" * 100_000: "too long",
    }.items():
        play.go(fragment)
        assert reason in play.text("[role=alert]")
        assert play.root.locator("[role=alert] *").count() == 0
        assert picture(play) == before
    play.page.reload()
    play.root.get_by_text("too long").wait_for()
    play.choose("Dropout")
    play.wait_for_address("v=1&method=dropout&end")
    assert play.text("[role=alert]") == ""
