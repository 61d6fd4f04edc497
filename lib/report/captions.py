"""The words beneath a report's figures. Notebooks read them as Markdown, so they hold no markup."""

SCORES = (
    "The share of the baseline's loss that each method saves on held-out rows (first panel), and "
    "the share of each method's loss that the best one saves (second panel). Dots are estimates, "
    "and lines are their intervals."
)
CURVES = (
    "Validation loss against the penalty's strength λ, for ridge, the lasso and the elastic net. "
    "Each band reaches one standard error from its curve, and a dot marks the chosen λ."
)
PATHS = (
    "The weights against λ under each penalty, per standard deviation of their features. The key "
    "names the features drawn in colour, and the dotted line marks the chosen λ."
)
COEFFICIENTS = (
    "The chosen model's largest weights, per standard deviation of their features. Each line "
    "spans the middle 95% of the bootstrap refits. Survival is the share of refits in which the "
    "weight is not zero and keeps its sign."
)
