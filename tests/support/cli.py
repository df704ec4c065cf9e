"""Running the `danseo` program."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def run_process(*arguments, stdin=b"", env=None, cwd=None):
    """In a process of its own, for what only a real process shows. The `cli` fixture is much quicker."""
    done = subprocess.run(
        [sys.executable, "-m", "danseo", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=180,
    )
    return Outcome(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
