"""How to read each section of a report, for someone who has not read the book."""

from lib.selection import Comparison

SUMMARY = (
    "Every model here is a weighted sum of features, which are made from the table's columns. "
    "Each was scored on rows that had no part in fitting or tuning it. The baseline ignores the "
    "features, so a model is of use only if it beats the baseline.",
    "The scores are for new rows like these. They are too good if a column is not known until "
    "the target is, or if rows that belong together, or that run in time order, were not "
    "declared so.",
)
URGENT = (
    "These may be mistakes in the table, which only its owner can judge. Rows are counted from 1, "
    "under the header, blank ones included.",
)
PREDICTIONS = (
    "The table shows the first rows. They are counted from 1, under the header, blank ones "
    "included. A level that the model never saw has no weight, so treat such rows with care.",
)
TABLE = (
    "Make sure that this describes the table you meant. A column of numbers is one feature. A "
    "column of categories has a few possible values, its levels, which become features of zeros "
    "and ones.",
    "A linear model is easily swayed by a far-off cell, or by a level that only a row or two have. "
    "So such a cell may be capped, which moves it in toward the others, and such a level may get "
    "no weight. Neither means that the table is wrong.",
)
CURVES = (
    "λ is the strength of the penalty. Toward the left a model follows the noise in its training "
    "rows, and toward the right its weights shrink until it is the baseline. Each curve is the "
    "error on held-out rows, with a band of one standard error. Its lowest point chose λ.",
)
PATHS = (
    "Each line is one feature's weight, and the dotted line is the chosen λ. Read from right to "
    "left: the features that matter most tend to leave zero first. A weight that grows and then "
    "falls back is handing its work to a correlated feature.",
)


def scores(result: Comparison) -> tuple[str, ...]:
    """The methods, and the columns of their table."""
    loss = (
        "RMSE, the root of the mean squared error, is the size of a typical miss in the target's "
        "units. The gain is the share of the baseline's mean squared error that a method saves, "
        "also called R²."
        if result.classes is None
        else "Log loss scores the predicted probabilities, and lower is better. Accuracy is the "
        "share of rows put in the right class. The gain is the share of the baseline's log loss "
        "that a method saves."
    )
    return (
        f"{loss} A gain of 100% is perfect, and one below zero is worse than ignoring the "
        f"features. “From” and “to” are the ends of its approximate {result.level:.0%} interval.",
        "Ridge, the lasso and the elastic net add a penalty of strength λ on large weights, which "
        "keeps a model from fitting noise. Ridge shrinks every weight, the lasso sets some to "
        "zero, and the elastic net mixes the two. Some method always comes first. Its lead over "
        "another is shown only if their interval in the second panel stays clear of zero.",
    )


def coefficients(result: Comparison) -> tuple[str, ...]:
    """The columns of the table of weights, and what they do not say."""
    output = "the prediction" if result.classes is None else "the log odds"
    return (
        f"“Per unit” is the change in {output} when the feature rises by 1 and the others stay "
        "fixed. For a level of a category, that means switching the level on. “Per s.d.” is the "
        "change for a rise of one standard deviation, which lets features be compared.",
        "“Survival” is the share of refits in which a weight is not zero and keeps its sign. If "
        "it is low, the weight depends on which rows were collected, or another feature can stand "
        "in for it. No weight shows that a feature causes anything.",
    )
