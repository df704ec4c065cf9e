"""CSV and its relatives, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence

from danseo.errors import InputError
from danseo.files import MAX_INPUT_BYTES

PAGE_COLUMNS = {
    "url": ("url", "link", "href", "source_url", "링크", "원문 링크"),
    "title": ("title", "name", "제목"),
    "date": ("date", "published_date", "published_at", "날짜", "일자", "작성일", "등록일", "게시일"),
}
"""What a list of pages may call its columns."""

_DELIMITERS = ",\t;|"
_STATED_DELIMITER = re.compile(r"sep=([,\t;|])\r?\n")
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE_CHARS = 10_000
_SAMPLE_LINES = 10


def csv_rows(text: str, source: str) -> Iterator[list[str]]:
    """The rows that are not blank. Raises `InputError` where a quotation mark would swallow the rows after it."""
    # The default, which holds for the whole process, refuses a cell as long as an article.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_INPUT_BYTES))
    stated = _STATED_DELIMITER.match(text)
    lines = _Lines(text[stated.end() :] if stated else text)
    reader = csv.reader(lines, delimiter=stated[1] if stated else _delimiter(text), skipinitialspace=True)
    start = 1
    for row in reader:
        # The reader looks past the last line before it gives a row only if a quoted cell is still open.
        if lines.has_ended:
            raise InputError(f"{source} is not valid CSV: a quotation mark in the row at line {start} is never closed.")
        start = reader.line_num + 1
        if any(cell.strip() for cell in row):
            yield [cell.strip() for cell in row]


def find_columns(header: Sequence[str], names: Mapping[str, Collection[str]]) -> dict[str, int]:
    """The column of each field that the header has one of the names for. Case, spaces and `_` do not count."""
    columns = {_plain(name): number for number, name in reversed(list(enumerate(header)))}
    found = {field: [columns[key] for key in map(_plain, known) if key in columns] for field, known in names.items()}
    return {field: numbers[0] for field, numbers in found.items() if numbers}


def _plain(name: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name)).casefold()


def _delimiter(text: str) -> str:
    """The one that most of the first lines have. A tab wins a tie, since figures and names hold commas."""
    lines = _QUOTED.sub("", text[:_SAMPLE_CHARS]).splitlines()[:_SAMPLE_LINES]
    return max(_DELIMITERS, key=lambda mark: (count := sum(mark in line for line in lines), count and mark == "\t"))


class _Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        self.has_ended = False

    def __iter__(self) -> Iterator[str]:
        yield from io.StringIO(self._text, newline="")
        self.has_ended = True
