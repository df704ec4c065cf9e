"""The process's one event loop, on which every request runs, so that the limits hold across threads."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

# Each name look-up takes a thread, and a stuck one must not hold up the others.
_THREADS = 64
_starting = threading.Lock()


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    """The coroutine's result. For any thread but the loop's own; an interrupt cancels it."""
    future = submit(coroutine)
    try:
        return future.result()
    finally:
        future.cancel()


def submit(coroutine: Coroutine[Any, Any, T]) -> Future[T]:
    with _starting:
        loop = _loop_of(os.getpid())
    return asyncio.run_coroutine_threadsafe(coroutine, loop)


def in_background(work: Callable[[], T]) -> Future[T]:
    """For blocking work. Unlike an executor's, its thread does not hold up the exit of an interrupted program."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run_work() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001
            future.set_exception(error)

    threading.Thread(target=run_work, daemon=True).start()
    return future


@cache
def _loop_of(_process: int) -> asyncio.AbstractEventLoop:
    """A forked child inherits no threads, so it gets a loop of its own."""
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(_THREADS))
    threading.Thread(target=loop.run_forever, name="danseo-net", daemon=True).start()
    return loop
