"""Serve the built site to this computer alone."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

# A browser keeps saved answers by port, so a busy port is an error and not a reason to move.
PORT = 8471


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows can call these plain text, and a browser then refuses to run them.
    extensions_map: ClassVar = dict.fromkeys([".js", ".mjs"], "text/javascript")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A rebuilt page shows at once.
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def serve(site: Path, port: int) -> None:
    if not (site / "index.html").exists():
        raise SystemExit("The site is not built yet. Run `make book` first.")
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(SiteHandler, directory=site))
    except (OSError, OverflowError) as error:
        raise SystemExit(
            f"Port {port} cannot be used: {error}. Stop what is using it, or choose another, "
            f"as in `make serve PORT={PORT + 1}`."
        ) from None
    with server, suppress(KeyboardInterrupt):
        print(
            f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl+C stops.", flush=True
        )
        server.serve_forever()
