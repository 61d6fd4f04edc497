"""Run `compare` in a process of its own: this checkout's, or that of version 1.0.0 as the peer."""

import functools
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[3]
RELEASE = "84bc7cb"
JOB = """
import pickle, sys, time
from threadpoolctl import threadpool_limits
from lib import selection

answers = []
with threadpool_limits(1):
    for X, y, options in pickle.load(sys.stdin.buffer):
        start = time.process_time()
        result = selection.compare(X, y, **options)
        answers.append((result.scores[result.best].skill.mean, time.process_time() - start))
pickle.dump(answers, sys.stdout.buffer)
"""


@functools.cache
def _released():
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", RELEASE, "lib"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    return folder


def run(jobs, released):
    """The gain and the seconds of each job, which is X, y and the options of `compare`."""
    # With -c, the working folder comes first on the path, and so decides which lib is imported.
    folder = _released().name if released else ROOT
    command = [sys.executable, "-c", JOB]
    return pickle.loads(subprocess.check_output(command, input=pickle.dumps(jobs), cwd=folder))
