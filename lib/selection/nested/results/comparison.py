"""What `compare` returns."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from lib.selection.folds import Rows, Split
from lib.selection.nested.fit import Contest
from lib.selection.nested.fit.bootstrap import Bootstrap
from lib.selection.nested.fit.methods import UNPENALIZED
from lib.selection.nested.prepare import Problem
from lib.selection.nested.prepare.encoding import Feature
from lib.selection.nested.prepare.findings import IDS, Finding, Kind
from lib.selection.nested.prepare.target import Labels
from lib.selection.nested.results import verdict
from lib.selection.nested.results.cell_findings import on_new_rows, on_training_rows, unseen_levels
from lib.selection.nested.results.model import Model, final_models
from lib.selection.nested.results.notes import LEFT_OUT, describe_finding, set_aside, why_no_fit
from lib.selection.nested.results.scores import Score, confidence_level, score
from lib.validation import Array


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The result of `compare`.

    `scores` maps each method to its `Score`, best first, and `models` to its `Model` on all rows.
    `level` is that of the scores' intervals: 0.95, or 0.99 with under 50 rows or groups.
    `features` names the coefficients and `spreads` holds those features' standard deviations.
    `bootstrap` is for the best method. `classes` is None for a numeric target.

    `rows` are the positions in X of the rows that have a target. `y` is their target (0 or 1 for
    two classes), and the outer `splits` and held-out predictions are numbered within them.

    `findings` holds all that was noticed and done, as data, and `notes` the same in sentences.
    """

    scores: dict[str, Score]
    level: float
    models: dict[str, Model]
    features: tuple[Feature, ...]
    spreads: Array
    bootstrap: Bootstrap
    classes: Labels | None
    rows: Rows
    y: Array
    splits: list[Split]
    findings: tuple[Finding, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence for each of the `findings`."""
        return tuple(map(describe_finding, self.findings))

    @property
    def rows_without_target(self) -> int:
        """How many rows were left out because their target is missing or wild."""
        return sum(f.count for f in self.findings if f.kind in (Kind.NO_TARGET, Kind.WILD_TARGET))

    @property
    def left_out(self) -> dict[Hashable, str]:
        """The columns that no model uses, each with the reason."""
        return {f.column: LEFT_OUT[f.kind] for f in self.findings if f.kind in LEFT_OUT}

    @property
    def id_columns(self) -> tuple[Hashable, ...]:
        """The columns that were left out because they name the rows or their groups."""
        return tuple(finding.column for finding in self.findings if finding.kind in IDS)

    @property
    def filled(self) -> dict[Hashable, int]:
        """How many empty cells were filled in each column."""
        gaps = (Kind.GAPS_IN_NUMBERS, Kind.GAPS_IN_CATEGORIES)
        return {finding.column: finding.count for finding in self.findings if finding.kind in gaps}

    @property
    def skipped(self) -> dict[str, str]:
        """The methods that have no fit, each with the reason."""
        reason = next(filter(None, map(why_no_fit, self.findings)), None)
        return {UNPENALIZED: reason} if reason else {}

    @property
    def loss_name(self) -> str:
        """What the scores measure."""
        return "mean squared error" if self.classes is None else "log loss"

    @property
    def best(self) -> str:
        """The method of lowest held-out loss, which may be the baseline."""
        return next(iter(self.scores))

    @property
    def beats_baseline(self) -> bool:
        """Whether the whole interval of the best method's gain exceeds 0.1% of the loss."""
        return verdict.beats_baseline(self.scores)

    @property
    def verdict(self) -> str:
        """What the scores do and do not show, in words."""
        wild = (Kind.WILD_TARGET, Kind.CONTRADICTED_CELLS)
        mistakes = {row for found in self.findings if found.kind in wild for row in found.rows}
        return verdict.verdict(self.scores, self.loss_name, self.level) + set_aside(len(mistakes))

    @property
    def model(self) -> Model:
        """The best method, fitted to all rows."""
        return self.models[self.best]

    @property
    def pipeline(self) -> Pipeline:
        """`model` as a fitted scikit-learn pipeline, which can be refitted and pickled."""
        return self.model.pipeline

    @property
    def coefficients(self) -> pd.DataFrame:
        """The coefficients of `model` that are not zero, by feature name, weightiest first.

        `coef` is per unit of the feature and `per_sd` per standard deviation. `survival` is the
        share of resamples in which it keeps its sign and is not zero. `low` and `high` enclose
        the middle 95% of the resamples' coefficients.
        """
        coef = self.model.coef
        low, high = np.quantile(self.bootstrap.coefs, [0.025, 0.975], axis=0)
        columns = {"coef": coef, "per_sd": coef * self.spreads, "low": low, "high": high}
        names = pd.Index([feature.name for feature in self.features], name="feature")
        table = pd.DataFrame(columns, names).assign(survival=self.bootstrap.survival(coef))
        return table[coef != 0].sort_values("per_sd", key=np.abs, ascending=False, kind="stable")

    def predict(self, table: pd.DataFrame | ArrayLike) -> Labels:
        """The prediction of `model`, a number or a class, for each row of a raw table."""
        return self.model.predict(table)

    def probability(self, table: pd.DataFrame | ArrayLike) -> Array:
        """The probability of `classes[1]` for each row of a raw table."""
        return self.model.probability(table)

    def unseen(self, table: pd.DataFrame | ArrayLike) -> dict[Hashable, list[str]]:
        """The levels in `table` that X never had, by column.

        Such a level counts as an equal blend of its column's frequent levels.
        """
        schema = self.model.encoder.schema
        return {
            f.column: list(map(str, f.values)) for f in unseen_levels(schema, schema.align(table))
        }

    def findings_in(self, table: pd.DataFrame | ArrayLike) -> tuple[Finding, ...]:
        """The cells of new rows that are not taken as they are: wild, capped or unseen."""
        return tuple(on_new_rows(self.model.encoder, table))

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.rows):,} rows. {self.verdict}>"


def summarize(problem: Problem, contest: Contest) -> Comparison:
    """Score the contest's trials, and carry its fits back to the table's units."""
    target, encoder = problem.target, contest.encoder
    level = confidence_level(problem.layout.unit_count(np.arange(len(target.rows))))
    trials = {method: entry.trials for method, entry in contest.entries.items()}
    on_cells = on_training_rows(encoder, problem.cells, target.rows)
    return Comparison(
        scores=score(trials, problem.outer, target.values, target.two_class, level),
        level=level,
        models=final_models(problem, contest),
        features=encoder.features,
        spreads=contest.design.Z.std(axis=0) * contest.design.scale,
        bootstrap=contest.bootstrap,
        classes=target.classes,
        rows=target.rows,
        y=target.values,
        splits=problem.outer,
        findings=(*problem.findings, *on_cells, *contest.findings),
    )
