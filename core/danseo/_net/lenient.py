"""Reading the head of a response as leniently as a browser does. The HTTP library gives up at the first odd line."""

import re
import ssl
from typing import Any

import httpcore

_MAX_HEAD_BYTES = 100 * 1024
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_FOLD = re.compile(rb"\r?\n[ \t]+")
_FIELD = re.compile(rb"([-!#$%&'*+.^_`|~0-9A-Za-z]+)[ \t]*:([^\0\r\v\f]*)\r?")
_INTERIM = re.compile(rb"HTTP/\S+ 1")


def mended_head(head: bytes) -> bytes:
    """Without the lines that are no fields, a space before a colon, or a line that is merely repeated."""
    status, *lines = _FOLD.sub(b" ", head).split(b"\n")
    fields = (b"%s: %s" % (field[1], field[2].strip()) for field in map(_FIELD.fullmatch, lines) if field)
    return b"\r\n".join([status.rstrip(b"\r"), *dict.fromkeys(fields), b"", b""])


class LenientStream(httpcore.AsyncNetworkStream):
    def __init__(self, stream: httpcore.AsyncNetworkStream) -> None:
        self._stream = stream
        self._awaits_head = False
        self._held = b""

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._awaits_head = True
        await self._stream.write(buffer, timeout)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        data, self._held = self._held or await self._stream.read(max_bytes, timeout), b""
        # What does not open as HTTP, such as the answer of a SOCKS proxy, passes as it is.
        while self._awaits_head and data and b"HTTP/".startswith(data[:5]) and len(data) <= _MAX_HEAD_BYTES:
            if end := _END_OF_HEAD.search(data):
                self._awaits_head, self._held = bool(_INTERIM.match(data)), data[end.end() :]
                return mended_head(data[: end.start()])
            if not (more := await self._stream.read(max_bytes, timeout)):
                break
            data += more
        self._awaits_head = False
        return data

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.AsyncNetworkStream:
        return LenientStream(await self._stream.start_tls(ssl_context, server_hostname, timeout))

    async def aclose(self) -> None:
        await self._stream.aclose()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
