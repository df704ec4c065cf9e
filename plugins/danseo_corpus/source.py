"""The documents of a corpus, as its files hold them."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from danseo import InputError, Page, Response
from danseo.files import read_bytes, read_rows
from danseo.korean.dates import parse_date
from danseo.models.base import Model

DEMO = Path(__file__).parent / "demo.jsonl"
_PLAIN_TEXT = {"content-type": "text/plain; charset=utf-8"}
_ROW_FILES = (".jsonl", ".ndjson")


class CorpusRow(Model):
    url: str
    title: str | None = None
    text: str
    date: str | None = None


class Source:
    def __init__(self, path: Path, extract: Callable[[Response], Page]) -> None:
        self.path = DEMO if str(path) == "demo" else path
        self._extract = extract
        if not self.path.exists():
            raise InputError(f"the corpus {path} does not exist. Give a folder, a JSON Lines file, or `demo`.")
        self.files = self._list_files()

    def fingerprint(self) -> str:
        """Changes whenever a file is added, removed or written."""
        stamps = ((str(file), (stat := file.stat()).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file in self.files)
        return hashlib.sha256(ascii(list(stamps)).encode()).hexdigest()

    def pages(self) -> Iterator[Page]:
        for file in self.files:
            if file == self.path or file.suffix.lower() in _ROW_FILES:
                yield from map(self._row_page, read_rows(CorpusRow, file))
            else:
                page = self._extract(Response(file.as_uri(), read_bytes(file)))
                yield page.model_copy(update={"url": file.as_uri(), "title": page.title or file.stem})

    def _list_files(self) -> list[Path]:
        if not self.path.is_dir():
            return [self.path]
        files = (file for file in self.path.rglob("*") if file.is_file())
        return sorted(f for f in files if not any(part.startswith(".") for part in f.relative_to(self.path).parts))

    def _row_page(self, row: CorpusRow) -> Page:
        first, _, rest = row.text.strip().partition("\n")
        text = rest if first.strip() == row.title else row.text
        page = self._extract(Response("", text.encode(errors="replace"), headers=_PLAIN_TEXT))
        date = parse_date(row.date or "")
        if row.date and not date:
            page.warnings.append(f"its date {row.date!r} is not read. Write the year first, as in 2026-03-01")
        return page.model_copy(update={"url": row.url, "title": row.title or page.title, "date": date})
