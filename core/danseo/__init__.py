"""Korean web research for AI agents: focused queries, original pages, and a ledger of what a quote proves.

The public API is these names and the modules `cases`, `commandkit`, `errors`, `files`, `hookspecs`, `korean`,
`models`, `testing` and `urls`. Names are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from danseo.api import Danseo as Danseo
    from danseo.errors import DanseoError as DanseoError
    from danseo.errors import InputError as InputError
    from danseo.errors import ProviderError as ProviderError
    from danseo.hookspecs import hookimpl as hookimpl
    from danseo.hookspecs.backends import Backend as Backend
    from danseo.hookspecs.backends import Hit as Hit
    from danseo.hookspecs.backends import Key as Key
    from danseo.hookspecs.backends import Setting as Setting
    from danseo.hookspecs.commands import Command as Command
    from danseo.hookspecs.context import PluginContext as PluginContext
    from danseo.hookspecs.escalation import EscalationPolicy as EscalationPolicy
    from danseo.hookspecs.extractors import Extractor as Extractor
    from danseo.hookspecs.judges import Judge as Judge
    from danseo.hookspecs.renderers import Renderer as Renderer
    from danseo.hookspecs.routes import Route as Route
    from danseo.hookspecs.routes import RouteProvider as RouteProvider
    from danseo.hookspecs.routes import RouteRequest as RouteRequest
    from danseo.models.evidence import Verdict as Verdict
    from danseo.models.http import Request as Request
    from danseo.models.http import Response as Response
    from danseo.models.page import FetchOptions as FetchOptions
    from danseo.models.page import Page as Page
    from danseo.models.payload import Payload as Payload
    from danseo.models.plan import Filters as Filters
    from danseo.models.plan import Plan as Plan
    from danseo.models.search import SearchQuery as SearchQuery
    from danseo.models.search import SearchResults as SearchResults

_EXPORTS = {
    "api": ["Danseo"],
    "errors": ["DanseoError", "InputError", "ProviderError"],
    "hookspecs": ["hookimpl"],
    "hookspecs.backends": ["Backend", "Hit", "Key", "Setting"],
    "hookspecs.commands": ["Command"],
    "hookspecs.context": ["PluginContext"],
    "hookspecs.escalation": ["EscalationPolicy"],
    "hookspecs.extractors": ["Extractor"],
    "hookspecs.judges": ["Judge"],
    "hookspecs.renderers": ["Renderer"],
    "hookspecs.routes": ["Route", "RouteProvider", "RouteRequest"],
    "models.evidence": ["Verdict"],
    "models.http": ["Request", "Response"],
    "models.page": ["FetchOptions", "Page"],
    "models.payload": ["Payload"],
    "models.plan": ["Filters", "Plan"],
    "models.search": ["SearchQuery", "SearchResults"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'danseo' has no attribute {name!r}")
    return getattr(import_module(f"danseo.{_MODULE_OF[name]}"), name)
