"""The Chinese catalogues keep up with the English, as far as can be told without running it.

tests/browser/test_chinese_parity.py adds what only the site's outputs hold, such as figure labels.
"""

import pytest

from book._translation import sources
from book._translation.catalogue import FOLDER, Catalogue
from book._translation.faults import report, unsound, untranslated
from tests.toolchain.miniature import ROOT

PAGES = sources.pages(ROOT)
NAMES = [*PAGES, *sources.GROUPS]


@pytest.mark.parametrize("name", NAMES)
def test_every_passage_has_a_current_translation_or_is_waiting(name):
    if name in PAGES:
        messages = sources.page_messages(ROOT, PAGES[name], executed=False)
    else:
        messages = [*sources.GROUPS[name](ROOT)]
    assert messages
    if faults := report(untranslated(Catalogue(ROOT, name), messages)):
        pytest.fail(faults, pytrace=False)


def test_translations_keep_to_their_originals_and_to_the_glossary():
    if faults := report(unsound(ROOT, [Catalogue(ROOT, name) for name in NAMES])):
        pytest.fail(faults, pytrace=False)


def test_no_catalogue_has_outlived_its_page():
    files = (path.relative_to(ROOT / FOLDER) for path in (ROOT / FOLDER).rglob("*.po"))
    assert {path.with_suffix("").as_posix() for path in files} == {*NAMES}
