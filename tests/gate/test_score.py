"""The gate script, run as a user runs it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


def gate(*arguments):
    command = [sys.executable, Path(__file__).with_name("score.py"), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("name", ["cases.jsonl", "unfitted.jsonl"])
def test_the_rules_hold_the_pinned_floors(name):
    result = gate(Path(__file__).with_name(name))
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_figure_below_its_floor_fails_and_shows_the_case(tmp_path):
    cases = [{"label": label, "claim": "2004년에 개관했다", "text": "2004년에 개관했다."} for label in ("trap", "true")]
    path = tmp_path / "cases.jsonl"
    path.write_text("\n".join(map(json.dumps, cases)), encoding="utf-8")
    result = gate(path)
    assert result.returncode == 1
    assert "SHORT traps left unsupported: 0/1" in result.stdout
