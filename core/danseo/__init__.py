"""Korean web research for AI agents: focused queries, original pages, and a ledger of what a quote proves.

The public API is these names and the modules that docs/api.md lists. Names are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from danseo._evidence.checker import Checker as Checker
    from danseo._evidence.leads import PassageIndex as PassageIndex
    from danseo.api import Danseo as Danseo
    from danseo.database import open_database as open_database
    from danseo.errors import BrowserError as BrowserError
    from danseo.errors import DanseoError as DanseoError
    from danseo.errors import InputError as InputError
    from danseo.errors import ProviderError as ProviderError
    from danseo.errors import RefusedError as RefusedError
    from danseo.hookspecs import hookimpl as hookimpl
    from danseo.hookspecs.backends import Backend as Backend
    from danseo.hookspecs.backends import Hit as Hit
    from danseo.hookspecs.backends import Key as Key
    from danseo.hookspecs.backends import Setting as Setting
    from danseo.hookspecs.checks import Check as Check
    from danseo.hookspecs.commands import Command as Command
    from danseo.hookspecs.context import Connection as Connection
    from danseo.hookspecs.context import PluginContext as PluginContext
    from danseo.hookspecs.escalation import EscalationPolicy as EscalationPolicy
    from danseo.hookspecs.escalation import Situation as Situation
    from danseo.hookspecs.extractors import Extractor as Extractor
    from danseo.hookspecs.judges import Judge as Judge
    from danseo.hookspecs.renderers import OpenTab as OpenTab
    from danseo.hookspecs.renderers import Renderer as Renderer
    from danseo.hookspecs.renderers import RenderRequest as RenderRequest
    from danseo.hookspecs.renderers import TabReader as TabReader
    from danseo.hookspecs.renderers import TabRequest as TabRequest
    from danseo.hookspecs.routes import Route as Route
    from danseo.hookspecs.routes import RouteProvider as RouteProvider
    from danseo.hookspecs.routes import RouteRequest as RouteRequest
    from danseo.hookspecs.tools import Tool as Tool
    from danseo.korean.comparison import Fit as Fit
    from danseo.korean.comparison import compare_values as compare_values
    from danseo.korean.values import DateValue as DateValue
    from danseo.korean.values import Quantity as Quantity
    from danseo.korean.values import find_values as find_values
    from danseo.markup import SiteRule as SiteRule
    from danseo.models.blocks import Heading as Heading
    from danseo.models.blocks import ItemList as ItemList
    from danseo.models.blocks import Paragraph as Paragraph
    from danseo.models.blocks import Table as Table
    from danseo.models.evidence import Claim as Claim
    from danseo.models.evidence import Dossier as Dossier
    from danseo.models.evidence import Passage as Passage
    from danseo.models.evidence import Verdict as Verdict
    from danseo.models.http import Request as Request
    from danseo.models.http import Response as Response
    from danseo.models.page import Attachment as Attachment
    from danseo.models.page import FetchOptions as FetchOptions
    from danseo.models.page import Link as Link
    from danseo.models.page import Page as Page
    from danseo.models.page import Unread as Unread
    from danseo.models.payload import Payload as Payload
    from danseo.models.plan import Filters as Filters
    from danseo.models.plan import Plan as Plan
    from danseo.models.plugins import Health as Health
    from danseo.models.review import AnswerSpan as AnswerSpan
    from danseo.models.review import PagePassages as PagePassages
    from danseo.models.review import Review as Review
    from danseo.models.review import ReviewRequest as ReviewRequest
    from danseo.models.review import RowVerdict as RowVerdict
    from danseo.models.search import SearchQuery as SearchQuery
    from danseo.models.search import SearchResults as SearchResults
    from danseo.models.usage import Usage as Usage

_EXPORTS = {
    "_evidence.checker": ["Checker"],
    "_evidence.leads": ["PassageIndex"],
    "api": ["Danseo"],
    "database": ["open_database"],
    "errors": ["BrowserError", "DanseoError", "InputError", "ProviderError", "RefusedError"],
    "hookspecs": ["hookimpl"],
    "hookspecs.backends": ["Backend", "Hit", "Key", "Setting"],
    "hookspecs.checks": ["Check"],
    "hookspecs.commands": ["Command"],
    "hookspecs.context": ["Connection", "PluginContext"],
    "hookspecs.escalation": ["EscalationPolicy", "Situation"],
    "hookspecs.extractors": ["Extractor"],
    "hookspecs.judges": ["Judge"],
    "hookspecs.renderers": ["OpenTab", "RenderRequest", "Renderer", "TabReader", "TabRequest"],
    "hookspecs.routes": ["Route", "RouteProvider", "RouteRequest"],
    "hookspecs.tools": ["Tool"],
    "korean.comparison": ["Fit", "compare_values"],
    "korean.values": ["DateValue", "Quantity", "find_values"],
    "markup": ["SiteRule"],
    "models.blocks": ["Heading", "ItemList", "Paragraph", "Table"],
    "models.evidence": ["Claim", "Dossier", "Passage", "Verdict"],
    "models.http": ["Request", "Response"],
    "models.page": ["Attachment", "FetchOptions", "Link", "Page", "Unread"],
    "models.payload": ["Payload"],
    "models.plan": ["Filters", "Plan"],
    "models.plugins": ["Health"],
    "models.review": ["AnswerSpan", "PagePassages", "Review", "ReviewRequest", "RowVerdict"],
    "models.usage": ["Usage"],
    "models.search": ["SearchQuery", "SearchResults"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'danseo' has no attribute {name!r}")
    return getattr(import_module(f"danseo.{_MODULE_OF[name]}"), name)
