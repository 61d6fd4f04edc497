"""Tell every page what there is to answer in each chapter, and whether Python is there to run."""

import json
from collections import Counter
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from book._sphinx import runtime

logger = logging.getLogger(__name__)


def note_task(env: BuildEnvironment, kind: str, name: str) -> int:
    """Record a question or an exercise of the page being read, and count those of its kind."""
    names = env.metadata[env.docname].setdefault("tasks", {}).setdefault(kind, [])
    names.append(name)
    return len(names)


def pages_to_write(app: Sphinx, env: BuildEnvironment) -> set[str]:
    chapters = {
        docname.rpartition("/")[2]: tasks
        for docname in sorted(env.found_docs)
        if (tasks := env.metadata[docname].get("tasks"))
    }
    uses = Counter(
        (kind, name) for tasks in chapters.values() for kind in tasks for name in tasks[kind]
    )
    for (kind, name), count in uses.items():
        if count > 1:
            logger.warning(
                "the %s %r occurs %d times; answers are saved by name", kind, name, count
            )
    has_python = any(kind == "exercise" for kind, _ in uses) and runtime.install(app)
    before = getattr(env, "book_course", None)
    env.book_course = {"chapters": chapters, "hasPython": has_python, **runtime.addresses(app)}
    return set() if before == env.book_course else env.found_docs


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: object) -> None:
    context["course"] = json.dumps(app.env.book_course, separators=(",", ":"))


def setup(app: Sphinx) -> None:
    app.connect("env-updated", pages_to_write)
    app.connect("html-page-context", add_to_page)
    app.add_css_file("course.css")
