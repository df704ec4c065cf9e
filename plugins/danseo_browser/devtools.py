"""Chromium's DevTools HTTP endpoints, which handle tabs in a fraction of the time that Playwright needs to start."""

import json
from contextlib import closing
from dataclasses import dataclass
from html import unescape
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import quote, urlsplit

from danseo.errors import BrowserError

HOST = "127.0.0.1"
_TIMEOUT_S = 10


@dataclass(frozen=True)
class Target:
    id: str
    url: str
    title: str


@dataclass(frozen=True)
class DevTools:
    port: int

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def identity(self) -> str | None:
        """A name that is new at each start of a browser, or None if no browser answers on this port."""
        try:
            return str(urlsplit(self._json("/json/version")["webSocketDebuggerUrl"]).path)
        except (BrowserError, KeyError, TypeError):
            return None

    def tabs(self) -> list[Target]:
        """The most recently used first."""
        return [_target(row) for row in self._json("/json/list") if row["type"] == "page"]

    def open(self, url: str) -> Target:
        return _target(self._json(f"/json/new?{quote(url, safe='')}", "PUT"))

    def activate(self, target: Target) -> None:
        self._send(f"/json/activate/{target.id}")

    def close(self, target: Target) -> None:
        self._send(f"/json/close/{target.id}")

    def _json(self, path: str, method: str = "GET") -> Any:
        try:
            return json.loads(self._send(path, method))
        except ValueError as error:
            raise BrowserError(f"{self.url} is not a browser's DevTools port.") from error

    def _send(self, path: str, method: str = "GET") -> bytes:
        try:
            with closing(HTTPConnection(HOST, self.port, timeout=_TIMEOUT_S)) as connection:
                connection.request(method, path)
                response = connection.getresponse()
                body = response.read()
        except (OSError, HTTPException) as error:
            raise BrowserError(f"the browser at {self.url} does not answer ({error}). Restart it.") from error
        if response.status != HTTPStatus.OK:
            raise BrowserError(f"the browser at {self.url} refused: {body.decode(errors='replace')[:200]}")
        return body


def _target(row: dict[str, str]) -> Target:
    # Chromium escapes titles for HTML.
    return Target(row["id"], row["url"], unescape(row["title"]))
