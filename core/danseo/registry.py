"""Loading plugins, and keeping one plugin's fault from costing more than its own results."""

import importlib
import logging
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

import pluggy

from danseo import hookspecs
from danseo._logging import log
from danseo.errors import DanseoError, InputError
from danseo.hookspecs.context import Extension, PluginContext
from danseo.profiles import Profile

E = TypeVar("E", bound=Extension)

HOOK_TYPES = {
    "danseo_backends": "backends.Backend",
    "danseo_route_providers": "routes.RouteProvider",
    "danseo_extractors": "extractors.Extractor",
    "danseo_escalation_policies": "escalation.EscalationPolicy",
    "danseo_judges": "judges.Judge",
    "danseo_renderers": "renderers.Renderer",
    "danseo_tab_readers": "renderers.TabReader",
    "danseo_commands": "commands.Command",
    "danseo_tools": "tools.Tool",
    "danseo_checks": "checks.Check",
}
_HOOK_OF_TYPE = {path.partition(".")[2]: hook for hook, path in HOOK_TYPES.items()}


@dataclass
class Plugin:
    name: str
    entry_point: EntryPoint | None = None
    state: str = "loaded"
    """`loaded`, `disabled` or `failed`."""
    faults: list[str] = field(default_factory=list)

    @property
    def package(self) -> str:
        dist = self.entry_point.dist if self.entry_point else None
        return f"{dist.name} {dist.version}" if dist else "this program"


