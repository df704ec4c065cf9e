"""A conformance kit: a plugin's author supplies samples, and these functions supply the checks.

Each raises `AssertionError` with what is wrong, so it fits any test runner. None reaches the web.
"""

from danseo.testing.backends import check_backend
from danseo.testing.browsing import check_escalation_policy, check_renderer, check_tab_reader, situation
from danseo.testing.checks import check_check
from danseo.testing.commands import check_command
from danseo.testing.extractors import check_extractor
from danseo.testing.judges import check_judge
from danseo.testing.routes import check_route_provider
from danseo.testing.tools import check_tool

__all__ = [
    "check_backend",
    "check_check",
    "check_command",
    "check_escalation_policy",
    "check_extractor",
    "check_judge",
    "check_renderer",
    "check_route_provider",
    "check_tab_reader",
    "check_tool",
    "situation",
]
