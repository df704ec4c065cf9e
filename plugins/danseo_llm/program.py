"""A model behind a program, which reads the prompt on stdin and prints the reply."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from danseo_llm.endpoint import API_KEY, without_key
from danseo_llm.model import Completion, ModelError, excerpt

_MAX_OUTPUT_BYTES = 4_000_000
_POLL_S = 0.25
_JSON_MESSAGE = re.compile(r'"(?:message|result)": ?"((?:[^"\\]|\\.)+)"')


@dataclass(frozen=True)
class Program:
    arguments: tuple[str, ...]
    timeout_s: float

    @property
    def description(self) -> str:
        # Its arguments may hold a secret.
        return f"the program {self.arguments[0]}"

    @property
    def identity(self) -> tuple[str, ...]:
        return self.arguments

    def complete(self, prompt: str) -> Completion:
        return Completion(run(self.arguments, prompt, self.timeout_s))


def run(
    arguments: Sequence[str],
    prompt: str,
    timeout_s: float,
    *,
    folder: Path | None = None,
    variables: Mapping[str, str] | None = None,
) -> str:
    """What the program prints. No shell is involved."""
    name = Path(arguments[0]).name
    environment = {key: value for key, value in os.environ.items() if key != API_KEY.env} | dict(variables or {})
    # Files, not pipes: a child that inherits a pipe would keep us waiting after the program has ended.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        stdin.write(prompt.encode())
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                arguments, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder, env=environment
            )
        except OSError as error:
            raise ModelError(f"{name} did not start: {error.strerror}") from None
        if fault := _wait(process, timeout_s, [stdout, stderr]):
            raise ModelError(f"{name} {fault}")
        if process.returncode:
            cause = _cause(_text(stdout), _text(stderr))
            raise ModelError(f"{name} failed with status {process.returncode}: {cause or 'it printed nothing'}")
        return _text(stdout)


def _wait(process: subprocess.Popen[bytes], timeout_s: float, outputs: Sequence[IO[bytes]]) -> str | None:
    """Why the program was ended, with all that it started, or None if it ended by itself."""
    deadline = time.monotonic() + timeout_s
    # Noted while it runs, since a process whose parent has ended is no longer found under the program.
    descendants: set[psutil.Process] = set()
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_S)
            if any(os.fstat(output.fileno()).st_size > _MAX_OUTPUT_BYTES for output in outputs):
                return f"printed over {_MAX_OUTPUT_BYTES:,} bytes"
            if process.returncode is not None:
                return None
            with suppress(psutil.Error):
                descendants.update(psutil.Process(process.pid).children(recursive=True))
            if time.monotonic() >= deadline:
                return f"did not answer within {timeout_s:g} s. Raise `timeout_s` if it needs longer"
    finally:
        if process.returncode is None:
            process.kill()
            for descendant in descendants:
                with suppress(psutil.Error):
                    descendant.kill()
            process.wait()


def _cause(stdout: str, stderr: str) -> str:
    """The last message of a program that reports in JSON, as the agent CLIs do, or else its last lines."""
    if messages := _JSON_MESSAGE.findall(stdout) or _JSON_MESSAGE.findall(stderr):
        return excerpt(messages[-1].replace('\\"', '"'))
    return excerpt(" ".join((stderr.strip() or stdout.strip()).splitlines()[-3:]))


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return without_key(file.read(_MAX_OUTPUT_BYTES).decode(errors="replace"))
