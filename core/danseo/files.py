"""Reading the files that users hand over. `-` is standard input."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import BaseModel, ValidationError

from danseo.errors import InputError

MAX_INPUT_BYTES = 50_000_000
KOREAN_ADDRESS = "https://file.kr/"
"""Stands in for the address of unlabelled bytes, so that the guess leans towards CP949."""

_FENCED = re.compile(r"```\w*\r?\n(.*)\n```", re.DOTALL)
_OPENS_ARRAY = re.compile(r"\s*\[\s*(\{|$)")

M = TypeVar("M", bound=BaseModel)


def user_path(path: str | Path) -> Path:
    """With `~` expanded. `Path.expanduser` would raise for a user who does not exist."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_bytes(path: str | Path) -> bytes:
    with _opened(path) as stream:
        data = stream.read(MAX_INPUT_BYTES + 1)
    _check_size(len(data), path)
    return data


def read_text(path: str | Path) -> str:
    return decode_file(read_bytes(path))


def read_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers, read as they are needed."""
    with _opened(path) as stream:
        data = io.BufferedReader(_Bounded(stream, path))
        # Only UTF-16 cannot be cut into lines before it is decoded.
        is_wide = data.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        lines = io.TextIOWrapper(data, "utf-16", errors="replace") if is_wide else map(decode_file, data)
        for number, line in enumerate(lines, 1):
            if number == 1 and _OPENS_ARRAY.match(line):
                raise InputError(f"{path} is a JSON array, not JSON Lines. Convert it with `jq -c '.[]'`.")
            if line.strip():
                yield number, unicodedata.normalize("NFC", line)


def decode(data: bytes, content_type: str | None = None, url: str | None = None) -> str:
    """A page's bytes as a browser would decode them, with Hangul composed."""
    from w3lib.encoding import html_to_unicode

    return unicodedata.normalize("NFC", html_to_unicode(content_type, data, url=url)[1])


def decode_file(data: bytes) -> str:
    """As `decode`, but deaf to a <meta> tag, which a data file only quotes and a browser's copy has outgrown."""
    from frostwork import encoding

    label, start = encoding.bom_encoding(data) or (encoding.autodetect_encoding(data, url=KOREAN_ADDRESS), 0)
    return unicodedata.normalize("NFC", encoding.decode(data[start:], label))


def unfenced(text: str) -> str:
    """Without the Markdown code fence that a chat puts around it."""
    return fenced[1].strip() if (fenced := _FENCED.fullmatch(text.strip())) else text


def parse_json(text: str, source: str) -> Any:
    if not text.strip():
        raise InputError(f"{source} is empty. Check the command that wrote it.")
    try:
        data = json.loads(unfenced(text))
        return _tidied(data) if "\\u" in text else data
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
        faults = [
            f"{'.'.join(map(str, fault['loc'])) or 'top level'}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()[:3]
        ]
        raise InputError(f"{source} is not a valid {model.__name__}: {'; '.join(faults)}.") from error


def read_model(model: type[M], path: str | Path) -> M:
    return validate(model, parse_json(read_text(path), str(path)), str(path))


def read_rows(model: type[M], path: str | Path) -> Iterator[M]:
    """The rows of a JSON Lines file."""
    for number, line in read_lines(path):
        source = f"{path}, line {number},"
        yield validate(model, parse_json(line, source), source)


def _tidied(data: Any) -> Any:
    """Escapes can spell what decoding leaves no room for: decomposed Hangul, and half of a surrogate pair."""
    if isinstance(data, dict):
        return {_tidied(key): _tidied(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_tidied, data))
    return unicodedata.normalize("NFC", data.encode(errors="replace").decode()) if isinstance(data, str) else data


@contextmanager
def _opened(path: str | Path) -> Iterator[BinaryIO]:
    try:
        if str(path) == "-":
            yield sys.stdin.buffer
        else:
            _check_size(Path(path).stat().st_size, path)
            with Path(path).open("rb") as stream:
                yield stream
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Give the path of a file, or - for stdin.") from error


def _check_size(size: int, path: str | Path) -> None:
    if size > MAX_INPUT_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_INPUT_BYTES // 1_000_000} MB. Split it.")


class _Bounded(io.RawIOBase):
    """Holds a pipe to the limit, since its size is not known beforehand."""

    def __init__(self, stream: Any, path: str | Path) -> None:
        self._stream, self._path, self._size = stream, path, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto1(buffer)
        self._size += count
        _check_size(self._size, self._path)
        return count
