"""Finding the tokens in an exchange with a plugin's service, so that they are redacted like keys."""

import json
from collections.abc import Collection, Iterator

from danseo import _secrets
from danseo._net.warc import Exchange
from danseo.models.http import Request, Response

_OAUTH_FIELDS = ("access_token", "refresh_token", "id_token")


def learn_secrets(exchange: Exchange) -> None:
    # Basic authentication spells a key in Base64, and a plugin may have got a bearer token by itself.
    headers = exchange.request.headers.items()
    _secrets.learn(value.rpartition(" ")[2] for name, value in headers if name.lower() == "authorization")
    if isinstance(exchange.outcome, Response):
        _secrets.learn(tokens_in(exchange.request, exchange.outcome))


def tokens_in(request: Request, response: Response) -> list[str]:
    fields = {*_OAUTH_FIELDS, *request.secret_fields}
    if not any(f'"{field}"'.encode() in response.body for field in fields):
        return []
    try:
        return list(_values(json.loads(response.body), fields))
    except (ValueError, RecursionError):
        return []


def _values(data: object, fields: Collection[str]) -> Iterator[str]:
    """Lists are left out: they hold results, whose fields a page could name."""
    for name, value in data.items() if isinstance(data, dict) else ():
        yield from [value] if name in fields and isinstance(value, str) else _values(value, fields)
