"""Which backends get a query."""

from collections.abc import Sequence

from danseo._backends import Setup, set_up
from danseo._search.once_set_up import LostSetup, remember, with_loss
from danseo.errors import InputError
from danseo.hookspecs.backends import Backend
from danseo.runtime import Runtime


def searchers(runtime: Runtime) -> list[Backend]:
    """The backends that can search at all, the corpus aside."""
    return [b for b in runtime.registry.all(Backend) if (b.uses_network or b.lookup) and not b.serves_corpus]


def choose(runtime: Runtime, names: Sequence[str] = ()) -> list[Setup]:
    """The corpus; or the named backends; or the profile's; or those that are set up; or the keyless ones."""
    if runtime.corpus:
        return _for_corpus(runtime, names)
    if names or runtime.profile.backends is not None:
        chosen = _named(runtime, list(dict.fromkeys(names or runtime.profile.backends or ())), by_profile=not names)
        setups = [with_loss(runtime, set_up(runtime, b, stand_in_keys=bool(runtime.replay))) for b in chosen]
    else:
        setups = _by_default(runtime)
    # Naming a backend for one query does not set it up for the next.
    for setup in () if names else setups:
        remember(runtime, setup)
    return setups


def unloaded_backends(runtime: Runtime) -> list[str]:
    """A warning for each backend that the profile lists and no plugin gives."""
    unloaded = set(runtime.profile.backends or ()) - {backend.name for backend in searchers(runtime)}
    return [
        f"the profile lists the backend {name}, which is not loaded. See `danseo plugins`." for name in sorted(unloaded)
    ]


def _by_default(runtime: Runtime) -> list[Setup]:
    backends = [b for b in searchers(runtime) if not b.named_only and (b.lookup or not runtime.offline)]
    setups = [with_loss(runtime, set_up(runtime, backend)) for backend in backends]
    # One that is set up wrongly, or has lost its key, is asked and fails, rather than leave its query to another.
    meant = [s for s in setups if s.mistakes or isinstance(s, LostSetup) or not (s.lacks or s.is_keyless)]
    return meant or [setup for setup in setups if not setup.lacks]


def _for_corpus(runtime: Runtime, names: Sequence[str]) -> list[Setup]:
    serving = [backend for backend in runtime.registry.all(Backend) if backend.serves_corpus]
    if not serving:
        raise InputError("no loaded plugin serves a corpus. See `danseo plugins`.")
    if others := sorted(set(names) - {backend.name for backend in serving}):
        raise InputError(f"--corpus is offline, so {', '.join(others)} cannot search. Leave out one of the two.")
    return [set_up(runtime, backend) for backend in serving]


def _named(runtime: Runtime, names: list[str], *, by_profile: bool) -> list[Backend]:
    known = {backend.name: backend for backend in searchers(runtime)}
    chosen = [known[name] for name in names if name in known]
    unknown = [name for name in names if name not in known]
    # One listed plugin that failed to load must not cost the profile its other backends.
    if unknown and not (by_profile and chosen):
        raise InputError(f"no backend that searches is called {unknown[0]!r}. Choose from: {', '.join(known)}.")
    listed = runtime.profile.backends
    if barred := [b.name for b in chosen if b.uses_network and listed is not None and b.name not in listed]:
        raise InputError(
            f"the profile {runtime.profile.name} sends queries only to {', '.join(listed or ['(none)'])}, "
            f"not to {', '.join(barred)}. Add it to the profile's `backends`, or choose another profile."
        )
    return chosen
