"""From what a caller holds to a `Payload`: JSON, JSON Lines, CSV, a printed Python object, an MCP result or text."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

from danseo._search.shapes import csv_results
from danseo.errors import InputError
from danseo.files import parse_json, unfenced
from danseo.models.payload import Payload

# A Markdown link or a numbered citation also opens with a bracket.
_OPENS_AS_DATA = re.compile(r"""\{|\[\s*(\{|\]\s*$|["']http)""")
_OPENS_AS_OBJECT = re.compile(r"\[?\w+\(\w+=")
_BETWEEN_VALUES = re.compile(r"\s*")
# A syntax tree takes about a hundred times the memory of its source.
_LONGEST_PRINTOUT = 2_000_000


def unwrap(text: str, *, url: str | None = None, status: int | None = None) -> tuple[Payload, bool]:
    """The payload, and whether its wrapper marks it as an error. Raises `InputError` for broken JSON."""
    text, data = _parsed(text)
    is_error = False
    while True:
        if isinstance(data, dict) and "jsonrpc" in data and "result" in data:
            data = data["result"]
        elif (inner := data if isinstance(data, str) else _tool_text(data)) is not None:
            is_error = is_error or (isinstance(data, dict) and bool(data.get("isError") or data.get("is_error")))
            text, data = _parsed(inner)
        else:
            break
    if isinstance(data, list) or (isinstance(data, dict) and _is_lone_row(data)):
        data = {"results": data if isinstance(data, list) else [data]}
    return Payload(text=text, json=data if isinstance(data, dict) else {}, url=url, status=status), is_error


def _is_lone_row(data: dict[str, Any]) -> bool:
    return "url" in data and "title" in data and not data.keys() & {"results", "items", "data", "error"}


def _tool_text(data: object) -> str | None:
    """The text blocks of an MCP tool result."""
    blocks = data.get("content") if isinstance(data, dict) else data
    if not isinstance(blocks, list):
        return None
    texts = [
        str(block["text"])
        for block in blocks
        if isinstance(block, dict) and block.get("type") == "text" and "text" in block and "url" not in block
    ]
    return "\n\n".join(texts) if texts else None


def _parsed(text: str) -> tuple[str, Any]:
    """The text, tidied, and the data that it spells, if any."""
    text = unfenced(text.replace("\r\n", "\n").removeprefix("\ufeff").strip())
    with suppress(ValueError, RecursionError):
        return text, _json_values(text)
    is_data = _OPENS_AS_DATA.match(text)
    if (is_data or _OPENS_AS_OBJECT.match(text)) and len(text) <= _LONGEST_PRINTOUT:
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return text, _literal(ast.parse(text, mode="eval").body)
    if not text:
        raise InputError("the reply is empty. Save the provider's whole reply, or a list of URLs.")
    return text, parse_json(text, "the reply") if is_data else csv_results(text)


def _json_values(text: str) -> Any:
    """One JSON value, or a list of those that follow each other."""
    decoder = json.JSONDecoder()
    values: list[Any] = []
    end = 0
    while end < len(text) or not values:
        value, end = decoder.raw_decode(text, end)
        values.append(value)
        end = _BETWEEN_VALUES.match(text, end).end()  # type: ignore[union-attr]
    return values[0] if len(values) == 1 else values


def _literal(node: ast.expr) -> Any:
    """A printed object as data: `Result(url='…')` becomes a dict. Nothing is run."""
    if isinstance(node, ast.Call):
        return {field.arg: _literal(field.value) for field in node.keywords if field.arg}
    if isinstance(node, ast.List | ast.Tuple):
        return [_literal(item) for item in node.elts]
    if isinstance(node, ast.Dict):
        return {str(_literal(key)): _literal(value) for key, value in zip(node.keys, node.values, strict=True) if key}
    return ast.literal_eval(node)
