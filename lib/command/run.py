"""Read the files, check all that can be checked, and only then compare."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from lib import data
from lib.command.arguments import Settings
from lib.command.columns import spelled
from lib.command.folder import Folder
from lib.command.terminal import stages
from lib.command.wording import rewording
from lib.selection.nested import compare, refuse_large
from lib.selection.nested.prepare import prepare


def run(settings: Settings, folder: Folder) -> None:
    """Do what the settings ask, or raise a ValueError that speaks of files and flags."""
    with _about(settings.file, []):
        outline = data.table_outline(settings.file)
    settings, names = spelled(settings, outline), list(outline.names)
    # A column that only arranges the rows must be read even if it is not to be learned from.
    arranging = [name for name in (settings.groups, settings.time_order) if isinstance(name, str)]
    ids = [name for name in settings.ids if name in names and name not in settings.keep]
    ignored = {*settings.drop, *ids}
    with _about(settings.file, names):
        refuse_large(outline.row_count, len(names) - len(ignored) - 1)
        X, y = _read(settings, drop=ignored.difference(arranging))
        groups = None if settings.groups is None else X[settings.groups]
        ordered = X[times] if isinstance(times := settings.time_order, str) else times
        X = X.drop(columns=ignored.intersection(arranging))

    if settings.predict is not None:
        if not _is_readable(settings.predict, X):
            # The second file needs only the columns that the model will use.
            with _about(settings.file, names):
                problem = prepare(
                    X, y, groups=groups, ordered=ordered, keep=settings.keep, seed=settings.seed
                )
            used = [column.name for column in problem.schema.quantities]
            used += [column.name for column in problem.schema.categories]
            with _about(settings.predict, names):
                data.read_features(settings.predict, X[used])
        with _about(settings.predict, names):
            _check_ids(settings.predict, settings.ids)

    bars = stages("Comparing the methods", "Refitting the best one")
    with _about(settings.file, names), bars as progress:
        result = compare(
            X,
            y,
            groups=groups,
            seed=settings.seed,
            ordered=ordered,
            keep=settings.keep,
            progress=progress,
        )

    # These load matplotlib, which a refusal should not wait for.
    from lib import report
    from lib.command.results import Predicted, deliver

    predicted = None
    if settings.predict is not None:
        with _about(settings.predict, names):
            rows = report.read_new_rows(settings.predict, result, X, settings.ids or None)
            predicted = Predicted(
                report.predictions(result, rows), report.findings_on(result, rows)
            )
    deliver(result, predicted, settings, folder, rewording(names))


def _read(settings: Settings, drop: set[str]) -> tuple[pd.DataFrame, pd.Series]:
    # Groups are labels, even if one is named 007.
    labels = [*settings.categorical, *filter(None, [settings.groups])]
    return data.read_table(settings.file, settings.target, labels, sorted(drop))


def _is_readable(path: Path, like: pd.DataFrame) -> bool:
    try:
        data.read_features(path, like)
    except ValueError:
        return False
    return True


def _check_ids(path: Path, ids: list[str]) -> None:
    outline = data.table_outline(path)
    for name in ids:
        if outline.names.count(outline.find(name, "ids")) > 1:
            raise ValueError(f"the header has two columns {name!r}: rename one")


@contextmanager
def _about(path: Path, names: list[str]) -> Iterator[None]:
    """Say which file a refusal concerns, and put it in the command's terms."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {rewording(names)(str(error))}") from None
