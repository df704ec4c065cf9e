"""Profiles: which plugins load, which backends search, and how a browser action is spelled."""

import os
import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from danseo._config import config_folder
from danseo.errors import InputError
from danseo.files import read_text, user_path, validate
from danseo.hookspecs.escalation import BrowserStep

DEFAULT_PROFILE = "standalone"
ASKS_FOR_CONTACT = "It asks clients for a contact: set DANSEO_CONTACT to your e-mail address or URL."
_BUNDLED = Path(__file__).parent


class Profile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: str
    disabled_plugins: set[str] = Field(default_factory=set)
    backends: list[str] | None = None
    """The only backends that get a query. None means those that have a key, or else the keyless ones."""
    judges: list[str] = Field(default_factory=list)
    """The opt-in judges that are on for every command."""
    browser_host: Literal["agbrowse", "cli-jaw"] | None = None
    """The host that is asked for its browser's port and active tab. `cdp_port` holds where it names none."""
    cdp_port: int | None = Field(default=None, gt=0, lt=65536)
    cdp_port_variable: str | None = None
    """An environment variable that, if set, has the port in place of `cdp_port`."""
    private_hosts: list[str] = Field(default_factory=list)
    """Hosts that the address guard lets through."""
    closed_hosts: list[str] = Field(default_factory=list)
    """Domains from which no page is read, with their subdomains."""
    robots: Literal["found", "always"] = "found"
    """Whether robots.txt holds only for the URLs that Danseo found, or also for those that the caller names."""
    host_intervals: dict[str, Annotated[float, Field(ge=0, le=3600)]] = Field(default_factory=dict)
    """The least seconds between two pages, by domain."""
    contact: str | None = None
    """An address or URL at which a site can reach the user. It goes into the User-Agent. `DANSEO_CONTACT` wins."""
    extract_memory_mb: int = Field(default=800, ge=100)
    """What the process that reads a costly page or document may hold."""
    extract_timeout_s: float = Field(default=60, gt=0, le=86_400)
    """The deadline for reading a file that was not fetched. A fetched one has that of its page."""
    settings: dict[str, dict[str, Any]] = Field(default_factory=dict)
    actions: dict[BrowserStep, list[list[str]]] = Field(default_factory=dict)
    """For each browser step, its commands as argument lists. `{url}` stands for the page, and `{content_url}` for the
    frame that holds its content, where that is known."""
    chosen_as: str | None = None
    """The name or path that the caller gave, for commands that must run under the same profile."""
    named_plugins: set[str] = Field(default_factory=set)
    """The plugins that the caller switched on or off by name, which therefore must exist."""

    @field_validator("closed_hosts")
    @classmethod
    def _closed_domains(cls, names: list[str]) -> list[str]:
        return list(map(_domain, names))

    @field_validator("host_intervals")
    @classmethod
    def _paced_domains(cls, intervals: dict[str, float]) -> dict[str, float]:
        return {_domain(name): seconds for name, seconds in intervals.items()}

    @field_validator("contact")
    @classmethod
    def _sendable(cls, contact: str | None) -> str | None:
        if contact and not (contact.isascii() and contact.isprintable() and re.fullmatch(r"[^()\\]{1,200}", contact)):
            raise ValueError("give an e-mail address or a URL, in at most 200 ASCII characters and without parentheses")
        return (contact or "").strip() or None


def _domain(name: str) -> str:
    """As URLs spell it. A name that could never match would leave a host open without a word."""
    from danseo.urls import host_of

    bare = name.strip().removeprefix("*").strip(".")
    if re.search(r"[/@*?#]|:\d*$", bare) or not (host := host_of(f"http://{bare}")):
        raise ValueError(f"{name!r} is no domain. Write it as in example.org, without a scheme, port or path")
    return host


def bundled_profiles() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.toml"))


def config_path() -> Path:
    """The user's config file, whose `profile` key names the default profile."""
    return config_folder() / "config.toml"


def load_profile(choice: str | None = None, enable: Collection[str] = (), disable: Collection[str] = ()) -> Profile:
    """The profile with this name or path; without one, that of `DANSEO_PROFILE` or the user's config file."""
    given = choice
    if choice := choice or os.environ.get("DANSEO_PROFILE"):
        path = _locate(choice, Path())
    else:
        config = config_path()
        configured = _read_toml(config).get("profile") if config.is_file() else None
        path = _locate(str(configured or DEFAULT_PROFILE), config.parent)
    keys = {**_read_extended(path, ()), "name": path.stem}
    profile = validate(Profile, keys, str(path))
    if port := os.environ.get(profile.cdp_port_variable or ""):
        profile = validate(Profile, {**keys, "cdp_port": port}, f"{path} with {profile.cdp_port_variable}={port}")
    if contact := os.environ.get("DANSEO_CONTACT", "").strip():
        profile.contact = validate(Profile, {**keys, "contact": contact}, f"{path} with DANSEO_CONTACT").contact
    profile.disabled_plugins = (profile.disabled_plugins - set(enable)) | set(disable)
    profile.named_plugins = {*enable, *disable}
    profile.chosen_as = given and (given if given in bundled_profiles() else str(path.resolve()))
    return profile


def _locate(choice: str, folder: Path) -> Path:
    if choice in bundled_profiles():
        return _BUNDLED / f"{choice}.toml"
    path = folder / user_path(choice)
    if not path.is_file():
        raise InputError(
            f"no profile is called {choice!r}. Choose from {', '.join(bundled_profiles())}, or give a TOML file."
        )
    return path


def _read_extended(path: Path, extenders: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in extenders:
        raise InputError(f"the profile {path} extends itself. Remove one `extend` key.")
    own = _read_toml(path)
    parent = own.pop("extend", None if path.parent == _BUNDLED else DEFAULT_PROFILE)
    if parent is None:
        return own
    return _merged(_read_extended(_locate(str(parent), path.parent), (*extenders, path.resolve())), own)


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; any other value replaces the inherited one."""
    merged = dict(base)
    for key, value in own.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        # The bundled files are known to be UTF-8, and decoding a user's costs start-up time.
        return tomllib.loads(path.read_text("utf-8") if path.parent == _BUNDLED else read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from error
