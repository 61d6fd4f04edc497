"""The translated labels of the figures, against the English, at every position of the controls."""

import pytest

from tests.browser.label_boxes import SHARE_BEFORE, panels
from tests.browser.site import NOTEBOOKS, SITE

# In points. The ink of a letter stops a little short of its edge.
TOUCH, ASIDE = 0.5, 1.5


@pytest.fixture(scope="module", params=NOTEBOOKS)
def pairs(request):
    """Each distinct panel: its figure, its box, and its labels in English and in Chinese."""
    english, chinese = (
        panels((folder / request.param).read_text("utf-8")) for folder in (SITE, SITE / "zh")
    )
    found = {(*was, now[2]) for was, now in zip(english, chinese, strict=True)}
    assert found
    return found


def overlap(a, b):
    return all(min(a[i + 2], b[i + 2]) - max(a[i], b[i]) > TOUCH for i in (0, 1))


def sticks_out(box, panel):
    return any(box[i] < panel[i] - TOUCH or box[i + 2] > panel[i + 2] + TOUCH for i in (0, 1))


def test_no_label_is_cut_off_or_overlaps_where_the_english_does_not(pairs):
    faults = set()
    for figure, panel, english, chinese in pairs:
        for i, label in enumerate(chinese):
            if not label.words:
                continue
            if sticks_out(label.box, panel) and not sticks_out(english[i].box, panel):
                faults.add(f"{figure}: {label.words} is cut off")
            faults |= {
                f"{figure}: {label.words} overlaps {other.words or 'a number'}"
                for j, other in enumerate(chinese)
                if j != i
                and overlap(label.box, other.box)
                and not overlap(english[i].box, english[j].box)
            }
    assert faults == set()


def place(label):
    """Its anchor along the line of writing, and its middle across it."""
    left, top, right, bottom = label.box
    share = SHARE_BEFORE[label.anchor]
    if label.upright:
        return left + share * (right - left), (top + bottom) / 2
    return bottom + share * (top - bottom), (left + right) / 2


def test_a_label_stands_where_the_english_does(pairs):
    moved = {
        f"{figure}: {now.words}"
        for figure, _, english, chinese in pairs
        for was, now in zip(english, chinese, strict=True)
        if now.words and place(now) != pytest.approx(place(was), abs=ASIDE)
    }
    assert moved == set()
