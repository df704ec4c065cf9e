"""The time that one page or search may take. Reading a saved file uses it too, and so must not import asyncio."""

from __future__ import annotations

from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from danseo._net.failure import FetchError

if TYPE_CHECKING:
    import asyncio
    from collections.abc import AsyncIterator

_TICK_S = 0.1


class Deadline:
    """One allowance of time for several requests. It runs down only inside `running`, so queueing is free."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.remaining = seconds

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        import asyncio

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
        import asyncio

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
