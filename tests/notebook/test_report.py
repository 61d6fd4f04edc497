import re
import warnings
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lib import figures, selection
from lib.figures import comparisons
from lib.notebook import report
from lib.notebook.static_figure import FIGURE

CHAPTER = Path(__file__).parents[2] / "book" / "21-your-own-data.ipynb"
LONG = "How satisfied were you, all things considered, with " + "W" * 60
NAMES = ["$ paid in $", "<b>age</b> < 5", r"C:\new \frac \$", "_âge élevé", LONG, "面积"]


@pytest.fixture(scope="module")
def awkward():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(80, 6)), columns=NAMES)
    y = X @ np.arange(11, 5, -1) + rng.normal(size=80)
    X.iloc[:3, 2] = np.nan
    return selection.compare(X.assign(**{r"<i>\constant": 1}), y, resamples=10)


class Page(HTMLParser):
    def __init__(self, outputs):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed("".join(output.get("text/html", "") for output in outputs))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_the_whole_report_shows_names_as_typed_without_warnings(awkward, on_site):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        report(awkward, first_figure="21.9")
    page = Page(on_site)
    for text in [*NAMES, r"<i>\constant", awkward.verdict, "3 gaps filled"]:
        assert text in page.text
    assert not page.tags & {"b", "i"}
    assert "\\\\" not in page.text
    labels = [output[FIGURE]["caption"]["label"] for output in on_site if FIGURE in output]
    assert labels == ["Figure 21.9", "Figure 21.10", "Figure 21.11", "Figure 21.12"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda result: comparisons.draw_coefficients(result, 6),
        lambda result: comparisons.draw_paths(result, range(6), []),
    ],
)
def test_names_in_figures_are_whole_apart_and_inside(awkward, draw):
    figure = draw(awkward)
    FigureCanvasAgg(figure).draw()
    axes = figure.axes[-1]
    labels = axes.get_yticklabels() or axes.texts
    written = {"".join(label.get_text().split()) for label in labels}
    assert {"".join(name.split()) for name in NAMES[:-1]} < written
    assert any(re.fullmatch(r"no\.\dinthetable", text) for text in written)
    assert not any(label.get_parse_math() for label in labels)
    boxes = [label.get_window_extent() for label in labels]
    for box in boxes:
        assert all(axes.figure.bbox.contains(*corner) for corner in box.corners())
        assert box.count_overlaps(boxes) == 1


def test_a_name_without_glyphs_points_to_its_row_in_a_table(awkward, published):
    assert figures.name_labels(["área", "面积", "שטח"], 2) == [
        "área",
        "no. 2 in the table",
        "no. 3 in the table",
    ]
    report(awkward, "paths")
    place = re.search(r"no\. (\d) in the table", published[0]["text/plain"])[1]
    assert re.search(rf"^{place} +面积$", published[1]["text/plain"], re.MULTILINE)


def test_the_tables_hold_the_results(awkward, published):
    report(awkward, "scores", "coefficients")
    scores, weights = (
        out["text/plain"] for out in published if "<table" in out.get("text/html", "")
    )
    best = awkward.scores[awkward.best]
    assert scores.splitlines()[1].startswith(awkward.best)
    assert f"{best.skill.low:.1%}" in scores.splitlines()[1]
    assert f"{awkward.coefficients['coef'].iloc[0]:.3g}" in weights.splitlines()[1]


def test_noise_in_one_feature_gets_a_report_that_claims_nothing(published):
    rng = np.random.default_rng(0)
    report(selection.compare(rng.normal(size=(40, 1)), rng.normal(size=40), resamples=5))
    text = Page(published).text
    assert "No model" in text
    assert "no weights to show" in text or "may be noise" in text


def test_a_script_gets_readable_text(awkward, capsys):
    report(awkward)
    printed = capsys.readouterr().out
    assert awkward.verdict in " ".join(printed.split())
    assert "<svg" not in printed and "text/html" not in printed
    assert len(printed) < 5000


def test_bad_arguments_are_refused_before_anything_is_shown(awkward, published):
    with pytest.raises(ValueError, match=r"selection\.compare"):
        report({})
    with pytest.raises(ValueError, match=r"no part 'curve'.*'curves'"):
        report(awkward, "table", "curve")
    assert not published


def code_cells(skip):
    """With `skip`, without the two sections that the chapter offers to skip."""
    skipping = False
    for cell in nbformat.read(CHAPTER, 4).cells:
        if cell.cell_type == "code":
            yield "" if skipping else cell.source
        elif cell.source.startswith("#"):
            skipping = skip and cell.source.startswith(("### Where the int", "### Nothing leaks"))


@pytest.mark.parametrize("skip", [False, True])
def test_the_chapter_runs_on_a_readers_file(skip, tmp_path, monkeypatch, published, capsys):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.normal(size=(90, 3)), columns=[NAMES[0], NAMES[2], "面积"])
    rows["Outcome"] = np.where(rows["面积"] + rng.normal(size=90) / 2 > 0, "ill", "well")
    rows["Ward"], rows["Patient"] = rng.integers(3, size=90), np.arange(90) // 2
    rows.iloc[:4, 0] = rows.iloc[5, 3] = np.nan
    rows[:80].to_csv(tmp_path / "old.csv", sep=";", decimal=",", index=False)
    rows[80:].drop(columns=["Outcome", "Patient"]).to_csv(tmp_path / "new.csv", index=False)
    (tmp_path / "predictions.csv").write_text("mine")
    monkeypatch.chdir(tmp_path)

    settings, *cells = code_cells(skip)
    assert ("" in cells) == skip
    names = {}
    exec(settings, names)
    names.update(file="old.csv", second_file="new.csv")
    names.update(target="outcome ", categorical=["ward"], groups="patient")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for cell in cells:
            exec(cell, names)

    assert "Ames" not in capsys.readouterr().out
    assert names["result"].bootstrap.unit == "groups"
    assert "Ward = 2" in [feature.name for feature in names["result"].features]
    assert (tmp_path / "predictions.csv").read_text() == "mine"
    predictions = pd.read_csv(tmp_path / "predictions-2.csv")
    assert len(predictions) == 10
    assert np.corrcoef(predictions["probability of well"], rows["面积"][80:])[0, 1] < -0.5
