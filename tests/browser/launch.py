"""Start a server for the site and JupyterLab, for the tests and the benchmarks."""

import functools
import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

DESKTOP = {"width": 1366, "height": 900}
SUB_PATH = "/some/folder/"
PATIENCE = 240_000
LAB_SETTINGS = {
    # Put every cell in the page, and ask no other host for news.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


class UnderSubPath(SimpleHTTPRequestHandler):
    """Serves the site as GitHub Pages does: below a folder, with nothing at the root."""

    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = "/" + self.path.removeprefix(SUB_PATH)
        return super().send_head()

    def log_message(self, *args):
        pass


@contextmanager
def serve(site):
    """The address of the built `site`."""
    handler = functools.partial(UnderSubPath, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def jupyterlab(book, home):
    """JupyterLab on a copy of `book`, with its settings in `home`. Gives a notebook's address."""
    shutil.copytree(book, home / "book")
    for plugin, values in LAB_SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    environment = {name: str(home / folder) for name, folder in folders.items()}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly", "--log-level=ERROR"]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=home / "book",
        env={**os.environ, **environment, "JUPYTER_TOKEN": token},
    )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not any(home.glob("runtime/jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        url = json.loads(next(home.glob("runtime/jpserver-*.json")).read_bytes())["url"]
        # `reset` closes the tabs that an earlier visit left open.
        yield lambda name: f"{url}lab/tree/{name}?token={token}&reset"
    finally:
        server.terminate()
        server.wait()


@contextmanager
def open_notebook(browser, address):
    """The page of the notebook at `address`, once its kernel is ready."""
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        # Its status can stay "unknown" until it first runs something, so wait for a reply.
        page.wait_for_function(f"{kernel}.info.then(() => true)")
        yield page
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


@contextmanager
def run_all_cells(browser, address):
    """The notebook at `address` in JupyterLab, after Run All Cells."""
    with open_notebook(browser, address) as page:
        page.evaluate(
            """() => { jupyterapp.commands.execute("notebook:run-all-cells")
                .finally(() => (window.finished = true)) }"""
        )
        page.wait_for_function("window.finished")
        yield page.locator(".jp-Notebook")
