"""The documents of a corpus, as its files hold them."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from danseo import InputError, Page, Response
from danseo.delimited import PAGE_COLUMNS, csv_rows, find_columns
from danseo.files import read_bytes, read_rows, read_text, validate
from danseo.korean.dates import parse_date
from danseo.models.base import Model

DEMO = Path(__file__).parent / "demo.jsonl"
_PLAIN_TEXT = {"content-type": "text/plain; charset=utf-8"}
_ROW_FILES = (".jsonl", ".ndjson")
_CSV_FILES = (".csv", ".tsv")
_CSV_COLUMNS = {**PAGE_COLUMNS, "text": ("text", "content", "body", "본문", "내용")}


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
            raise InputError(f"the corpus {path} does not exist. Give a folder, a JSON Lines or CSV file, or `demo`.")
        self.files = self._list_files()

    def fingerprint(self) -> str:
        """Changes whenever a file is added, removed or written."""
        stamps = ((str(file), (stat := file.stat()).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file in self.files)
        return hashlib.sha256(ascii(list(stamps)).encode()).hexdigest()

    def pages(self) -> Iterator[Page]:
        for file in self.files:
            if file.suffix.lower() in _CSV_FILES:
                yield from self._csv_pages(file)
            elif file == self.path or file.suffix.lower() in _ROW_FILES:
                yield from map(self._row_page, read_rows(CorpusRow, file))
            else:
                yield self._file_page(file)

    def _file_page(self, file: Path) -> Page:
        url = file.absolute().as_uri()
        page = self._extract(Response(url, read_bytes(file)))
        return page.model_copy(update={"url": url, "title": page.title or file.stem})

    def _csv_pages(self, file: Path) -> Iterator[Page]:
        """A page for each row, if the rows are pages with a URL and a text. Any other CSV is one page with a table."""
        rows = csv_rows(read_text(file), str(file))
        header = next(rows, [])
        columns = find_columns(header, _CSV_COLUMNS)
        if file == self.path and "url" in columns and "text" not in columns and len(columns) == len(header):
            raise InputError(f"the corpus {file} has no column `text`. Its columns are {', '.join(header)}.")
        if not {"url", "text"} <= columns.keys():
            yield self._file_page(file)
            return
        for number, row in enumerate(rows, 2):
            fields = {field: row[column] for field, column in columns.items() if column < len(row) and row[column]}
            if any(row[len(header) :]):
                raise InputError(f"{file}, row {number}, has more cells than the header. Quote cells with commas.")
            yield self._row_page(validate(CorpusRow, {"text": "", **fields}, f"{file}, row {number},"))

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
