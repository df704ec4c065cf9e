"""Reading a body without ever holding more than the limit, however well it is compressed."""

import zlib

import httpx

from danseo._net.failure import FetchError

ACCEPT_ENCODING = "gzip, deflate"
_READABLE = {"gzip", "x-gzip", "deflate"}
# Any other label, such as a misplaced charset, stands on a plain body.
_CODINGS = {*_READABLE, "br", "zstd", "compress"}
_GZIP_MAGIC = b"\x1f\x8b"


async def read_body(response: httpx.Response, max_bytes: int) -> tuple[bytes, bool]:
    """The unpacked body, and whether it was cut off."""
    too_large = FetchError("too-large", f"the response is larger than the limit of {max_bytes:,} bytes")
    declared = response.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > max_bytes:
        raise too_large
    inflater = _inflater_for(response)
    body = bytearray()
    try:
        async for chunk in response.aiter_raw():
            body += inflater.feed(chunk, max_bytes + 1 - len(body)) if inflater else chunk
            if max(len(body), response.num_bytes_downloaded) > max_bytes:
                raise too_large
    except (httpx.RemoteProtocolError, httpx.ReadError):
        return bytes(body), True
    except zlib.error as error:
        raise FetchError("error", f"the compressed body is corrupt ({error})") from error
    return bytes(body), inflater is not None and inflater.is_midway


class _Inflater:
    def __init__(self) -> None:
        self._stream: zlib._Decompress | None = None
        self._pending = b""

    @property
    def is_midway(self) -> bool:
        return not self._stream.eof if self._stream else bool(self._pending)

    def feed(self, chunk: bytes, room: int) -> bytes:
        """What the chunk unpacks to, up to `room` bytes."""
        self._pending += chunk
        unpacked = bytearray()
        while self._pending and len(unpacked) < room and (stream := self._stream_for_pending()):
            unpacked += stream.decompress(self._pending, room - len(unpacked))
            self._pending = stream.unused_data
        return bytes(unpacked)

    def _stream_for_pending(self) -> "zlib._Decompress | None":
        if self._stream and not self._stream.eof:
            return self._stream
        head = self._pending[:2]
        is_gzip = head == _GZIP_MAGIC
        # A gzip body may have further members. Anything else after the end is padding.
        if len(head) < 2 or (self._stream and not is_gzip):
            self._pending = head
            return None
        # Some servers send "deflate" without its zlib header.
        has_header = is_gzip or (head[0] & 0x0F == zlib.DEFLATED and int.from_bytes(head) % 31 == 0)
        self._stream = zlib.decompressobj(zlib.MAX_WBITS | 32 if has_header else -zlib.MAX_WBITS)
        return self._stream


def _inflater_for(response: httpx.Response) -> _Inflater | None:
    labels = response.headers.get_list("content-encoding", split_commas=True)
    codings = [label.lower() for label in labels if label.lower() in _CODINGS]
    if len(codings) > 1 or not _READABLE.issuperset(codings):
        raise FetchError("unsupported", f"the body is compressed as {', '.join(codings)}, which was not asked for")
    return _Inflater() if codings else None
