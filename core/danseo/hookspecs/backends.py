"""Search backends."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from danseo._config import saved_keys
from danseo._secrets import spellings
from danseo.errors import InputError
from danseo.hookspecs.context import Extension

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

    from danseo.hookspecs.context import Connection
    from danseo.models.http import Request, Response
    from danseo.models.page import Page
    from danseo.models.payload import Payload
    from danseo.models.search import SearchQuery


@dataclass(frozen=True, kw_only=True)
class Hit:
    """One row as the provider wrote it. The core strips its markup, reads its date, checks its URL and ranks it."""

    url: str | None
    title: str | None = None
    snippet: str | None = None
    date: str | float | None = None
    """The day of publication, in any common spelling, or as seconds or milliseconds since 1970."""
    raw: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Setting:
    """A value from `DANSEO_<BACKEND>_<NAME>`, or else from the profile's `[settings.<backend>]` table."""

    name: str
    default: str | None = None
    """Without one, the backend cannot search until the setting is given."""


@dataclass(frozen=True)
class Key:
    """A secret from the environment, or else from the user's `keys.toml`. It is redacted from all output."""

    name: str
    env: str
    aliases: tuple[str, ...] = ()
    """Further variables, read when `env` is not set."""

    @property
    def variables(self) -> tuple[str, ...]:
        return (self.env, *self.aliases)

    @property
    def values(self) -> list[str]:
        """What its variables hold now; if none is set, what is saved under their names. The first is the one in use.

        Raises `InputError` if that takes a keys file that is broken or open to other users.
        """
        return self._values_in(os.environ) or self._values_in(saved_keys())

    @property
    def is_saved(self) -> bool:
        return bool(self._values_in(saved_keys()))

    def _values_in(self, variables: Mapping[str, str]) -> list[str]:
        return [value for name in self.variables if (value := variables.get(name, "").strip())]


@dataclass(frozen=True, kw_only=True)
class Backend(Extension):
    """A web provider has `request` and `normalize`, or `search` if it needs several requests. An index on disk has
    `lookup`. `lookup` and `open` get a `Connection` too, if they require a second argument.
    """

    normalize: Callable[[Payload], Iterable[Hit] | None] | None = None
    """The hits in a reply, or None if it has no result list. Raises `ProviderError` for an error reply. Pure."""
    recognizes: Callable[[Payload], bool] | None = None
    """Whether a reply of unknown origin is this provider's."""
    warnings: Callable[[Payload], Iterable[str]] | None = None
    """What a successful reply admits, such as a restriction that the provider dropped."""
    request: Callable[[SearchQuery, Mapping[str, str]], Request] | None = None
    """The request for a query, which the core sends. The mapping has `endpoint`, the keys and the settings."""
    endpoint: str | None = None
    """The default of the `endpoint` setting: a base URL. None means that the user must set it."""
    keys: Sequence[Key] = ()
    settings: Sequence[Setting] = ()
    filters: Collection[Literal["domains", "since", "until"]] = ()
    """The filters that it passes on. The core withholds the others and reports them."""
    verticals: Collection[str] = ()
    """The values of `Filters.vertical` that it passes on."""
    interval_s: float = 0.0
    """The least time between two requests."""
    keyless: bool = False
    """Works without its keys, which are then empty. Without them it is used only if no other backend is set up."""
    named_only: bool = False
    """Searches only when `--backend` or the profile names it."""
    note: str = ""
    """What `danseo doctor` says of it, such as where to get a key or what the provider's terms forbid."""
    lookup: Callable[[SearchQuery], Iterable[Hit]] | Callable[[SearchQuery, Connection], Iterable[Hit]] | None = None
    """Search without the network, as an index on disk does."""
    open: Callable[[str], Page | Response | None] | Callable[[str, Connection], Page | Response | None] | None = None
    """Supply the document at a URL, or None to leave it to the network. Its hits may have any kind of URL."""
    serves_corpus: bool = False
    """This backend searches `context.corpus`, and is the only one used when there is one."""
    search: Callable[[SearchQuery, Connection], Iterable[Hit]] | None = None
    """The hits for a query, from as many requests as it takes. Those yielded before a failure are kept."""
    anonymous_interval_s: float | None = None
    """For a provider that asks clients for a contact: the `interval_s` while the user has set none."""

    def __post_init__(self) -> None:
        if self.request and not self.normalize:
            raise TypeError(f"the backend {self.name!r} has `request` but no `normalize` to read the reply")
        if not all(isinstance(key, Key) for key in self.keys):
            raise TypeError(f"the `keys` of the backend {self.name!r} must be Key objects")
        if not all(isinstance(setting, Setting) for setting in self.settings):
            raise TypeError(f"the `settings` of the backend {self.name!r} must be Setting objects")

    @property
    def uses_network(self) -> bool:
        return bool(self.request or self.search)

    @property
    def secrets(self) -> list[str]:
        """The values that must not reach any output, also as JSON and URLs spell them. Longest first."""
        values = []
        for key in self.keys:
            with suppress(InputError):  # A keys file that cannot be used has given no key to anyone.
                values += key.values
        return spellings(values)
