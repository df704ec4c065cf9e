"""What the checks share."""

from collections.abc import Callable
from typing import TypeVar, cast

from danseo.errors import DanseoError
from danseo.hookspecs.context import Extension

T = TypeVar("T")

AWKWARD_TEXT = '경주 "첨성대" R&D #1 100% a+b'
"""It changes meaning in a URL unless it is encoded."""


def require(extension: Extension, holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(f"{type(extension).__name__} {extension.name!r} {fault}")


def require_type(extension: Extension, value: object, kind: type[T]) -> T:
    require(extension, isinstance(value, kind), f"gave {value!r}, not a {kind.__name__}")
    return cast("T", value)


def survive(extension: Extension, given: str, work: Callable[[], T]) -> T | DanseoError:
    """What `work` returns, or the error that it raises on purpose. Any other exception fails the check."""
    try:
        return work()
    except DanseoError as error:
        return error
    except Exception as error:
        raise AssertionError(f"{type(extension).__name__} {extension.name!r} raised {error!r} on {given}") from error
