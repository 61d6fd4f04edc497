"""Which of the site's pages are printed, and in what order."""

from dataclasses import dataclass
from pathlib import Path

import yaml

# These need a screen, or are about the software and not the subject.
LEFT_OUT = {"book/playground", "book/teachers", "book/reference/lib", "book/reference/benchmarks"}


@dataclass(frozen=True)
class Part:
    """`pages` are paths in the site. The introduction's part has no `caption`."""

    caption: str
    pages: list[str]


def read_plan(root: Path) -> list[Part]:
    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    parts = [Part("", [f"{toc['root']}.html"])]
    for part in toc["parts"]:
        files = [entry["file"] for entry in part["chapters"]]
        if pages := [f"{file}.html" for file in files if file not in LEFT_OUT]:
            parts.append(Part(part.get("caption", ""), pages))
    return parts
