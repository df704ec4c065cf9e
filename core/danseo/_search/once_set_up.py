"""The backends that were once set up, so that the loss of a key does not send their queries to another provider."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from danseo._backends import Setup
from danseo.hookspecs.backends import Backend
from danseo.runtime import Runtime


@dataclass(frozen=True)
class LostSetup(Setup):
    @property
    def is_keyless(self) -> bool:
        return False

    @property
    def lacks(self) -> list[str]:
        lost = " and ".join([*self.missing_keys, *self.missing_settings])
        way = "Run `danseo keys save` where it is set" if self.missing_keys else "Set it again"
        forget = f"`danseo keys forget {self.backend.name}` to search without it"
        return [f"it was set up before, but now lacks {lost}. {way}, or {forget}", *self.mistakes]


def remember(runtime: Runtime, setup: Setup) -> None:
    """Note a backend that has the keys and settings that only the user can give."""
    backend = setup.backend
    needs_the_user = backend.keys or not backend.endpoint or any(each.default is None for each in backend.settings)
    if backend.uses_network and needs_the_user and not (_is_incomplete(setup) or runtime.replay):
        with suppress(OSError):  # A search needs no state folder.
            _mark(runtime, backend).parent.mkdir(parents=True, exist_ok=True)
            _mark(runtime, backend).touch()


def forget(runtime: Runtime, backend: Backend) -> None:
    _mark(runtime, backend).unlink(missing_ok=True)


def with_loss(runtime: Runtime, setup: Setup) -> Setup:
    """The same setup, or one that cannot search if it has lost what it had."""
    with suppress(OSError):
        if _is_incomplete(setup) and not runtime.replay and _mark(runtime, setup.backend).exists():
            return LostSetup(**vars(setup))
    return setup


def _is_incomplete(setup: Setup) -> bool:
    return bool(setup.missing_keys or setup.missing_settings)


def _mark(runtime: Runtime, backend: Backend) -> Path:
    return runtime.home / "set-up" / quote(backend.name, safe="")
