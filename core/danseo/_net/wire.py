"""One request and its response on the real network."""

import datetime as dt
import socket
import ssl
import string
from base64 import b64encode
from collections.abc import Iterator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from urllib.parse import quote

import httpx

from danseo._net import tls
from danseo._net.body import ACCEPT_ENCODING, read_body
from danseo._net.failure import FetchError
from danseo._net.guard import AddressGuard
from danseo._net.transport import transport_for
from danseo.errors import RefusedError
from danseo.models.http import Request, Response
from danseo.urls import web_url

ROBOTS_NAME = "Danseo"
# Cookies stay in their jar, and the rest describe a packing that the body no longer has.
_UNKEPT_HEADERS = frozenset({"set-cookie", "set-cookie2", "content-encoding", "content-length", "transfer-encoding"})

_MISSING_ISSUER_CODES = {20, 21}
_UNKNOWN_ISSUER_CODES = {2, 18, 19, *_MISSING_ISSUER_CODES}
_CERTIFICATE_MAX_BYTES = 100_000
_CERTIFICATE_REDIRECTS = 2

# By origin. They are public, and a trusted root signed them, so every request of the process may use them.
_intermediates: dict[bytes, tuple[bytes, ...]] = {}


@dataclass(frozen=True)
class Sender:
    contact: str | None
    guard: AddressGuard | None
    """None for a service that the user configured."""


async def transmit(request: Request, sender: Sender, cookies: httpx.Cookies, max_bytes: int) -> Response:
    """Raises `FetchError`."""
    try:
        return await _transmit(request, sender, cookies, max_bytes)
    except _MissingIssuerError:
        if sender.guard is None:
            raise
        from danseo._net.intermediates import missing_intermediates

        url = httpx.URL(request.url)
        with suppress(RefusedError):
            if found := await missing_intermediates(url, sender.guard, partial(_certificate_file, sender)):
                _intermediates[url.netloc] = found
                return await _transmit(request, sender, cookies, max_bytes)
        raise


class _MissingIssuerError(FetchError):
    """The server's certificates lead to no root, perhaps because it omits one."""


async def _certificate_file(sender: Sender, url: str) -> bytes:
    with suppress(FetchError):
        for _ in range(1 + _CERTIFICATE_REDIRECTS):
            response = await _transmit(Request(url), sender, httpx.Cookies(), _CERTIFICATE_MAX_BYTES)
            if "location" not in response.headers or not (url := web_url(response.headers["location"], url) or ""):
                return response.body
    return b""


async def _transmit(request: Request, sender: Sender, cookies: httpx.Cookies, max_bytes: int) -> Response:
    try:
        outgoing = _outgoing(request, cookies, sender.contact)
        transport = await transport_for(outgoing.url, sender.guard, _tls_for(outgoing.url, sender))
        async with aclosing(await transport.handle_async_request(outgoing)) as incoming:
            incoming.request = outgoing
            incoming.headers.encoding = "latin-1"
            cookies.extract_cookies(incoming)
            body, truncated = (b"", False) if incoming.has_redirect_location else await read_body(incoming, max_bytes)
    except RefusedError as error:
        raise FetchError("refused", str(error)) from error
    except (httpx.InvalidURL, httpx.LocalProtocolError, UnicodeError) as error:
        # The library's message would repeat the header, which may be a key.
        raise FetchError("error", "the URL or a header has characters that cannot be sent") from error
    except (httpx.TransportError, OSError) as error:
        raise _explained(error, outgoing.url.netloc.decode()) from error
    headers = {
        name.decode().lower(): quote(value, safe=string.punctuation + " ") for name, value in incoming.headers.raw
    }
    kept = {name: value for name, value in headers.items() if name not in _UNKEPT_HEADERS}
    return Response(request.url, body, incoming.status_code, kept, truncated, dt.datetime.now(dt.UTC))


def _tls_for(url: httpx.URL, sender: Sender) -> ssl.SSLContext:
    if url.scheme != "https":
        return tls.for_plain_http()
    return tls.for_pages(_intermediates.get(url.netloc, ())) if sender.guard else tls.for_services()


def _outgoing(request: Request, cookies: httpx.Cookies, contact: str | None) -> httpx.Request:
    url = httpx.URL(request.url)
    headers = httpx.Headers({"User-Agent": user_agent(contact), "Accept": "*/*", "Accept-Language": "ko, en;q=0.5"})
    if url.userinfo:
        headers["Authorization"] = "Basic " + b64encode(f"{url.username}:{url.password}".encode()).decode()
    headers.update(request.headers)
    headers["Accept-Encoding"] = ACCEPT_ENCODING
    if request.params:
        url = url.copy_merge_params(request.params)
    outgoing = httpx.Request(request.method, url, headers=headers, json=request.json, data=request.form)
    # Latin-1 hands a cookie back byte for byte, whatever it was written in.
    outgoing.headers.encoding = "latin-1"
    cookies.set_cookie_header(outgoing)
    return outgoing


@cache
def user_agent(contact: str | None) -> str:
    about = "; ".join(filter(None, ["Korean web research for AI agents", contact]))
    return f"{ROBOTS_NAME}/{version('danseo')} ({about})"


def _explained(error: Exception, host: str) -> FetchError:
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            kind = _MissingIssuerError if cause.verify_code in _MISSING_ISSUER_CODES else FetchError
            return kind("error", _certificate_fault(cause, host))
        if isinstance(cause, ssl.SSLError):
            detail = (getattr(cause, "reason", None) or "the connection was closed").lower().replace("_", " ")
            return FetchError("error", f"TLS: no secure connection to {host}: {detail}")
        if isinstance(cause, socket.gaierror):
            return FetchError("error", f"the address of {host} or its proxy was not found: {cause.strerror}")
    if isinstance(error, httpx.ProxyError):
        return FetchError("error", f"the proxy refused to connect to {host}: {error}")
    detail = "connection refused" if isinstance(causes[-1], ConnectionRefusedError) else str(error) or "it was closed"
    if isinstance(error, httpx.ConnectError):
        return FetchError("error", f"no connection to {host} or its proxy: {detail}")
    return FetchError("error", f"the connection to {host} failed: {detail}", retryable=True)


def _certificate_fault(error: ssl.SSLCertVerificationError, host: str) -> str:
    fault = f"TLS: the certificate of {host} is not trusted: {error.verify_message.rstrip('.')}"
    if error.verify_code in _UNKNOWN_ISSUER_CODES:
        return f"{fault}. If you trust its authority, add that to SSL_CERT_FILE."
    return fault


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
