"""A step of a page's trace."""

import datetime as dt

from danseo.models.base import Model


class Attempt(Model):
    source: str = "fetch"
    verdict: str
    """`answered`, `redirect`, or the state that the request failed with."""
    url: str
    reason: str
    at: dt.datetime
    status: int | None = None
