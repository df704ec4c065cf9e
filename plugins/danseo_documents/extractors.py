"""Telling the formats apart. Each one's library is imported when a file of its kind comes."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from danseo import Extractor, Page, Response
from danseo.files import KOREAN_ADDRESS, decode_file
from danseo.hookspecs.extractors import Below

MAX_UNPACKED_BYTES = 100_000_000
MAX_ARCHIVE_DEPTH = 2

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_WORKBOOK_STREAM = "Workbook".encode("utf-16-le")
_ZIP = b"PK\x03\x04"
_OLD_HWP = b"HWP Document File V"
_DRM_WRAPPERS = (b"\x9b DRMONE", b"SCDSA", b"<DOCUMENT SAFER", b"<## NASCA DRM")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")
_SNIFFED_BYTES = 8192
_XML_ROOT = re.compile(rb"\s*(?:<[?!][^<]*+)*+<(HWPML|(?:ss:)?Workbook)[\s>]")
_CSV_LABEL = re.compile("csv|separated-values")
_UNKNOWN_LABEL = re.compile("^$|octet|download|unknown")
_CSV_HEADER = re.compile(r"(?![<{\[#])[^,\t]{0,40}(?:[,\t][^,\t]{0,40})+")
_PROSE_COMMA = re.compile(r", |\b\d{1,3},\d{3}(?!\d)|\.$")
_QUOTED = re.compile('"[^"]*"')
_EXCEL_LABEL = re.compile("excel|xls|spreadsheet")


@dataclass
class _Reader:
    """Reads one response. The archives and packages in it share one limit, however they are nested."""

    below: Below
    bytes_left: int = MAX_UNPACKED_BYTES
    depth: int = 0

    def read(self, response: Response) -> Page | None:
        data = response.body
        if _is_pdf(data):
            from danseo_documents.pdf.reader import read_pdf

            return read_pdf(data)
        if data.startswith(_ZIP):
            from danseo_documents.archive import DAMAGE

            try:
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    return self._read_zip(data, archive)
            except DAMAGE as error:
                return Page(state="error", reason=f"the file is broken or cut off: {error}")
        if data.startswith(_COMPOUND_FILE):
            return _read_compound_file(data)
        if data.startswith(_OLD_HWP):
            return Page(state="unsupported", reason="an HWP 3 file, from before 2002. Save it as HWP 5 or HWPX")
        if data.startswith(_DRM_WRAPPERS):
            return Page(state="unsupported", reason="the file is encrypted with DRM")
        return self._read_text(response)

    def _read_zip(self, data: bytes, archive: zipfile.ZipFile) -> Page:
        members, names = archive.infolist(), archive.namelist()
        if any(member.flag_bits & 1 for member in members):
            return Page(state="unsupported", reason="the archive is encrypted with a password")
        size = sum(member.file_size for member in members if not member.filename.lower().endswith(_PICTURES))
        if size > self.bytes_left:
            return Page(state="too-large", reason=f"the file unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
        self.bytes_left -= size
        if "xl/workbook.xml" in names:
            from danseo_documents.sheets.xlsx import read_workbook

            return read_workbook(data, archive)
        if any(name.startswith(("word/", "ppt/", "Contents/section")) and name.endswith(".xml") for name in names):
            from danseo_documents.office import read_office_package

            return read_office_package(data, archive)
        if "mimetype" in names or "[Content_Types].xml" in names:
            return Page(state="unsupported", reason="a ZIP package of a format that is not read, such as ODT or EPUB")
        if self.depth >= MAX_ARCHIVE_DEPTH:
            return Page(state="too-large", reason=f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
        from danseo_documents.archive import read_archive

        return read_archive(archive, self._read_member)

    def _read_member(self, name: str, data: bytes) -> Page:
        # The address leans the guess of an encoding towards CP949, and is never asked for.
        member = Response(KOREAN_ADDRESS + quote(name), data)
        self.depth += 1
        try:
            return self.read(member) or self.below(member)
        finally:
            self.depth -= 1

    def _read_text(self, response: Response) -> Page | None:
        if root := _xml_root(response.body):
            from danseo_documents.hwp.hwpml import read_hwpml
            from danseo_documents.sheets.text_forms import read_xml_sheets

            return (read_hwpml if root[1] == b"HWPML" else read_xml_sheets)(decode_file(response.body))
        label = response.content_type.lower()
        suffix = PurePosixPath(response.filename or re.split("[?#]", response.url)[0]).suffix.lower()
        is_excel = bool(_EXCEL_LABEL.search(label)) or suffix in (".xls", ".xlsx")
        is_csv = bool(_CSV_LABEL.search(label)) or suffix in (".csv", ".tsv") or _looks_like_csv(response)
        # What calls itself HTML at a file's address is a viewer or an error page, unless it is sent as a download.
        if not (is_excel or is_csv) or ("html" in label and not response.filename):
            return None
        from danseo_documents.sheets.text_forms import read_text_sheet

        return read_text_sheet(response, self.below)


def _is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\0\t\n\r ").startswith(b"%PDF-")


def _xml_root(data: bytes) -> re.Match[bytes] | None:
    # Without the bytes that UTF-16 and a byte order mark add to ASCII.
    return _XML_ROOT.match(data[:_SNIFFED_BYTES].translate(None, b"\0\xff\xfe").removeprefix(b"\xef\xbb\xbf"))


def _is_costly(response: Response) -> bool:
    """These formats can unpack to far more than their size, and PDFium is not thread-safe."""
    data = response.body
    return _is_pdf(data) or data.startswith((_ZIP, _COMPOUND_FILE)) or bool(_xml_root(data))


def _read_compound_file(data: bytes) -> Page:
    if _WORKBOOK_STREAM in data:
        from danseo_documents.sheets.xls import read_xls

        if page := read_xls(data):
            return page
    from danseo_documents.office import read_office

    return read_office(data)


def _looks_like_csv(response: Response) -> bool:
    """For bytes of no stated type: some short names, and then lines with as many cells."""
    if not _UNKNOWN_LABEL.search(response.content_type.lower()):
        return False
    lines = _QUOTED.sub("cell", decode_file(response.body[:_SNIFFED_BYTES])).splitlines()
    whole = [line for line in (lines if len(response.body) <= _SNIFFED_BYTES else lines[:-1]) if line.strip()]
    if len(whole) < 2 or not _CSV_HEADER.fullmatch(whole[0]) or _PROSE_COMMA.search(whole[0]):
        return False
    delimiter = "\t" if "\t" in whole[0] else ","
    return len({line.count(delimiter) for line in whole[:10]}) == 1


def _read(response: Response, below: Below) -> Page | None:
    return _Reader(below).read(response)


EXTRACTORS = [Extractor(name="document", priority=50, extract=_read, is_costly=_is_costly)]
