"""The checks of what a plugin adds to `danseo doctor`."""

from danseo.api import Danseo
from danseo.errors import DanseoError
from danseo.hookspecs.checks import Check
from danseo.models.plugins import Health
from danseo.testing.checking import require, require_type, survive


def check_check(check: Check) -> None:
    """It must work offline, and explain each fault that it finds."""
    found = survive(check, "this machine", lambda: list(check.run(Danseo(offline=True))))
    for health in [] if isinstance(found, DanseoError) else found:
        require_type(check, health, Health)
        require(check, health.ok or health.detail.strip(), f"does not say what to do about {health.name}")
