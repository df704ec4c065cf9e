"""The processes that read costly pages, each of which is ended at its deadline or its cap on memory.

They are started with `subprocess`, since `multiprocessing` would run the caller's main script again.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import IO, Any, cast

import psutil

from danseo._net.deadline import Deadline
from danseo.errors import DanseoError
from danseo.models.http import Response
from danseo.models.page import Page
from danseo.runtime import Runtime

WORKERS_AT_ONCE = 2
_START_S = 60
_POLL_S = 0.02
_MB = 1_000_000
# Python keeps much of what it has freed, and the next page should not be charged for that.
_REUSED_BELOW = 0.25
_SHARED_FIELDS = ("profile", "home", "today", "corpus", "offline", "replay")


@dataclass(frozen=True)
class Job:
    response: Response
    extractors: list[str]
    count: int
    """How many of the extractors are offered the response. The others are only below them."""
    selector: str | None


@dataclass(frozen=True)
class Outcome:
    result: Page | DanseoError | None
    faults: dict[str, list[str]]
    """By plugin."""


class OutOfTimeError(Exception):
    pass


class _OutOfMemoryError(Exception):
    pass


def do_in_worker(runtime: Runtime, job: Job, deadline: Deadline) -> Page | None:
    """Neither the wait for a worker nor its start counts against the deadline. Raises `OutOfTimeError`."""
    cap_mb = runtime.profile.extract_memory_mb
    shared = {name: getattr(runtime, name) for name in _SHARED_FIELDS}
    # Without the decoded text, which the response may have cached.
    response = Response(**{each.name: getattr(job.response, each.name) for each in fields(Response)})
    job = replace(job, response=replace(response, headers=dict(response.headers)))
    try:
        with _pool_of(os.getpid()).worker(cap_mb * _MB) as worker:
            worker.ask(shared, Deadline(_START_S), cap_mb * _MB)
            outcome: Outcome = worker.ask(job, deadline, cap_mb * _MB)
    except _OutOfMemoryError:
        reason = f"reading it takes more than {cap_mb:,} MB of memory. The profile's extract_memory_mb sets that limit."
        return Page(state="too-large", reason=reason)
    except (OSError, psutil.Error) as error:
        return Page(state="error", reason=f"the process that reads it failed: {error}")
    for plugin in runtime.registry.plugins:
        plugin.faults += [fault for fault in outcome.faults.get(plugin.name, ()) if fault not in plugin.faults]
    if isinstance(outcome.result, DanseoError):
        raise outcome.result
    return outcome.result


def pass_on(stream: IO[bytes], messages: "queue.SimpleQueue[Any]") -> None:
    """Each message of the stream, until that ends or is damaged."""
    with suppress(Exception), stream:
        while True:
            messages.put(pickle.load(stream))


class _Worker:
    def __init__(self, environment: dict[str, str]) -> None:
        self.environment = environment
        # -P keeps the current folder, which may hold anything, off the import path.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "danseo._fetch.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._input = cast("IO[bytes]", self._child.stdin)
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._process: psutil.Process | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    @property
    def held_bytes(self) -> int:
        with suppress(psutil.NoSuchProcess):
            return self._process.memory_info().rss if self._process else 0
        return 0

    def ask(self, message: object, deadline: Deadline, cap_bytes: int) -> Any:
        if self._process is None:
            # It names itself, since in a virtual environment on Windows the child is only a launcher.
            self._process = psutil.Process(self._reply(Deadline(_START_S), cap_bytes))
        pickle.dump(message, self._input, pickle.HIGHEST_PROTOCOL)
        self._input.flush()
        return self._reply(deadline, cap_bytes)

    def end(self) -> None:
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            self._input.close()

    def _reply(self, deadline: Deadline, cap_bytes: int) -> Any:
        while deadline.remaining > 0:
            start = time.monotonic()
            try:
                reply = self._replies.get(timeout=_POLL_S)
            except queue.Empty:
                if self.held_bytes > cap_bytes:
                    raise _OutOfMemoryError from None
                continue
            finally:
                deadline.remaining -= time.monotonic() - start
            if reply is EOFError:
                self.end()
                raise ChildProcessError(f"it crashed, with the status {self._child.returncode}")
            return reply
        raise OutOfTimeError

    def _listen(self) -> None:
        pass_on(cast("IO[bytes]", self._child.stdout), self._replies)
        self._replies.put(EOFError)


@dataclass
class _Pool:
    slots: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(WORKERS_AT_ONCE))
    idle: list[_Worker] = field(default_factory=list)

    @contextmanager
    def worker(self, cap_bytes: int) -> Iterator[_Worker]:
        """One that is idle, or a new one. It is kept for the next page only if the block ends well."""
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(os.path.realpath(entry) for entry in sys.path)}
        with self.slots:
            worker = self._idle_in(environment) or _Worker(environment)
            is_reusable = False
            try:
                yield worker
                is_reusable = worker.held_bytes < cap_bytes * _REUSED_BELOW
            finally:
                if is_reusable:
                    self.idle.append(worker)
                else:
                    worker.end()

    def end_idle(self) -> None:
        self._idle_in(None)

    def _idle_in(self, environment: dict[str, str] | None) -> _Worker | None:
        with suppress(IndexError):
            while (worker := self.idle.pop()).environment != environment or not worker.is_alive:
                worker.end()
            return worker
        return None


@cache
def _pool_of(process: int) -> _Pool:
    """A forked child must not talk to its parent's workers."""
    pool = _Pool()
    atexit.register(lambda: pool.end_idle() if os.getpid() == process else None)
    return pool
