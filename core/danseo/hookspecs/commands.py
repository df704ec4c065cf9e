"""Commands."""

from dataclasses import dataclass

from danseo.hookspecs.context import Extension


@dataclass(frozen=True, kw_only=True)
class Command(Extension):
    summary: str
    target: str
    """`module:attribute` of a click command, imported only when it is called."""
    output: str | None = None
    """`module:attribute` of the pydantic model that it prints with `--json`, for `danseo schema NAME`."""
