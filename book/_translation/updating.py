"""Bring the catalogues into line with the English, and say what is left to do."""

from pathlib import Path, PurePosixPath

from book._tools.site import execute
from book._translation import sources
from book._translation.catalogue import WAITING, Catalogue, is_waiting, notes
from book._translation.faults import unsound, untranslated


def update_catalogues(root: Path, prefix: str = "", *, wait: bool = False) -> None:
    """Update those whose file name starts with `prefix`. With `wait`, mark each faulty passage."""
    pages = sources.pages(root)
    catalogues = {name: Catalogue(root, name) for name in [*pages, *sources.GROUPS]}
    chosen = [name for name in catalogues if PurePosixPath(name).name.startswith(prefix)]
    if not chosen:
        raise SystemExit(f"No catalogue's name starts with {prefix!r}.")
    execute(root, [pages[name] for name in chosen if name in pages])

    faults = []
    for name in chosen:
        if name in pages:
            catalogues[name].merge(sources.page_messages(root, pages[name]))
        else:
            catalogues[name].merge(sources.GROUPS[name](root))
        faults += untranslated(catalogues[name], catalogues[name].entries)
    faults += [fault for fault in unsound(root, catalogues.values()) if fault.catalogue in chosen]

    for fault in faults:
        print(fault)
        entry = catalogues[fault.catalogue].entries[fault.message]
        if wait and not is_waiting(entry):
            entry.tcomment = "\n".join([*notes(entry), WAITING])
    for name in chosen:
        catalogues[name].save()
    entries = [entry for name in chosen for entry in catalogues[name].entries.values()]
    to_do = 0 if wait else len({(fault.catalogue, fault.message) for fault in faults})
    print(f"Passages: {len(entries)}. To do: {to_do}. Waiting: {sum(map(is_waiting, entries))}.")
