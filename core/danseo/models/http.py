"""Requests that plugins describe and the core sends, and what comes back."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from email.message import Message
from email.utils import collapse_rfc2231_value, parsedate_to_datetime
from functools import cached_property
from typing import Any
from urllib.parse import unquote_to_bytes

from danseo.files import decode, decode_file

_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
# Some providers give a reset as seconds from now, and others as seconds since 1970.
_EPOCH_FROM = 1e9


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    params: Mapping[str, str | int] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    json: Any = None
    render: bool = False
    """Load the URL in a browser instead of sending it."""
    form: Mapping[str, str] | None = field(default=None, repr=False)
    """A body of form fields, in place of `json`."""
    secret_fields: Sequence[str] = ()
    """Fields of the JSON reply that hold secrets, besides OAuth's `access_token`, `refresh_token` and `id_token`."""


@dataclass(frozen=True)
class Response:
    url: str
    body: bytes = field(repr=False)
    """Unpacked, if it was sent compressed."""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    """With lower-case names. Bytes outside ASCII are percent-encoded."""
    truncated: bool = False
    """The connection ended before the body did."""
    fetched_at: dt.datetime | None = None
    """None for a saved file."""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @cached_property
    def text(self) -> str:
        # Whoever saved a page may have written it in another encoding than its <meta> names.
        if self.fetched_at is None and "charset" not in self.content_type.lower():
            return decode_file(self.body)
        return decode(self.body, self.content_type or None, self.url or None)

    @property
    def filename(self) -> str | None:
        """The name in Content-Disposition, without any folder."""
        message = Message()
        message["content-disposition"] = self.headers.get("content-disposition", "")
        try:
            # `filename*`, which states its encoding, is listed last.
            value: Any = dict(message.get_params([], "content-disposition")).get("filename", "")
            name = collapse_rfc2231_value(value) if isinstance(value, tuple) else value and _unescaped(value)
        except (TypeError, ValueError):  # A malformed continuation, or a charset that is none.
            return None
        return re.split(r"[/\\]", name)[-1].strip() or None

    @property
    def retry_after(self) -> float | None:
        """The seconds that the server asks us to wait."""
        if milliseconds := self._numbers("retry-after-ms"):
            return milliseconds[0] / 1000
        if seconds := self._numbers("retry-after"):
            return seconds[0]
        now = (_http_date(self.headers.get("date", "")) or self.fetched_at or dt.datetime.now(dt.UTC)).timestamp()
        if until := _http_date(self.headers.get("retry-after", "")):
            return max(until.timestamp() - now, 0)
        return self._until_limits_reset(now) if self.status == 429 else None

    def _until_limits_reset(self, now: float) -> float | None:
        """The `X-RateLimit` headers have a value for each window. A limit of 0 is none."""
        windows = zip(*(self._numbers(f"x-ratelimit-{name}") for name in ("limit", "remaining", "reset")), strict=False)
        resets = [reset for limit, remaining, reset in windows if limit and not remaining]
        return max((max(reset - now, 0) if reset > _EPOCH_FROM else reset for reset in resets), default=None)

    def _numbers(self, header: str) -> list[float]:
        values = [value.strip() for value in self.headers.get(header, "").split(",")]
        return list(map(float, values)) if all(map(_NUMBER.fullmatch, values)) else []


def _unescaped(name: str) -> str:
    # Java servers form-encode the name, which writes a space as a plus.
    is_form_encoded = "%" in name and " " not in name
    return decode_file(unquote_to_bytes(name.replace("+", " ") if is_form_encoded else name))


def _http_date(text: str) -> dt.datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
