"""How long a slider takes to change the picture, on the static site and in JupyterLab."""

import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Error, sync_playwright

from book._tools import chromium
from tests.benchmarks.table import Row
from tests.browser import launch
from tests.browser.site import NOTEBOOKS

PROBES = Path(__file__).with_name("sliders.js")
STATIC_LIMIT_MS = 50
LAB_LIMIT_MS = 300


def rows(root, page_sizes):
    with sync_playwright() as playwright:
        browser = chromium.start(playwright)
        static = static_moves(browser, root / "_build" / "html")
        yield from summary(f"Static slider, Chromium {browser.version}", static, STATIC_LIMIT_MS)

        # The page with the slowest figure, then the two largest others: those with most to draw.
        slowest_page, _ = slowest(static)
        others = {page for page, _ in static} - {slowest_page}
        pages = [slowest_page, *sorted(others, key=page_sizes.get, reverse=True)[:2]]
        yield from summary("JupyterLab slider", lab_moves(browser, root, pages), LAB_LIMIT_MS)


def static_moves(browser, site):
    """The milliseconds of every move, by page and number of the live figure."""
    moves = {}
    with launch.serve(site) as address:
        for name in NOTEBOOKS:
            with browser.new_page(viewport=launch.DESKTOP) as page:
                page.goto(address + name)
                page.wait_for_selector("html[data-ready]", state="attached")
                moves |= sweep(name, page.locator("figure.book-figure.live"), "sweepStatic")
    return moves


def lab_moves(browser, root, names):
    moves = {}
    for name in names:
        # A server for each chapter, so that no earlier kernel is left running.
        with (
            tempfile.TemporaryDirectory() as home,
            launch.jupyterlab(root / "book", Path(home)) as address_of,
            launch.run_all_cells(browser, address_of(Path(name).stem + ".ipynb")) as notebook,
        ):
            figures = notebook.locator(".widget-vbox:has(.panels)")
            figures.last.wait_for(state="attached")
            moves |= sweep(name, figures, "sweepLab")
    return moves


def sweep(name, figures, probe):
    figures.page.add_script_tag(path=PROBES)
    moves = {}
    for number, figure in enumerate(figures.all(), start=1):
        try:
            moves[name, number] = figure.evaluate(f"figure => {probe}(figure)")
        except Error as error:
            raise RuntimeError(f"{Path(name).stem}, live figure {number}: {error}") from None
    return moves


def percentile(milliseconds):
    return np.percentile(milliseconds, 95)


def slowest(moves):
    return max(moves, key=lambda figure: percentile(moves[figure]))


def summary(job, moves, limit):
    """A row for all the moves together, and one for the slowest figure."""
    pages = sorted({Path(page).stem for page, _ in moves})
    where = ", ".join(pages) if len(pages) <= 3 else f"{len(pages)} pages"
    page, number = slowest(moves)
    cases = {
        f"{len(moves)} figures in {where}": np.concatenate(list(moves.values())),
        f"the slowest: {Path(page).stem}, live figure {number}": moves[page, number],
    }
    for case, times in cases.items():
        detail = f"95th percentile of {len(times)} moves"
        yield Row(job, case, detail, percentile(times), " ms", at_most=limit)
