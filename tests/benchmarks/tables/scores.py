"""What `compare` scores on clean, spoiled and pure-noise tables, and what its pipeline predicts."""

import pickle
import subprocess
import sys

import numpy as np
from threadpoolctl import threadpool_limits

from lib import selection
from lib.selection.nested.prepare import prepare
from tests.benchmarks.table import Row
from tests.benchmarks.tables import made_up, real, release
from tests.benchmarks.tables.spoiling import spoilings

FOLD_SEEDS, SPOILING_SEEDS, TAIL_TABLES, NOISE_TABLES = 5, 2, 20, 900
WITHOUT_LIB = """
import pickle, sys
sys.modules["lib"] = None
pipeline, rows, method = pickle.load(sys.stdin.buffer)
pickle.dump(getattr(pipeline, method)(rows), sys.stdout.buffer)
"""


def rows():
    tables = list(real.tables())
    for name, X, y in tables:
        jobs = [(X, y, {"seed": seed}) for seed in range(FOLD_SEEDS)]
        yield against_release("Clean", f"{name}, {len(X)}×{X.shape[1]}", jobs)
    for versions in zip(*map(made_up.tails_and_trends, range(TAIL_TABLES)), strict=True):
        yield against_release("Real tail or trend", versions[0][0], [v[1:] for v in versions])
    with threadpool_limits(1):
        yield from false_alarm_rows()
        differences = []
        for name, X, y in tables:
            yield spoiled_row(name, X, y, differences)
        case = f"{len(differences)} tables"
        detail = "largest difference, in standard deviations of y"
        yield Row(
            "Pipeline where `lib` is absent", case, detail, max(differences), "", at_most=1e-9
        )
        yield noise_row()


def compare(X, y):
    return selection.compare(X, y, resamples=1)


def gain(result):
    return result.scores[result.best].skill.mean


def against_release(job, case, jobs):
    jobs = [(X, y, options | {"resamples": 1}) for X, y, options in jobs]
    ours, theirs = (np.mean(release.run(jobs, released), axis=0)[0] for released in (False, True))
    change = round(ours - theirs, 3) + 0.0
    return Row(job, case, f"{ours:.3f} against {theirs:.3f}", change, "", at_least=0)


def false_alarm_rows():
    tables = [made_up.heavy_targets(seed, n) for seed in range(100) for n in (300, 2000)]
    for versions in zip(*tables, strict=True):
        lost = [rows_lost(X, y) for _, X, y in versions]
        refused, most = lost.count(None), max(filter(None, lost), default=0)
        detail = f"{len(lost)} tables; at most {most} rows; {refused} refused"
        share = 100 * np.mean([count != 0 for count in lost])
        yield Row("Real target taken for a mistake", versions[0][0], detail, share, "%")


def rows_lost(X, y):
    try:
        return len(y) - len(prepare(X, y).target.rows)
    except ValueError:
        return None


def spoiled_row(name, X, y, differences):
    clean, changes = compare(X, y), []
    for seed in range(SPOILING_SEEDS):
        for way, spoiled, blanked in spoilings(X, y, clean, seed):
            result = compare(*spoiled)
            change = min(abs(gain(result) - gain(other)) for other in (clean, compare(*blanked)))
            changes.append((round(change, 3), way))
            if seed == 0:
                differences.append(pipeline_difference(result, spoiled[0]))
    worst, way = max(changes)
    return Row("Spoiled", name, f"worst of {len(changes)}: {way}", worst, "", at_most=0.03)


def pipeline_difference(result, X):
    two_class = result.classes is not None
    job = pickle.dumps((result.pipeline, X, "predict_proba" if two_class else "predict"))
    theirs = pickle.loads(subprocess.check_output([sys.executable, "-c", WITHOUT_LIB], input=job))
    difference = theirs[:, 1] - result.probability(X) if two_class else theirs - result.predict(X)
    return np.abs(difference).max() / result.y.std()


def noise_row():
    claims = sum(compare(*made_up.noise(seed)).beats_baseline for seed in range(NOISE_TABLES))
    case, detail = f"{NOISE_TABLES} tables", f"{claims} said to beat the baseline"
    return Row("Pure noise", case, detail, 100 * claims / NOISE_TABLES, "%", at_most=1)
