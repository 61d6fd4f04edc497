"""How long the playground takes to redraw after a move, in the site that `make book` built.

A move's time runs from its event to the end of that frame's work on the main thread: the fit, the
fits along the error curves, the changes to the page, style, layout and paint. It leaves out the
wait for the frame to start, and rasterizing and compositing, which other threads do.
"""

from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from book._tools import chromium
from tests.benchmarks.table import Row, digits
from tests.browser import launch
from tests.browser.playground import PAGE, Playground
from tests.browser.site import SITE

PROBES = Path(__file__).with_name("playground.js")
LIMIT_MS = 16
MOVES = 200
LARGEST = "degree=15&n=60"
# Each at its weakest, where the solvers work hardest.
METHODS = {
    "none": "method=none",
    "ridge": "method=ridge&lam=1e-8",
    "lasso": "method=lasso&lam=1e-8",
    "elastic net": "method=net&lam=1e-8",
    "early stopping": "method=stopping&t=1e10",
    "input noise": "method=noise&s=0.001",
    "dropout": "method=dropout&q=1e-6",
}


def rows():
    if not (SITE / PAGE).exists():
        raise SystemExit("Build the site first: make book")
    with sync_playwright() as playwright, launch.serve(SITE) as address:
        browser = chromium.start(playwright)
        page = browser.new_page(viewport=launch.DESKTOP)
        page.goto(address + PAGE)
        page.wait_for_selector("html[data-ready]", state="attached")
        page.add_script_tag(path=PROBES)
        play = Playground(page)
        for name, settings in METHODS.items():
            play.open(f"{settings}&{LARGEST}")
            times = drag(play, "fit", play.points()[30], reach=[0.95, 2.3])
            yield row("Drag a point", f"{name}, degree 15, 60 points", times)
        for name, slider in [("lam", "λ"), ("degree", "degree")]:
            play.open(f"{METHODS['lasso']}&{LARGEST}")
            times = page.locator(f"[name={name}]").evaluate(f"input => timeSlider(input, {MOVES})")
            yield row("Move a slider", f"{slider}, lasso, 60 points", times)
        for index, handle in enumerate(["centre", "shape"]):
            play.open("view=geometry")
            times = drag(play, "diamond", play.drawn("diamond", "handles")[index], reach=[2.4, 2.4])
            yield row("Drag the loss", f"its {handle}, disc and diamond", times)


def drag(play, plot, start, reach):
    """Take a handle round a loop that covers the plot."""
    angles = np.linspace(0, 2 * np.pi, MOVES)
    loop = reach * np.column_stack([np.sin(2 * angles), np.cos(3 * angles)])
    places = play.on_screen(plot, loop)
    play.page.mouse.move(*play.on_screen(plot, start))
    play.page.mouse.down()
    times = play.plot(plot).evaluate("(plot, places) => timeDrag(plot, places)", places)
    play.page.mouse.up()
    return times


def row(job, case, times):
    detail = f"95th percentile of {len(times)} moves; median {digits(np.median(times))} ms"
    return Row(job, case, detail, np.percentile(times, 95), " ms", at_most=LIMIT_MS)
