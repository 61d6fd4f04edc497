"""Refresh, check and build the book's pages."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from book._tools import checks, server, site, stored

ROOT = Path(__file__).resolve().parents[2]
COMMANDS = {
    "book": "build the site, in English and in Chinese",
    "kit": "build the site with the teaching kit, or one part of the kit",
    "serve": "serve the built site on this computer",
    "chapter": "build one page alone",
    "refresh": "execute notebooks and store their text outputs",
    "check": "run ruff and nbval on notebooks",
    "translations": "bring the Chinese catalogues into line with the English",
    "waiting": "do that, and mark each passage that lacks a sound translation as waiting",
    "study": "rerun chapter 19's study, or resume it",
}
KIT_PARTS = ["sheets", "slides", "pdf"]


def find(prefix: str, suffixes: tuple[str, ...] = (".ipynb",)) -> list[Path]:
    """The pages whose file name starts with `prefix`."""
    pages = sorted([*ROOT.glob("book/*.*"), *ROOT.glob("book/reference/*.*")])
    found = [page for page in pages if page.suffix in suffixes and page.name.startswith(prefix)]
    if not found:
        raise SystemExit(f"No {' or '.join(suffixes)} file in book/ starts with {prefix!r}.")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m book._tools", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name == "serve":
            command.add_argument("port", nargs="?", type=int, default=server.PORT)
        elif name == "kit":
            command.add_argument("part", nargs="?", choices=KIT_PARTS)
        elif name not in ("book", "study"):
            command.add_argument("prefix", nargs="?", default="", help="such as 06 or intro")
        if name == "chapter":
            command.add_argument("--edition", choices=site.LANGUAGES, default="en")
    arguments = parser.parse_args()

    match arguments.command:
        case "book":
            print(f"Open this in a browser: {site.build_book(ROOT).as_uri()}")
            print("To run the exercises in the page as well: make serve")
        case "kit":
            from book._kit.build import build_kit  # `book` must not need what this imports.

            parts = [arguments.part] if arguments.part else KIT_PARTS
            print(f"Built {build_kit(ROOT, parts, whole=not arguments.part)}")
        case "serve":
            server.serve(ROOT / "_build" / "html", arguments.port)
        case "chapter":
            pages = find(arguments.prefix, (".ipynb", ".md"))
            if len(pages) > 1:
                names = ", ".join(page.stem for page in pages)
                raise SystemExit(f"Name one page, as in `make chapter CH=06`. These match: {names}")
            print(f"Built {site.build_page(ROOT, pages[0], arguments.edition)}")
        case "refresh":
            pages = find(arguments.prefix)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                runs = [pool.submit(stored.refresh, page) for page in pages]
                for page, run in zip(pages, runs, strict=True):
                    error = run.exception()
                    print(error or f"Stored {page.name}", flush=True)
            if any(run.exception() for run in runs):
                raise SystemExit("A notebook failed and was left as it was.")
        case "check":
            checks.check(find(arguments.prefix))
        case "translations" | "waiting":
            from book._translation.updating import update_catalogues  # Slow to import.

            update_catalogues(ROOT, arguments.prefix, wait=arguments.command == "waiting")
        case "study":
            from book._tools import study  # Slow to import, and only needed here.

            print(f"Wrote {study.rerun(ROOT)}")


if __name__ == "__main__":
    main()
