"""What is loaded, from which package, and what failed."""

from danseo.hookspecs.context import Extension
from danseo.models.plugins import PluginInfo, PluginList
from danseo.registry import HOOK_TYPES, Plugin
from danseo.runtime import Runtime


def list_plugins(runtime: Runtime) -> PluginList:
    """Calls every hook, so that the faults of each one show."""
    registry = runtime.registry
    yielded: dict[str, list[Extension]] = {hook.removeprefix("danseo_"): registry.of_hook(hook) for hook in HOOK_TYPES}

    def describe(plugin: Plugin) -> PluginInfo:
        provides = {
            kind: names
            for kind, extensions in yielded.items()
            if (names := [extension.name for extension in extensions if registry.owner(extension) is plugin])
        }
        faults = [runtime.redact(fault) for fault in plugin.faults]
        return PluginInfo(
            name=plugin.name, package=plugin.package, state=plugin.state, provides=provides, faults=faults
        )

    return PluginList(profile=runtime.profile.name, plugins=[describe(plugin) for plugin in registry.plugins])
