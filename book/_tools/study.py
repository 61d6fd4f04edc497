"""Rerun chapter 19's study on every core. If it is stopped, the same command resumes it."""

import json
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed, parallel_config
from tqdm import tqdm

from book._tools.outputs import fingerprint
from lib.study import Trial, all_trials, run
from lib.study.trials import COLUMNS, RESULTS

INPUTS = ["lib/study/*.py", "lib/nn/*.py", "lib/data/**/*", "requirements.txt"]


def rerun(root: Path) -> Path:
    """Replace the stored results. Trials saved under other code or data are not resumed."""
    saved = root / "_build" / "study" / fingerprint(root, INPUTS)[:12]
    complete(all_trials(), saved).to_csv(RESULTS, index=False, lineterminator="\n")
    return RESULTS


def complete(trials: Sequence[Trial], saved: Path, workers: int = -1) -> pd.DataFrame:
    """A row for each trial, running only those that the folder `saved` does not hold yet."""
    saved.mkdir(parents=True, exist_ok=True)
    files = {trial: saved / f"{' '.join(map(str, trial))}.json" for trial in trials}
    # Seed by seed, cheap and costly trials are mixed, so that the estimated time is sound.
    waiting = sorted((t for t in trials if not files[t].exists()), key=lambda trial: trial.seed)
    with parallel_config("loky", inner_max_num_threads=1):
        jobs = (delayed(_run_and_save)(trial, files[trial]) for trial in waiting)
        done = Parallel(workers, return_as="generator_unordered")(jobs)
        initial = len(trials) - len(waiting)
        for _ in tqdm(done, initial=initial, total=len(trials), unit="trial", smoothing=0):
            pass
    return pd.DataFrame([json.loads(path.read_text()) for path in files.values()], columns=COLUMNS)


def _run_and_save(trial: Trial, path: Path) -> None:
    # Renaming is all or nothing, so an interruption cannot leave half a result.
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(run(trial)))
    draft.replace(path)
