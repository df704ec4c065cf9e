"""How many requests run at once, and for how long."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from weakref import WeakValueDictionary

from danseo._net.failure import FetchError

REQUESTS_AT_ONCE = 16
REQUESTS_TO_A_HOST = 4
_TICK_S = 0.1


@asynccontextmanager
async def slot_for(host: str) -> AsyncIterator[None]:
    overall, by_host = _slots_of(asyncio.get_running_loop())
    # The host's turn comes first, so that a queue for one host takes no slot from the others.
    async with by_host.setdefault(host, asyncio.Semaphore(REQUESTS_TO_A_HOST)), overall:
        yield


@cache
def _slots_of(_loop: object) -> tuple[asyncio.Semaphore, WeakValueDictionary[str, asyncio.Semaphore]]:
    return asyncio.Semaphore(REQUESTS_AT_ONCE), WeakValueDictionary()


class Deadline:
    """One allowance of time for several requests. It runs down only inside `running`, so queueing is free."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.remaining = seconds

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None) as timeout:
                clock = asyncio.create_task(self._run_down(timeout))
                try:
                    yield
                finally:
                    clock.cancel()
        except TimeoutError as error:
            raise FetchError("timeout", f"no complete answer within {self.seconds:g} s") from error

    async def _run_down(self, timeout: asyncio.Timeout) -> None:
        # A tick costs its nominal length however late it ends. Time in which another thread holds the interpreter,
        # as the extraction of another page can, is thus not charged to this one.
        loop = asyncio.get_running_loop()
        while self.remaining > 0:
            tick, start = min(_TICK_S, self.remaining), loop.time()
            try:
                await asyncio.sleep(tick)
            finally:
                self.remaining -= min(tick, loop.time() - start)
        timeout.reschedule(loop.time())
