"""`danseo schema`."""

import operator
from functools import reduce
from pkgutil import resolve_name
from typing import Any

import click
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from danseo.commandkit import App, command
from danseo.errors import DanseoError, InputError
from danseo.hookspecs.commands import Command

_OUTPUTS = {
    "plan": ["danseo.models.plan:Plan"],
    "results": ["danseo.models.search:SearchResults"],
    "page": ["danseo.models.page_report:PageReport"],
    "verify": ["danseo.models.report:Verification"],
    "run": ["danseo.models.report:RunReport"],
    "case": [f"danseo.models.case_report:{name}" for name in ("CaseUpdate", "CaseReport", "Reading", "NextAction")],
}


class _AsPrinted(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """A field with a default is printed too."""
        return field["type"] == "model-field" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        """A generator would make a type of each title."""
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


@command("schema")
@click.argument("name", required=False)
def schema(app: App, name: str | None) -> None:
    """Print the JSON Schema of an output. Without NAME, list the names."""
    added = {each.name: [each.output] for each in app.danseo.runtime.registry.all(Command) if each.output}
    outputs = {**added, **_OUTPUTS}
    if name is None:
        app.show({"schemas": sorted(outputs)}, lambda: "\n".join(sorted(outputs)))
    elif name not in outputs:
        raise InputError(f"no output is called {name!r}. Choose from: {', '.join(sorted(outputs))}.")
    else:
        app.write_json(_schema_of(name, outputs[name]))
        app.warn(*app.danseo.plugin_faults)


def _schema_of(name: str, targets: list[str]) -> dict[str, Any]:
    try:
        adapter = TypeAdapter[Any](reduce(operator.or_, map(resolve_name, targets)))
        made = adapter.json_schema(mode="serialization", schema_generator=_AsPrinted)
    except Exception as error:
        raise DanseoError(f"the schema of {name} failed to load: {error!r}") from error
    # Any result gains `warnings` when a plugin fails.
    for choice in made.get("anyOf", [made]):
        shape = made["$defs"][choice["$ref"].rpartition("/")[2]] if "$ref" in choice else choice
        if "properties" in shape:
            shape["properties"].setdefault("warnings", {"type": "array", "items": {"type": "string"}})
    return {"$schema": _AsPrinted.schema_dialect, **made, "title": f"{name.title()}Output"}
