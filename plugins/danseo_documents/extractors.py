"""Telling the formats apart. Each one's library is imported when a file of its kind comes."""

import io
import zipfile
import zlib

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below

MAX_UNPACKED_BYTES = 100_000_000

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP = b"PK\x03\x04"
_OLD_HWP = b"HWP Document File V"
_DRM_WRAPPERS = (b"\x9b DRMONE", b"SCDSA", b"<DOCUMENT SAFER", b"<## NASCA DRM")
# What zipfile raises, be it for the directory or for a member that a reader opens later.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")


def _read(response: Response, _below: Below) -> Page | None:
    data = response.body
    if data[:1024].lstrip(b"\xef\xbb\xbf\0\t\n\r ").startswith(b"%PDF-"):
        from danseo_documents.pdf import read_pdf

        return read_pdf(data)
    if data.startswith(_ZIP):
        try:
            return _read_package(data)
        except _DAMAGE as error:
            return Page(state="error", reason=f"the file is broken or cut off: {error}")
    if data.startswith(_COMPOUND_FILE):
        return _read_word_processed(data)
    if data.startswith(_OLD_HWP):
        return Page(state="unsupported", reason="an HWP 3 file, from before 2002. Save it as HWP 5 or HWPX")
    if data.startswith(_DRM_WRAPPERS):
        return Page(state="unsupported", reason="the file is encrypted with DRM")
    return None


def _read_package(data: bytes) -> Page:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    names = [member.filename for member in members]
    if any(member.flag_bits & 1 for member in members):
        return Page(state="unsupported", reason="the archive is encrypted with a password")
    if (
        sum(member.file_size for member in members if not member.filename.lower().endswith(_PICTURES))
        > MAX_UNPACKED_BYTES
    ):
        return Page(state="too-large", reason=f"the file unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
    if "xl/workbook.xml" in names:
        from danseo_documents.sheets import read_workbook

        return read_workbook(data)
    if any(name.startswith(("word/", "ppt/", "Contents/section")) for name in names):
        return _read_word_processed(data)
    return Page(
        state="unsupported", reason=f"a ZIP archive of {len(names)} files, not a document. Unpack it and extract those"
    )


def _read_word_processed(data: bytes) -> Page:
    from danseo_documents.office import read_office

    return read_office(data)


EXTRACTORS = [Extractor(name="document", priority=50, extract=_read)]
