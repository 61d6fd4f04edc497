"""What a chapter puts on the page: figures, checks, code, tables and progress."""

from lib.exercises.grading import Verdict
from lib.notebook.captions import Caption
from lib.notebook.checks import check
from lib.notebook.grading import grade
from lib.notebook.listings import source, table
from lib.notebook.pictures import explore, show
from lib.notebook.progress_bar import progress
from lib.notebook.questions import Option, ask
from lib.notebook.reporting import report
from lib.notebook.sliders import Slider
from lib.notebook.solutions import keep_solutions_folded

__all__ = [
    "Caption",
    "Option",
    "Slider",
    "Verdict",
    "ask",
    "check",
    "explore",
    "grade",
    "progress",
    "report",
    "show",
    "source",
    "table",
]

keep_solutions_folded()
