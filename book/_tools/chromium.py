"""Find and start the Chromium that prints the PDF and runs the browser tests."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
MISSING = (
    "No Chromium was found. Install it (apt install chromium), "
    "or set BOOK_CHROMIUM to the path of Chromium, Chrome or Edge."
)


def find() -> str | None:
    setting = os.environ.get("BOOK_CHROMIUM")
    return next(filter(None, map(shutil.which, [setting] if setting else BROWSERS)), None)


def require() -> str:
    if not (path := find()):
        raise SystemExit(MISSING)
    return path


def start(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=require(), args=["--disable-gpu"])
