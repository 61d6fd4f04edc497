"""The columns that the settings name, spelled as the file spells them."""

from dataclasses import replace
from itertools import combinations

from lib.command.arguments import Settings
from lib.data.sheet import Outline

_CLASHES = {("--target", flag) for flag in ("--drop", "--groups", "--time-order", "--id")} | {
    ("--drop", "--keep")
}


def spelled(settings: Settings, outline: Outline) -> Settings:
    """The settings with the file's own names, or a ValueError for a wrong name or a clash."""

    def find(name: str, flag: str) -> str:
        pieces = name.split(",")
        if name not in outline and len(pieces) > 1 and all(piece in outline for piece in pieces):
            raise ValueError(f"{flag} {name!r} is not one column: put spaces between names")
        return outline.find(name, flag)

    def find_all(names: list[str], flag: str) -> list[str]:
        return list(dict.fromkeys(find(name, flag) for name in names))

    groups, times = settings.groups, settings.time_order
    found = replace(
        settings,
        target=find(settings.target, "--target"),
        categorical=find_all(settings.categorical, "--categorical"),
        drop=find_all(settings.drop, "--drop"),
        keep=find_all(settings.keep, "--keep"),
        groups=None if groups is None else find(groups, "--groups"),
        time_order=find(times, "--time-order") if isinstance(times, str) else times,
        # An id may be in the second file alone.
        ids=[
            find(name, "--id") if name in outline or not settings.predict else name
            for name in settings.ids
        ],
    )
    named = by_flag(found)
    for pair in combinations(named, 2):
        if pair in _CLASHES and (both := set(named[pair[0]]) & set(named[pair[1]])):
            raise ValueError(f"{min(both)!r} cannot be given to both {pair[0]} and {pair[1]}")
    return found


def by_flag(settings: Settings) -> dict[str, list[str]]:
    """The columns that each flag names."""
    return {
        "--target": [settings.target],
        "--drop": settings.drop,
        "--categorical": settings.categorical,
        "--keep": settings.keep,
        "--id": settings.ids,
        "--groups": [] if settings.groups is None else [settings.groups],
        "--time-order": [settings.time_order] if isinstance(settings.time_order, str) else [],
    }
