"""Connections: the proxy that the environment names, and the address guard."""

import asyncio
import ssl
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpcore
import httpx

from danseo._net.failure import FetchError
from danseo._net.guard import AddressGuard
from danseo._net.lenient import LenientStream

_NEXT_ADDRESS_AFTER_S = 3


async def transport_for(url: httpx.URL, guard: AddressGuard | None, tls: ssl.SSLContext) -> httpx.AsyncHTTPTransport:
    proxy = _proxy_for(url)
    if proxy and guard:
        # The proxy makes the connection, so the name can only be checked beforehand, and only if it resolves here.
        with suppress(OSError):
            await guard.resolve(url.raw_host.decode(), url.port or 0)
    return _pool(asyncio.get_running_loop(), tls, proxy, None if proxy else guard)


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _pool(
    _loop: object, tls: ssl.SSLContext, proxy: str | None, guard: AddressGuard | None
) -> httpx.AsyncHTTPTransport:
    """Each guard has its own pool, so that none is handed a connection that a laxer one opened."""
    try:
        transport = httpx.AsyncHTTPTransport(verify=tls, proxy=proxy)
    except ImportError as error:
        raise FetchError("error", "a SOCKS proxy is set, which needs `pip install 'httpx[socks]'`") from error
    except (ValueError, httpx.InvalidURL) as error:
        raise FetchError("error", "the proxy in HTTP_PROXY, HTTPS_PROXY or ALL_PROXY is not a usable URL") from error
    # httpx has no public way to set this. The guard's tests fail if it stops taking effect.
    transport._pool._network_backend = _Backend(guard)
    return transport


class _Backend(httpcore.AsyncNetworkBackend):
    """With a guard, connects to the very addresses that were checked, so that a second look-up cannot give others."""

    def __init__(self, guard: AddressGuard | None) -> None:
        self._guard = guard

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        backend = httpcore.AnyIOBackend()
        *earlier, last = await self._guard.resolve(host, port) if self._guard else [host]
        for address in earlier:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                stream = await backend.connect_tcp(address, port, _NEXT_ADDRESS_AFTER_S, local_address, socket_options)
                return LenientStream(stream)
        return LenientStream(await backend.connect_tcp(last, port, timeout, local_address, socket_options))
