"""A step of a page's trace."""

import datetime as dt

from danseo.models.base import Model


class Attempt(Model):
    source: str = "fetch"
    verdict: str
    """As `Page.verdict`. An answer that gave no page, such as a redirect, is `weak_ok` or `error` by its status."""
    url: str
    reason: str
    at: dt.datetime
    status: int | None = None
