"""How time and peak memory grow at ten times the rows of a tall X or the columns of a wide one."""

import tracemalloc
from functools import partial

from lib import linear, selection
from tests.benchmarks import problems
from tests.benchmarks.table import Row, digits, duration
from tests.benchmarks.timing import race

JOBS = {
    "Ridge path": linear.ridge_path,
    "Ridge leave-one-out": partial(selection.ridge_leave_one_out, lams=problems.RIDGE_LAMS),
    "Lasso path": linear.lasso_path,
    "Elastic-net path": linear.elastic_net_path,
    "L2 logistic path": lambda X, y: linear.logistic_path(X, y > 0),
}
TALL = [(2000, 50), (20000, 50)]
WIDE = [(100, 2000), (100, 20000)]
# Linear growth is 10×, and quadratic 100×. The larger X also outgrows the processor's cache.
TIME_LIMIT = 15
MEMORY_LIMIT = 10


def rows():
    times, memories, peaks = [], [], []
    for shapes in (TALL, WIDE):
        tables = [problems.synthetic(*shape) for shape in shapes]
        for job, fit in JOBS.items():
            fits = [partial(fit, X, y / y.std()) for X, y in tables]
            time, memory, peak = time_and_memory(job, shapes, fits)
            times.append(time)
            memories.append(memory)
            if shapes is WIDE:
                peaks.append(peak)
    return [*times, *memories, square_matrix_row(max(peaks))]


def time_and_memory(job, shapes, fits, turns=3):
    """A row for each, from a small and a large fit, and the large one's peak in megabytes."""
    case = " to ".join(f"{n}×{p}" for n, p in shapes)
    before, after = (timed.seconds for timed in race(*fits, turns=turns))
    detail = f"{duration(before)} to {duration(after)}"
    time = Row(f"{job}, time", case, detail, after / before, at_most=TIME_LIMIT)
    before, after = map(peak_megabytes, fits)
    detail = f"{digits(before)} MB to {digits(after)} MB"
    return time, Row(f"{job}, memory", case, detail, after / before, at_most=MEMORY_LIMIT), after


def square_matrix_row(peak):
    """A job that formed a p×p matrix would need at least that matrix's memory."""
    n, p = WIDE[-1]
    square = 8 * p**2 / 1e6
    detail = f"{digits(peak)} MB against {digits(square)} MB"
    return Row("Largest peak against a p×p matrix", f"{n}×{p}", detail, peak / square, at_most=1)


def peak_megabytes(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
