"""The one place where a request is sent, recorded or replayed."""

import asyncio
import datetime as dt
import logging
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

import httpx

from danseo._logging import log
from danseo._net.deadline import Deadline
from danseo._net.failure import FetchError
from danseo._net.guard import AddressGuard
from danseo._net.host_pace import Turn
from danseo._net.limits import slot_for
from danseo._net.recording import Recorder, Replay, public_request
from danseo._net.robots import Robots
from danseo._net.tokens import learn_secrets
from danseo._net.warc import Exchange
from danseo._net.wire import Sender, transmit
from danseo.errors import InputError, ProviderError
from danseo.models.http import Request, Response
from danseo.models.page import FetchOptions
from danseo.urls import host_of


class Client:
    """`record` and `replay` are WARC files. `redact` takes the keys out of a text, however it spells them."""

    def __init__(
        self,
        *,
        record: Path | None = None,
        replay: Path | None = None,
        redact: Callable[[str], str] = str,
        contact: str | None = None,
    ) -> None:
        if record and replay:
            raise InputError("a run is either recorded or replayed. Give --record or --replay, not both.")
        self._recorder = Recorder(record, redact) if record else None
        self._replay = Replay(replay, redact) if replay else None
        self._redact = redact
        self._contact = contact
        self.robots = Robots()

    @property
    def is_replay(self) -> bool:
        return self._replay is not None

    async def send(self, request: Request, *, timeout_s: float) -> Response:
        """One request to an endpoint that the user configured: no guard, no redirects and no retries."""
        try:
            exchange = await self._answered(request, Deadline(timeout_s), FetchOptions().max_bytes)
            learn_secrets(exchange)
            await self._keep(exchange)
            response = exchange.result()
        except FetchError as error:
            raise ProviderError("unavailable", error.reason) from error
        if response.truncated:
            raise ProviderError("unavailable", f"the reply of {host_of(request.url)} was cut off")
        return response

    async def exchange(
        self,
        request: Request,
        deadline: Deadline,
        max_bytes: int,
        guard: AddressGuard | None = None,
        cookies: httpx.Cookies | None = None,
        turn: Turn | None = None,
    ) -> Exchange:
        """The request with its response or its failure. It is sent once its `turn` has come."""
        exchange = await self._answered(request, deadline, max_bytes, guard, cookies, turn)
        await self._keep(exchange)
        return exchange

    async def _answered(
        self,
        request: Request,
        deadline: Deadline,
        max_bytes: int,
        guard: AddressGuard | None = None,
        cookies: httpx.Cookies | None = None,
        turn: Turn | None = None,
    ) -> Exchange:
        if self._replay:
            exchange = self._replay.answer(request)
            # The recorded time counts, so that a retry is given up where it was.
            deadline.remaining -= exchange.seconds
            return exchange
        allowance = deadline.remaining
        outcome: Response | FetchError
        jar = httpx.Cookies() if cookies is None else cookies
        try:
            if turn:
                await turn.wait(deadline)
            async with slot_for(host_of(request.url)), deadline.running():
                outcome = await transmit(request, Sender(self._contact, guard), jar, max_bytes)
        except FetchError as error:
            outcome = error
        at = (outcome.fetched_at if isinstance(outcome, Response) else None) or dt.datetime.now(dt.UTC)
        return Exchange(request, outcome, at, allowance - deadline.remaining)

    async def _keep(self, exchange: Exchange) -> None:
        """Log and record it."""
        if log.isEnabledFor(logging.DEBUG):
            request, outcome = public_request(exchange.request, self._redact), exchange.outcome
            result = f"HTTP {outcome.status}" if isinstance(outcome, Response) else self._redact(outcome.reason)
            log.debug("%s %s: %s, %.0f ms", request.method, request.url, result, exchange.seconds * 1000)
        if self._recorder:
            await asyncio.to_thread(self._recorder.add, exchange)

    def replay_searches(self, queries: Collection[str]) -> None:
        """In a replay, let a recorded search for one of these answer today's, however today's is spelled."""
        if self._replay:
            self._replay.queries = self._replay.queries.union(queries)

    async def pause(self, seconds: float) -> None:
        """Wait before a retry. A replay has no server to spare."""
        if not self._replay:
            await asyncio.sleep(seconds)

    def note(self, data: Mapping[str, Any]) -> None:
        """Keep JSON data in the recording, if there is one. `warc.read_notes` gives it back."""
        if self._recorder:
            self._recorder.note(data)
