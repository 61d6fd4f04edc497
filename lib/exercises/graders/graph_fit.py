"""graph_fit(X, y, edges, lam) -> w, b. The first len(y) rows of X are labelled."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lib.exercises.attempts import Array, Case
from lib.exercises.diagnosis import Exercise, Mistake, Untidy
from lib.exercises.phrases import _
from lib.exercises.samples import WHOLE_NUMBERS, counts, regression

# Native integers: in a 32-bit browser, np.bincount and np.take refuse 64-bit indices.
Edges = NDArray[np.intp]


def _graph_fit(
    X: Array,
    y: Array,
    edges: Edges,
    lam: float,
    *,
    used: Callable[[Edges, int], Edges] = lambda edges, n: edges,
    across: Callable[[Array, Array], Array] = np.subtract,
    matrix: Callable[[Array, Array], Array] = lambda D, firsts: D.T @ D,
    divisor: Callable[[int, int], int] = lambda labelled, rows: labelled,
    factor: float = 1.0,
    intercept: str = "free",
) -> tuple[Array, float]:
    n = len(y)
    starts, ends = used(edges, n).T
    penalty = factor * divisor(n, len(X)) * lam * matrix(across(X[starts], X[ends]), X[starts])
    own, overall = X[:n].mean(axis=0), X.mean(axis=0)
    centres = {"none": 0.0, "afterwards": 0.0, "centred on all": overall}
    centred = X[:n] - centres.get(intercept, own)
    targets = y - y.mean() if intercept == "centred on all" else y
    coef = np.linalg.solve(centred.T @ centred + penalty, centred.T @ targets)
    at_mean_of_all = y.mean() - overall @ coef
    intercepts = {
        "none": 0.0,
        "mean of y": y.mean(),
        "centred on all": at_mean_of_all,
        "from all": at_mean_of_all,
    }
    return coef, intercepts.get(intercept, y.mean() - own @ coef)


def _edges(rows: int, count: int) -> Edges:
    """Distinct pairs of rows, each written either way round."""
    rng = np.random.default_rng([rows, count])
    pairs = np.column_stack(np.triu_indices(rows, 1))
    return rng.permuted(rng.permutation(pairs)[:count], axis=1)


def _case(
    table: tuple[Array, Array] | tuple[NDArray[np.int64], NDArray[np.int64]],
    labelled: int,
    count: int,
    lam: float,
) -> Case:
    X, y = table
    description = _(
        "{kind} of shape {shape}, y of length {labelled}, {count} edges and λ = {lam}",
        kind=_("integer X") if X.dtype == np.int64 else "X",
        shape=X.shape,
        labelled=labelled,
        count=count,
        lam=lam,
    )
    return Case(
        description, {"X": X, "y": y[:labelled], "edges": _edges(len(X), count), "lam": lam}
    )


def _cases() -> list[Case]:
    return [
        _case(regression(14, 3), 6, 20, 0.02),
        _case(regression(20, 4), 9, 30, 0.01),
        _case(regression(9, 2), 5, 12, 0.1),
    ]


def _untidy() -> list[Untidy]:
    table, two_edges = regression(12, 3), np.array([[0, 9], [4, 11]])
    return [
        Untidy(
            _case(regression(15, 5), 3, 25, 0.05),
            _(
                "There are fewer labels than features, "
                "so only the penalty makes the minimum unique."
            ),
        ),
        Untidy(_case(table, 12, 15, 0.05), _("Every row may have a label.")),
        Untidy(
            Case(_("just two edges"), _case(table, 7, 2, 0.2).arguments | {"edges": two_edges}),
            _("Each row of `edges` is a pair, and a row of X may be in no edge."),
        ),
        Untidy(
            _case(table, 7, 15, 0.0), _("With λ = 0 this is least squares on the labelled rows.")
        ),
        Untidy(
            _case(regression(8, 1), 4, 9, 0.1), _("One feature still gets an array of weights.")
        ),
        Untidy(_case(counts(12, 3), 6, 15, 0.05), WHOLE_NUMBERS),
    ]


judge = Exercise(
    parts=(_("w"), _("b")),
    cases=_cases,
    untidy=_untidy,
    model=_graph_fit,
    mistakes=[
        Mistake(
            "Your penalty is n times too weak. The loss is a mean: where is its 1/n?",
            divisor=lambda labelled, rows: 1,
        ),
        Mistake(
            "You divide the loss by the number of all the rows. Only the labelled ones are in it.",
            divisor=lambda labelled, rows: rows,
        ),
        Mistake(
            "Your penalty is twice too strong. Count each edge once, and keep both terms' ½.",
            factor=2,
        ),
        Mistake("Your penalty is half as strong as λ. Differentiate its square again.", factor=0.5),
        Mistake("λ has no effect: this is least squares on the labelled rows.", factor=0),
        Mistake(
            "You average over the edges. The penalty is their sum.",
            matrix=lambda D, firsts: D.T @ D / len(D),
        ),
        Mistake(
            "This is ridge, which takes no notice of the graph. What replaces the identity matrix?",
            matrix=lambda D, firsts: np.eye(D.shape[1]),
        ),
        Mistake(
            "Your E is not symmetric. An edge is listed once, but joins its rows both ways.",
            matrix=lambda D, firsts: firsts.T @ D,
        ),
        Mistake(
            "You use only the edges between labelled rows, so the unlabelled rows do nothing.",
            used=lambda edges, n: edges[(edges < n).all(axis=1)],
        ),
        Mistake(
            "You penalize the sum of the predictions at an edge's ends. Check the sign of E in G.",
            across=np.add,
        ),
        Mistake("Your fit has no intercept: it is forced through the origin.", intercept="none"),
        Mistake(
            "You solve for w as if there were no intercept, and add one afterwards. "
            "What does solving for b first do to the labelled rows?",
            intercept="afterwards",
        ),
        Mistake(
            "Your intercept is the mean of y, which suits centred rows. X is as given.",
            intercept="mean of y",
        ),
        Mistake(
            "You centre on the mean of all the rows. Which rows are in the term that holds b?",
            intercept="centred on all",
        ),
        Mistake(
            "Your intercept uses the mean of all the rows. Which rows does the mean of y describe?",
            intercept="from all",
        ),
    ],
)
