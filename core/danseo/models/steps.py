"""The steps of `case apply`. Each has the arguments of the MCP tool of its name."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from danseo.models.base import Model

Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class _Step(Model):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    case: str | None = None
    """If given, it must be the case that the steps are applied to."""


class AddStep(_Step):
    do: Literal["add"] = "add"
    search: str | None = None
    urls: Texts = Field(default_factory=list)
    results: str | dict[str, Any] | list[Any] | None = None
    query: str = ""
    page: str | None = None
    """HTML or text, never a path."""
    tab: bool = False
    """Read the browser's active tab. Not over MCP."""


class AttestStep(_Step):
    do: Literal["attest"] = "attest"
    rows: Texts = Field(min_length=1)
    cite: Texts = Field(default_factory=list)
    answer: str | None = None
    contradicts: bool = False
    calc: str | None = None
    because: str | None = None


class BindStep(_Step):
    do: Literal["bind"] = "bind"
    slot: str
    value: str
    cite: Texts = Field(default_factory=list)
    via: str | None = None
    subject_of: Texts = Field(default_factory=list)
    aliases: Texts = Field(default_factory=list)
    calc: str | None = None
    reject: str | None = None
    because: str | None = None


class AmendStep(_Step):
    do: Literal["amend"] = "amend"
    target: str = ""
    split: Texts = Field(default_factory=list)
    waive: str | None = None
    retract: bool = False
    reword: str | None = None
    merge: Texts = Field(default_factory=list)
    """Further rows that `reword` takes the place of."""
    add: str | None = None


Step = AddStep | AttestStep | BindStep | AmendStep
