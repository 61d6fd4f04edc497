"""The answers listed in answers/<grader>.toml. Each defines `answer`, and may use `np`.

[[right]] has `code`, and `needs = "lib"` if it imports what the browser lacks.
[[wrong]] has `hint`, a part of what the grader must say, and either its own `code` or `edits`,
which replace text in the first right answer as a reader might have mistyped it.
"""

import tomllib
from pathlib import Path

import numpy as np

LISTED = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("answers").glob("*.toml"))
}


def source_of(name, entry):
    source = entry.get("code", LISTED[name]["right"][0]["code"])
    for old, new in entry.get("edits", {}).items():
        assert old in source
        source = source.replace(old, new)
    return source


def written(name, edits=None, **entry):
    namespace = {"np": np}
    exec(source_of(name, {"edits": edits or {}, **entry}), namespace)
    return namespace["answer"]


def entries(kind):
    return [(name, entry) for name, listed in LISTED.items() for entry in listed[kind]]
