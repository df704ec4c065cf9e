"""Putting one question to an outside agent."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from danseo.commandkit import split_command
from danseo.errors import InputError
from danseo.files import decode_file
from danseo_eval.journal import Outcome

_ANSWER_LABEL = re.compile(
    r"^\W*(?:exact answer|final answer|answer|최종 ?답변?|정답|답)\W*?[:：]\W*? *(.+)$", re.IGNORECASE
)


def parse_command(command: str) -> list[str]:
    try:
        argv = split_command(command)
    except ValueError as error:
        raise InputError(f"--agent cannot be split into words: {error}.") from error
    if not argv or not (program := shutil.which(argv[0])):
        raise InputError(f"--agent names no program that exists: {command!r}.")
    if program.lower().endswith((".bat", ".cmd")) and "{question}" in argv:
        raise InputError(f"Windows would read the question as commands in {program}. Let the agent read it on stdin.")
    # Windows finds `claude.cmd` by the name `claude`, but starts it only by its path.
    return [program, *argv[1:]]


def ask_agent(argv: list[str], problem: str, *, max_searches: int, timeout_s: float, screen: Path) -> Outcome:
    """The question goes to its stdin, and in place of an argument `{question}`. No shell sees it."""
    arguments = [problem.replace("\0", " ") if argument == "{question}" else argument for argument in argv]
    env = {**os.environ, "DANSEO_SCREEN": str(screen), "DANSEO_MAX_SEARCHES": str(max_searches)}
    # Files, not pipes: a process that the agent leaves running would hold a pipe open.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        stdin.write(problem.encode())
        stdin.seek(0)
        agent = subprocess.Popen(arguments, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, env=env)
        try:
            status = agent.wait(timeout_s)
        except subprocess.TimeoutExpired:
            _kill_with_children(agent)
            return Outcome(problem=problem, agent_failure="timeout")
        stdout.seek(0)
        answer = _answer_in(decode_file(stdout.read()))
    if status or not answer:
        return Outcome(problem=problem, agent_failure=f"exit {status}" if status else "no answer")
    return Outcome(problem=problem, answer=answer)


def _answer_in(output: str) -> str:
    """The last line that is labelled as the answer, or else the last line."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    labelled = [match[1] for line in lines if (match := _ANSWER_LABEL.match(line))]
    return next(reversed(labelled or lines), "")


def _kill_with_children(agent: subprocess.Popen[bytes]) -> None:
    root = psutil.Process(agent.pid)
    for process in [*root.children(recursive=True), root]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    agent.wait()
