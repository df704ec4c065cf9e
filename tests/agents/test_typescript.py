"""The manual's TypeScript program, with the official SDK: `pytest -m node`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.node


@pytest.fixture
def user_folder():
    """npm needs the user's own settings, and this test installs no skill."""


def test_the_program_compiles_against_the_schemas_and_runs(tmp_path):
    section = (Path(__file__).parents[2] / "docs/hosts.md").read_text("utf-8").partition("## From TypeScript")[2]
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", section, re.MULTILINE | re.DOTALL))
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(program, script):
        (tmp_path / "main.mts").write_text(program, encoding="utf-8")
        return subprocess.run(["sh", "-e", "-c", script], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")

    (tmp_path / "package.json").write_text("{}")
    done = run(blocks["ts"], blocks["sh"])
    assert done.stdout.endswith("\n부석사 partial\n"), done.stdout + done.stderr
    misspelt = run(blocks["ts"].replace("evidenceStatus", "evidenceState"), blocks["sh"].splitlines()[-1])
    assert "'evidenceState' does not exist" in misspelt.stdout
