"""A SOCKS5 proxy on loopback, through which one rendered page makes all of its connections.

Playwright's request interception misses redirects and sockets, and cannot pin the address that a name resolves to.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field

from danseo.errors import RefusedError
from danseo.hookspecs.renderers import RenderRequest

# RFC 1928. Chromium always sends the host as a name, even where that name is an address.
_NO_AUTHENTICATION = b"\x05\x00"
_CONNECT_BY_NAME = b"\x05\x01\x00\x03"
_SUCCEEDED = b"\x05\x00\x00\x01" + bytes(6)
_FAILED = b"\x05\x01\x00\x01" + bytes(6)
_CHUNK = 65536


@dataclass
class GuardProxy:
    request: RenderRequest
    received: int = 0
    failures: dict[str, RefusedError | OSError] = field(default_factory=dict)
    """For each host that was refused or could not be reached, why."""
    _tunnels: set[asyncio.Task[None]] = field(default_factory=set)

    @property
    def is_over_limit(self) -> bool:
        return self.received > self.request.max_bytes

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        """Yields the proxy's URL."""
        server = await asyncio.start_server(self._accept, "127.0.0.1")
        try:
            yield f"socks5://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            server.close()
            for tunnel in self._tunnels:
                tunnel.cancel()
            await asyncio.gather(*self._tunnels, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        tunnel = asyncio.create_task(self._tunnel(reader, writer))
        self._tunnels.add(tunnel)
        tunnel.add_done_callback(self._tunnels.discard)

    async def _tunnel(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        with closing(to_page), suppress(OSError, EOFError, ValueError):
            host, port = await _handshake(from_page, to_page)
            try:
                from_site, to_site = await self._connect(host, port)
            except (RefusedError, OSError) as error:
                self.failures[host] = error
                to_page.write(_FAILED)
                return
            to_page.write(_SUCCEEDED)
            await asyncio.gather(self._pipe(from_page, to_site), self._pipe(from_site, to_page, counted=True))

    async def _connect(self, host: str, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        *addresses, last = await self.request.resolve(host, port)
        for address in addresses:
            with suppress(OSError):
                return await asyncio.open_connection(address, port)
        return await asyncio.open_connection(last, port)

    async def _pipe(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, counted: bool = False) -> None:
        with closing(writer), suppress(OSError):
            while not self.is_over_limit and (chunk := await reader.read(_CHUNK)):
                self.received += len(chunk) if counted else 0
                writer.write(chunk)
                await writer.drain()


async def _handshake(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[str, int]:
    """The host and port that the browser asks for."""
    _version, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(_NO_AUTHENTICATION)
    if await reader.readexactly(len(_CONNECT_BY_NAME)) != _CONNECT_BY_NAME:
        raise ValueError("not a request to connect to a named host")
    (length,) = await reader.readexactly(1)
    host = (await reader.readexactly(length)).decode("ascii")
    return host, int.from_bytes(await reader.readexactly(2))
