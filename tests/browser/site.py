"""Where the built site is, which pages it has, and a record of one visit."""

from contextlib import contextmanager
from pathlib import Path

from sphinx_external_toc.parsing import parse_toc_yaml

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "_build" / "html"

CONTENT = sorted(
    Path(name).with_suffix(".html").as_posix() for name in parse_toc_yaml(ROOT / "_toc.yml")
)
NOTEBOOKS = [page for page in CONTENT if (ROOT / page).with_suffix(".ipynb").exists()]
CHAPTERS = [page for page in NOTEBOOKS if Path(page).name[0].isdigit()]
PAGES = [*CONTENT, "genindex.html", "search.html"]


class Visit:
    """A page, with its script errors and its requests that failed or left the site."""

    def __init__(self, page, base):
        self.page, self.base = page, base
        self.errors, self.failed, self.outside = [], [], []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("requestfailed", lambda request: self.failed.append(request.url))
        page.on("response", lambda reply: reply.status >= 400 and self.failed.append(reply.url))
        page.route(lambda url: not url.startswith(base), self._refuse)

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def resize(self, width):
        self.page.set_viewport_size({"width": width, "height": 900})
        self.settle()

    def use_theme(self, theme):
        self.page.emulate_media(color_scheme=theme)
        self.page.wait_for_selector(f"html[data-theme={theme}]", state="attached")
        self.settle()

    def settle(self):
        """Wait until the page has been laid out again, and skip its transitions."""
        self.page.evaluate(
            """async () => {
                await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);
                for (const transition of document.getAnimations()) transition.cancel();
            }"""
        )


@contextmanager
def visiting(browser, base, path, probes, *, scripts=True, **settings):
    """A page below `base` once it is ready, with the script `probes` in it."""
    with browser.new_context(java_script_enabled=scripts, **settings) as context:
        context.add_init_script(path=Path(__file__).with_name(probes))
        seen = Visit(context.new_page(), base)
        seen.page.goto(base + path)
        if scripts:
            seen.page.wait_for_selector("html[data-ready]", state="attached")
        yield seen
