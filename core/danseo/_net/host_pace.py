"""Keeping the requests for one site's pages apart, across threads and across processes."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from danseo._net.deadline import Deadline
from danseo._net.failure import FetchError
from danseo._net.pace import claim_turn
from danseo.urls import is_within

STRICT_HOSTS = {"namu.wiki": 10.0}
"""The seconds between two pages, for sites that block a quicker client without saying so in robots.txt."""


@dataclass(frozen=True)
class Turn:
    home: Path
    site: str
    interval_s: float

    async def wait(self, deadline: Deadline) -> None:
        """Raises `FetchError`, at once if the turn would come after the deadline."""
        pace = f"{self.site} takes a page every {self.interval_s:g} s"
        missed = FetchError("timeout", f"{pace}, and no turn came in time. Ask again later, or raise --timeout-ms.")
        # In one process the pages queue in their order, so that the best result gets the first turn.
        queue = _queues_of(asyncio.get_running_loop()).setdefault(self.site, asyncio.Lock())
        try:
            async with deadline.running(), queue:
                while wait := await asyncio.to_thread(claim_turn, self.home, f"pages {self.site}", self.interval_s):
                    if wait >= deadline.remaining:
                        raise TimeoutError
                    await asyncio.sleep(wait)
        except FetchError:
            raise missed from None


@dataclass(frozen=True)
class HostPace:
    home: Path
    intervals: Mapping[str, float]
    """The profile's, by domain. They replace those of `STRICT_HOSTS`."""

    def turn_for(self, url: str, crawl_delay_s: float) -> Turn | None:
        intervals = {**STRICT_HOSTS, **self.intervals}
        domain = max((domain for domain in intervals if is_within(url, domain)), key=len, default="")
        interval_s = max(intervals.get(domain, 0), crawl_delay_s)
        return Turn(self.home, domain or urlsplit(url).netloc, interval_s) if interval_s else None


@cache
def _queues_of(_loop: object) -> WeakValueDictionary[str, asyncio.Lock]:
    return WeakValueDictionary()
