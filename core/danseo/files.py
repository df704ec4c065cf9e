"""Reading the files that users hand over. `-` is standard input."""

import json
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from danseo.errors import InputError

MAX_INPUT_BYTES = 50_000_000

M = TypeVar("M", bound=BaseModel)


def read_bytes(path: str | Path) -> bytes:
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Give the path of a file, or - for stdin.") from error
    if len(data) > MAX_INPUT_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_INPUT_BYTES // 1_000_000} MB. Split it.")
    return data


def decode(data: bytes, content_type: str | None = None, url: str | None = None) -> str:
    """Bytes as a browser would decode them, with Hangul composed."""
    from w3lib.encoding import html_to_unicode

    return unicodedata.normalize("NFC", html_to_unicode(content_type, data, url=url)[1])


def decode_file(data: bytes) -> str:
    # The .kr address makes the guess for unlabelled, non-UTF-8 bytes lean towards CP949.
    return decode(data, url="https://file.kr/")


def read_text(path: str | Path) -> str:
    return decode_file(read_bytes(path))


def parse_json(text: str, source: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text.strip() else f"column {error.colno}"
        raise InputError(f"{source} is not valid JSON: {error.msg} at {where}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{source} is not usable JSON: {error}.") from error


def validate(model: type[M], data: object, source: str) -> M:
    """`data` as `model`, or an error that names the fields at fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, e['loc'])) or 'top level'}: {e['msg']}" for e in error.errors()[:3]]
        raise InputError(f"{source} is not a valid {model.__name__}: {'; '.join(faults)}.") from error


def read_model(model: type[M], path: str | Path) -> M:
    return validate(model, parse_json(read_text(path), str(path)), str(path))


def read_rows(model: type[M], path: str | Path) -> Iterator[M]:
    """The rows of a JSON Lines file. Blank lines are skipped."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            source = f"{path}, line {number},"
            yield validate(model, parse_json(line, source), source)
