"""Connections: the proxy and the certificates that the environment names, and the address guard."""

import asyncio
import os
import ssl
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpcore
import httpx

from danseo._net.failure import FetchError
from danseo._net.guard import AddressGuard

_CA_FILE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_NEXT_ADDRESS_AFTER_S = 3


async def transport_for(url: httpx.URL, guard: AddressGuard | None) -> httpx.AsyncHTTPTransport:
    proxy = _proxy_for(url)
    if proxy and guard:
        # The proxy makes the connection, so the name can only be checked beforehand, and only if it resolves here.
        with suppress(OSError):
            await guard.resolve(url.raw_host.decode(), url.port or 0)
    ca_file = next(filter(None, map(os.environ.get, _CA_FILE_VARIABLES)), None)
    # Loading the authorities is slow, and plain HTTP needs none.
    tls = _trusting(ca_file, os.environ.get("SSL_CERT_DIR") or None) if url.scheme == "https" else _trusting_none()
    return _pool(asyncio.get_running_loop(), tls, proxy, None if proxy else guard)


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _trusting(ca_file: str | None, ca_folder: str | None) -> ssl.SSLContext:
    if not (ca_file or ca_folder):
        return httpx.create_ssl_context()
    try:
        return ssl.create_default_context(cafile=ca_file, capath=ca_folder)
    except OSError as error:
        variables = ", ".join(_CA_FILE_VARIABLES)
        raise FetchError("error", f"TLS: no certificates can be read from {ca_file}. Check {variables}.") from error


@cache
def _trusting_none() -> ssl.SSLContext:
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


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
    if guard:
        # httpx has no public way to set this. The guard's tests fail if it stops taking effect.
        transport._pool._network_backend = _GuardedBackend(guard)
    return transport


class _GuardedBackend(httpcore.AsyncNetworkBackend):
    """Connects to the very addresses that were checked, so that a second look-up cannot give others."""

    def __init__(self, guard: AddressGuard) -> None:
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
        *earlier, last = await self._guard.resolve(host, port)
        for address in earlier:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await backend.connect_tcp(address, port, _NEXT_ADDRESS_AFTER_S, local_address, socket_options)
        return await backend.connect_tcp(last, port, timeout, local_address, socket_options)
