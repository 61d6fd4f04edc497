"""Where each term is taught: the one list behind the glossary's links, the index and the search.

The glossary holds its own terms' places, as plain links that JupyterLab can follow too.
terms.toml holds the rest.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sphinx.environment import BuildEnvironment

from book._translation.markdown import HEADWORD

GLOSSARY = "book/reference/glossary"
TERMS = "book/reference/terms.toml"
DEFINITION = re.compile(r"(.+) \[[^\]]+\]\((\.\./)?([\w-]+)\.(?:ipynb|md)#([^)]+)\)\.")


@dataclass
class Term:
    name: str
    docname: str
    anchor: str
    chinese: str = ""
    definition: str = ""
    also: list[str] = field(default_factory=list)

    @property
    def main_entry(self) -> str:
        """The entry of the index that this term is, or stands under."""
        return self.name.split("; ")[0]


def glossary_terms(markdown: str) -> Iterator[Term]:
    for head, body in re.findall(r"^(.+)\n: (.+(?:\n .+)*)", markdown, flags=re.MULTILINE):
        names, meaning = HEADWORD.fullmatch(head), DEFINITION.fullmatch(" ".join(body.split()))
        if not names or not meaning:
            raise ValueError(
                f"The glossary's entry {head!r} needs a Chinese name, "
                "and must end with a link to a section."
            )
        definition, is_chapter, page, anchor = meaning.groups()
        docname = f"book/{page}" if is_chapter else f"book/reference/{page}"
        yield Term(names[1], docname, anchor, names[2], definition)


def read_terms(root: Path) -> list[Term]:
    listed = tomllib.loads((root / TERMS).read_text(encoding="utf-8"))
    terms = [*glossary_terms((root / f"{GLOSSARY}.md").read_text(encoding="utf-8"))]
    for page, sections in listed["taught"].items():
        terms += [
            Term(name, f"book/{page}", key) for key, names in sections.items() for name in names
        ]
    by_name: dict[str, Term] = {}
    for term in terms:
        if by_name.setdefault(term.name.casefold(), term) is not term:
            raise ValueError(
                f"{TERMS}: {term.name!r} has a place already, here or in the glossary."
            )
    for name, others in listed["also"].items():
        if name.casefold() not in by_name:
            raise ValueError(f"{TERMS}: {name!r} has other names, but is not a term.")
        by_name[name.casefold()].also = others
    return terms


def placed_terms(env: BuildEnvironment) -> Iterator[tuple[Term, str]]:
    """Each term with the id of its section or exercise. A build without the glossary has none."""
    if env.config.single_page or GLOSSARY not in env.found_docs:
        return
    labels = env.get_domain("std").anonlabels
    for term in read_terms(Path(env.srcdir)):
        # A heading's id can differ from its anchor: it has no λ, for one.
        headings = env.metadata.get(term.docname, {}).get("myst_slugs", {})
        if term.anchor in headings:
            yield term, headings[term.anchor][1]
        elif labels.get(term.anchor) == (term.docname, term.anchor):
            yield term, term.anchor
        else:
            raise ValueError(
                f"{term.name!r} is said to be taught at {term.docname}#{term.anchor}, "
                "which is neither a heading nor an exercise."
            )
