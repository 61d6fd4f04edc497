"""Call the playground's functions in Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
DRIVER = """
import { json } from "node:stream/consumers";
const [module, name, calls] = await json(process.stdin);
const called = (await import(`#book/playground/${module}`))[name];
const attempt = (call) => {
  try {
    return called(...call);
  } catch (error) {
    if (error.constructor.name !== "LinkError") throw error;
    return { refused: error.message };
  }
};
console.log(JSON.stringify(calls.map(attempt)));
"""


def call(module, name, calls):
    """What the function returns for each list of arguments in `calls`."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js was not found.")
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", DRIVER],
        input=json.dumps([module, name, calls]),
        cwd=ROOT / "book" / "_scripts",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def decode(*links):
    return call("state/link.js", "decode", [[link] for link in links])


def points_of(states):
    return call("maths/methods.js", "pointsOf", [[state] for state in states])


def results_of(states):
    return call("maths/methods.js", "resultOf", [[state] for state in states])
