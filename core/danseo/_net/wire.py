"""One request and its response on the real network."""

import datetime as dt
import socket
import ssl
import string
from base64 import b64encode
from collections.abc import Iterator
from contextlib import aclosing
from functools import cache
from importlib.metadata import version
from urllib.parse import quote

import httpx

from danseo._net.body import ACCEPT_ENCODING, read_body
from danseo._net.failure import FetchError
from danseo._net.guard import AddressGuard
from danseo._net.transport import transport_for
from danseo.errors import RefusedError
from danseo.models.http import Request, Response

ROBOTS_NAME = "Danseo"
# Cookies stay in their jar, and the rest describe a packing that the body no longer has.
_UNKEPT_HEADERS = frozenset({"set-cookie", "set-cookie2", "content-encoding", "content-length", "transfer-encoding"})

_UNKNOWN_ISSUER_CODES = {2, 18, 19, 20, 21}


async def transmit(request: Request, guard: AddressGuard | None, cookies: httpx.Cookies, max_bytes: int) -> Response:
    """Raises `FetchError`."""
    try:
        outgoing = _outgoing(request, cookies)
        transport = await transport_for(outgoing.url, guard)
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


def _outgoing(request: Request, cookies: httpx.Cookies) -> httpx.Request:
    url = httpx.URL(request.url)
    headers = httpx.Headers({"User-Agent": _user_agent(), "Accept": "*/*", "Accept-Language": "ko, en;q=0.5"})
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
def _user_agent() -> str:
    return f"{ROBOTS_NAME}/{version('danseo')} (Korean web research for AI agents)"


def _explained(error: Exception, host: str) -> FetchError:
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return FetchError("error", _certificate_fault(cause, host))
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
        return f"{fault}. If its authority is yours, or the site omits an intermediate, add that to SSL_CERT_FILE."
    return fault


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