class Registry:
    def __init__(
        self,
        profile: Profile,
        context_for: Callable[[str], PluginContext],
        extra: Mapping[str, object],
        redact: Callable[[str], str],
    ) -> None:
        self._redact = redact
        self.plugins: list[Plugin] = []
        self._context_for = context_for
        self._collected: dict[str, list[Any]] = {}
        self._owners: dict[int, Plugin] = {}
        self._manager = pluggy.PluginManager("danseo")
        self._manager.add_hookspecs(hookspecs)

        installed = _installed()
        names = {point.name for point in installed} | set(extra)
        if unknown := sorted(profile.named_plugins - names):
            raise InputError(f"no plugin is called {', '.join(unknown)}. Installed: {', '.join(sorted(names))}.")
        for point in installed:
            self._load(Plugin(point.name, point), point.load, profile)
        for name in extra:
            self._load(Plugin(name), lambda name=name: extra[name], profile)  # type: ignore[misc]

    def all(self, kind: type[E]) -> list[E]:
        """The objects of one kind, by priority and then by name."""
        return self.of_hook(_HOOK_OF_TYPE[kind.__name__])

    def named(self, kind: type[E], name: str) -> E:
        found = {extension.name: extension for extension in self.all(kind)}
        if name not in found:
            label = kind.__name__.lower()
            raise InputError(f"no {label} is called {name!r}. Choose from: {', '.join(sorted(found)) or '(none)'}.")
        return found[name]

    def of_hook(self, hook: str) -> list[Any]:
        if hook not in self._collected:
            self._collected[hook] = self._collect(hook)
        return self._collected[hook]

    def in_use(self, hook: str) -> list[Any]:
        """The objects of a hook if something has asked for them, without loading any."""
        return self._collected.get(hook, [])

    def owner(self, extension: Extension) -> Plugin:
        return self._owners[id(extension)]

    @contextmanager
    def contained(self, extension: Extension) -> Iterator[None]:
        """Run a plugin's code. An unexpected exception ends the block and is recorded against the plugin."""
        try:
            yield
        except DanseoError:
            raise
        except (Exception, SystemExit) as error:  # noqa: BLE001
            self.blame(extension, f"raised {self._describe(error)}")

    def blame(self, extension: Extension, fault: str) -> None:
        _record(self.owner(extension), f"{type(extension).__name__} {extension.name!r} {fault}")

    @property
    def faults(self) -> list[str]:
        return [f"plugin {p.name} ({p.package}): {fault}" for p in self.plugins for fault in p.faults]

    def _load(self, plugin: Plugin, load: Callable[[], object], profile: Profile) -> None:
        twin = next((other for other in self.plugins if other.name == plugin.name), None)
        self.plugins.append(plugin)
        if plugin.name in profile.disabled_plugins:
            plugin.state = "disabled"
            return
        try:
            if twin:
                raise ValueError(f"its name is taken by {twin.package}")
            self._register(plugin, load())
        except (Exception, SystemExit) as error:  # noqa: BLE001
            plugin.state = "failed"
            _record(plugin, f"failed to load: {self._describe(error)}")

    def _register(self, plugin: Plugin, module: object) -> None:
        try:
            self._manager.register(module, plugin.name)
        except pluggy.PluginValidationError:
            self._manager.unregister(name=plugin.name)
            raise
        hooks = [caller.name for caller in self._manager.get_hookcallers(module) or ()]
        meant = {name for name in dir(module) if name.startswith("danseo_") and callable(getattr(module, name))}
        for name in sorted(meant.union(hooks)):
            if name not in HOOK_TYPES:
                _record(plugin, f"{name} is no hook. The hooks are {', '.join(HOOK_TYPES)}")
            elif name not in hooks:
                _record(plugin, f"{name} lacks the @hookimpl decorator")

    def _collect(self, hook: str) -> list[Any]:
        module, _, type_name = HOOK_TYPES[hook].partition(".")
        kind = getattr(importlib.import_module(f"danseo.hookspecs.{module}"), type_name)
        impls = {impl.plugin_name: impl for impl in getattr(self._manager.hook, hook).get_hookimpls()}
        found: dict[str, Extension] = {}
        # In load order, so that the earlier plugin keeps a name. Pluggy's own loop would end at the first exception.
        for plugin in self.plugins:
            if plugin.state != "loaded" or plugin.name not in impls:
                continue
            for extension in self._yielded(plugin, hook, impls[plugin.name], kind):
                if extension.name in found:
                    taken_by = self.owner(found[extension.name]).package
                    _record(plugin, f"the {type_name} name {extension.name!r} is taken by {taken_by}")
                else:
                    found[extension.name] = extension
                    self._owners[id(extension)] = plugin
        return sorted(found.values(), key=lambda extension: (-extension.priority, extension.name))

    def _yielded(self, plugin: Plugin, hook: str, impl: pluggy.HookImpl, kind: type[E]) -> Iterator[E]:
        try:
            returned = impl.function(*[self._context_for(plugin.name) for _ in impl.argnames])
            if not isinstance(returned, Iterable):
                _record(plugin, f"{hook} returned {type(returned).__name__}; it must yield {kind.__name__} objects")
                return
            for extension in returned:
                if not isinstance(extension, kind):
                    _record(plugin, f"{hook} yielded {type(extension).__name__}, not {kind.__name__}")
                elif not (isinstance(extension.name, str) and isinstance(extension.priority, int)):
                    _record(plugin, f"{hook} yielded a {kind.__name__} whose name is no str, or priority no int")
                else:
                    yield extension
        except (Exception, SystemExit) as error:  # noqa: BLE001
            _record(plugin, f"{hook} raised {self._describe(error)}")

    def _describe(self, error: BaseException) -> str:
        """In one line. The traceback goes to the log."""
        if log.isEnabledFor(logging.DEBUG):
            log.debug("a plugin failed:\n%s", self._redact("".join(traceback.format_exception(error)).rstrip()))
        return f"{type(error).__name__}: {error}"


def _installed() -> list[EntryPoint]:
    """Danseo's own first, so that a newly installed package cannot silently take over a name that is in use."""
    points = entry_points(group="danseo")
    # Reading a distribution's name parses its metadata, which is too slow to do for every entry point.
    is_foreign = {dist: dist is None or dist.name != "danseo" for dist in {point.dist for point in points}}
    return sorted(points, key=lambda point: (is_foreign[point.dist], point.name, point.value))


def _record(plugin: Plugin, fault: str) -> None:
    if fault not in plugin.faults:
        plugin.faults.append(fault)
