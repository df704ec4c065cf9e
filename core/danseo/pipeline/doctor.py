"""What is set up and what is lacking. It sends no request."""

from danseo.errors import BrowserError, InputError
from danseo.hookspecs.renderers import Renderer
from danseo.models.plugins import BackendHealth, BrowserHealth, Diagnosis
from danseo.pipeline.plugin_list import list_plugins
from danseo.pipeline.searching.setup import Setup, choose, searchers, set_up, unloaded_backends
from danseo.runtime import Runtime


def diagnose(runtime: Runtime) -> Diagnosis:
    list_plugins(runtime)  # so that a fault in any hook is on record
    try:
        used = {setup.backend.name for setup in choose(runtime) if not setup.lacks}
    except InputError:
        used = set()
    setups = [set_up(runtime, backend) for backend in searchers(runtime)]
    return Diagnosis(
        profile=runtime.profile.name,
        home=str(runtime.home),
        backends=[_backend_health(runtime, setup, setup.backend.name in used) for setup in setups],
        browser=_browser_health(runtime),
        warnings=unloaded_backends(runtime),
    )


def _backend_health(runtime: Runtime, setup: Setup, used: bool) -> BackendHealth:
    backend, listed = setup.backend, runtime.profile.backends
    advice = [f"{lack[0].upper()}{lack[1:]}." for lack in setup.lacks]
    if setup.is_keyless and setup.missing_keys:
        advice.append(f"Set {' and '.join(setup.missing_keys)} to search with a key.")
    if listed is not None and backend.name not in listed:
        advice = ["The profile's `backends` do not list it."]
    elif backend.named_only and not used:
        advice.append(f"It searches only when named: --backend {backend.name}.")
    return BackendHealth(
        name=backend.name,
        state="not-set-up" if setup.lacks else "keyless" if setup.is_keyless else "ready",
        used=used,
        has_key=bool(backend.keys) and not setup.missing_keys,
        advice=[*advice, backend.note] if backend.note else advice,
    )


def _browser_health(runtime: Runtime) -> BrowserHealth:
    lacks = []
    for renderer in runtime.registry.all(Renderer):
        try:
            with runtime.registry.contained(renderer):
                return BrowserHealth(
                    ready=True, detail=str(renderer.diagnose() if renderer.diagnose else renderer.name)
                )
        except BrowserError as error:
            lacks.append(str(error))
    no_renderer = "no loaded plugin renders pages, so Danseo names the browser action and the caller takes it."
    return BrowserHealth(ready=False, detail=" ".join(lacks) or no_renderer)
