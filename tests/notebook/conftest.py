from types import SimpleNamespace

import pytest

from lib.notebook import output


@pytest.fixture
def published(monkeypatch):
    """The outputs that a cell would have, as they are in Jupyter."""
    outputs = []

    def display(forms, **_):
        place = len(outputs)
        outputs.append(forms)
        return SimpleNamespace(update=lambda newer, **_: outputs.__setitem__(place, newer))

    monkeypatch.delenv("BOOK_STATIC_SITE", raising=False)
    monkeypatch.setattr(output, "get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(output, "display", display)
    return outputs


@pytest.fixture
def on_site(published, monkeypatch):
    """The outputs that a cell would have, as they are in the site build."""
    monkeypatch.setenv("BOOK_STATIC_SITE", "1")
    return published
