"""`compare`: from a raw table to a compared, chosen and explained model.

A table passes through `prepare`, `fit` and `results`, and each imports only those before it.
"""

from lib.limits import refuse_large
from lib.selection.nested.fit.bootstrap import Bootstrap
from lib.selection.nested.prepare.encoding import Feature
from lib.selection.nested.prepare.findings import Finding, FindingKind
from lib.selection.nested.prepare.identifiers import is_id_name
from lib.selection.nested.results.comparison import Comparison
from lib.selection.nested.results.model import Model
from lib.selection.nested.results.notes import describe_finding
from lib.selection.nested.results.scores import Score
from lib.selection.nested.run import compare

__all__ = [
    "Bootstrap",
    "Comparison",
    "Feature",
    "Finding",
    "FindingKind",
    "Model",
    "Score",
    "compare",
    "describe_finding",
    "is_id_name",
    "refuse_large",
]
