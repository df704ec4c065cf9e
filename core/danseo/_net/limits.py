"""How many requests run at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from weakref import WeakValueDictionary

REQUESTS_AT_ONCE = 16
REQUESTS_TO_A_HOST = 4


@asynccontextmanager
async def slot_for(host: str) -> AsyncIterator[None]:
    overall, by_host = _slots_of(asyncio.get_running_loop())
    # The host's turn comes first, so that a queue for one host takes no slot from the others.
    async with by_host.setdefault(host, asyncio.Semaphore(REQUESTS_TO_A_HOST)), overall:
        yield


@cache
def _slots_of(_loop: object) -> tuple[asyncio.Semaphore, WeakValueDictionary[str, asyncio.Semaphore]]:
    return asyncio.Semaphore(REQUESTS_AT_ONCE), WeakValueDictionary()
