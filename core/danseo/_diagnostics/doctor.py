"""What is set up and what is lacking. It sends no request."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from danseo._backends import Setup, set_up
from danseo._diagnostics.plugin_list import list_plugins
from danseo._search.choice import choose, searchers, unloaded_backends
from danseo._search.once_set_up import with_loss
from danseo.errors import BrowserError, DanseoError, InputError
from danseo.hookspecs.checks import Check
from danseo.hookspecs.judges import Judge
from danseo.hookspecs.renderers import Renderer
from danseo.models.plugins import BackendHealth, BrowserHealth, Diagnosis, Health, JudgeHealth
from danseo.models.search import SearchQuery
from danseo.profiles import ASKS_FOR_CONTACT
from danseo.runtime import Runtime


def diagnose(runtime: Runtime, run_check: Callable[[Check], Iterable[Health]]) -> Diagnosis:
    list_plugins(runtime)  # so that a fault in any hook is on record
    try:
        used = {setup.backend.name for setup in choose(runtime) if not setup.lacks}
    except InputError:
        used = set()
    setups = [with_loss(runtime, set_up(runtime, backend)) for backend in searchers(runtime)]
    browser = _browser_health(runtime)
    return Diagnosis(
        profile=runtime.profile.name,
        home=str(runtime.home),
        backends=[_backend_health(runtime, setup, setup.backend.name in used, browser) for setup in setups],
        browser=browser,
        warnings=[*unloaded_backends(runtime), *_unknown_judges(runtime)],
        judges=[_judge_health(runtime, judge) for judge in runtime.registry.all(Judge) if judge.opt_in],
        checks=[found for check in runtime.registry.all(Check) for found in _checked(runtime, check, run_check)],
    )


def _backend_health(runtime: Runtime, setup: Setup, used: bool, browser: BrowserHealth) -> BackendHealth:
    backend, listed = setup.backend, runtime.profile.backends
    lacks = setup.lacks or (["it needs a browser"] if not browser.ready and _renders(runtime, setup) else [])
    advice = [f"{lack[0].upper()}{lack[1:]}." for lack in lacks]
    if setup.is_keyless and setup.missing_keys:
        advice.append(f"Set {' and '.join(setup.missing_keys)} to search with a key.")
    if setup.lacks_contact:
        advice.append(f"{ASKS_FOR_CONTACT} Without one it may refuse, and is asked more slowly.")
    if listed is not None and backend.name not in listed:
        advice = ["The profile's `backends` do not list it."]
    elif backend.named_only and not used:
        advice.append("It searches only when named.")
    return BackendHealth(
        name=backend.name,
        state="not-set-up" if lacks else "keyless" if setup.is_keyless else "ready",
        used=used,
        has_key=bool(backend.keys) and not setup.missing_keys,
        advice=[*advice, backend.note] if backend.note else advice,
    )


def _renders(runtime: Runtime, setup: Setup) -> bool:
    """Whether its request, which is only described here, is for a browser."""
    with suppress(DanseoError), runtime.registry.contained(setup.backend):
        return bool(setup.backend.request and setup.backend.request(SearchQuery(text="단서"), setup.config).render)
    return False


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


def _judge_health(runtime: Runtime, judge: Judge) -> JudgeHealth:
    ready, detail = False, "its plugin failed. See `danseo plugins`."
    try:
        with runtime.registry.contained(judge):
            ready, detail = True, str(judge.diagnose()) if judge.diagnose else ""
    except DanseoError as error:
        detail = str(error)
    return JudgeHealth(name=judge.name, on=judge.name in runtime.all_judges, ready=ready, detail=runtime.redact(detail))


def _checked(runtime: Runtime, check: Check, run: Callable[[Check], Iterable[Health]]) -> list[Health]:
    found = [Health(name=check.name, ok=False, detail="its plugin failed. See `danseo plugins`.")]
    try:
        with runtime.registry.contained(check):
            found = list(map(Health.model_validate, run(check)))
    except DanseoError as error:
        found[0].detail = str(error)
    return [health.model_copy(update={"detail": runtime.redact(health.detail)}) for health in found]


def _unknown_judges(runtime: Runtime) -> list[str]:
    known = {judge.name for judge in runtime.registry.all(Judge)}
    return [
        f"the judge {name!r} is turned on, but no plugin has it." for name in runtime.all_judges if name not in known
    ]
