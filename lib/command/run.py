"""Read the files, check all that can be checked, and only then fit.

scikit-learn and matplotlib each take about a second to load, so each is imported after the
refusals that can do without it.
"""

from lib.command.arguments import Settings
from lib.command.columns import spelled
from lib.command.folder import Folder
from lib.command.reading import read_examples
from lib.command.wording import about
from lib.data import table_outline


def run(settings: Settings, folder: Folder) -> None:
    """Do what the settings ask, or raise a ValueError that speaks of files and flags."""
    with about(settings.file):
        outline = table_outline(settings.file)
    settings = spelled(settings, outline)
    with about(settings.file, outline.names):
        examples = read_examples(settings, outline)

    from lib.command.fitting import fit

    result = fit(examples, settings, outline.names)

    from lib.command.results import deliver, predict

    predicted = predict(result, examples.X, settings, outline.names)
    deliver(result, predicted, settings, folder, outline.names)
