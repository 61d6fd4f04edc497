"""What a chapter of the built site costs the browser, with scripts on against scripts off."""

import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from book._tools import chromium
from tests.benchmarks.table import Row, duration
from tests.browser import launch
from tests.browser.site import CHAPTERS, SITE

LIMIT = 2.5
TURNS = 3
# A page has settled when a pause costs the browser no more than one tick of its clock.
PAUSE_SECONDS = 0.4
TICK_SECONDS = 0.015


def rows(site=SITE):
    if not (site / "index.html").exists():
        raise SystemExit("Build the site first: make book")
    with sync_playwright() as playwright, launch.serve(site) as address:
        browser = chromium.start(playwright)
        job = f"Load a chapter, scripts on against off, Chromium {browser.version}"
        costs = {page: least_seconds(browser, address + page) for page in CHAPTERS}
    ratios = {page: on / off for page, (on, off) in costs.items()}
    on, off = (median(times) for times in zip(*costs.values(), strict=True))
    detail = f"{duration(on)} against {duration(off)}"
    yield Row(job, f"median of {len(costs)}", detail, median(ratios.values()), at_most=LIMIT)
    worst = max(ratios, key=ratios.get)
    detail = " against ".join(map(duration, costs[worst]))
    yield Row(job, f"the worst: {Path(worst).stem}", detail, ratios[worst], at_most=LIMIT)


def least_seconds(browser, address):
    """With scripts on and off, taking turns."""
    turns = [[load(browser, address, scripts) for scripts in (True, False)] for _ in range(TURNS)]
    return [min(times) for times in zip(*turns, strict=True)]


def load(browser, address, scripts):
    """The processor time of the page's own process, all threads, on a first visit."""
    session = browser.new_browser_cdp_session()

    def seconds():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {each["id"]: each["cpuTime"] for each in processes if each["type"] == "renderer"}

    with browser.new_page(viewport=launch.DESKTOP, java_script_enabled=scripts) as page:
        start = seconds()
        page.goto(address)
        if scripts:
            page.wait_for_selector("html[data-ready]", state="attached")
        before, spent = -1.0, 0.0
        while spent - before > TICK_SECONDS:
            time.sleep(PAUSE_SECONDS)
            before, spent = spent, max(now - start.get(each, 0) for each, now in seconds().items())
    session.detach()
    return spent
