"""dochan's parsers of HWP 5 and HWPX, extended with automatic numbers.

They override private methods, which is one reason why dochan's version is pinned.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dochan import reader
from dochan.hwp.doc_info import DocInfoParser
from dochan.hwp.section import SectionParser
from dochan.hwpx.parser import HWPXParser
from dochan.model.document import Paragraph, TextRun

from danseo_documents.hwp.numbering import Head, Level, Numbering, numeral, whole_number
from danseo_documents.package import parse_xml

# HWP 5: record tags, kinds of paragraph head, and controls, whose names are stored backwards.
_NUMBERING, _PARAGRAPH_SHAPE, _TEXT, _CONTROL = 23, 25, 67, 71
_OUTLINE, _NUMBERED = 1, 2
_SECTION, _AUTOMATIC_NUMBER, _OVERLAID_LETTERS = b"dces", b"onta", b"spct"
_CONTROL_BYTES = 16
_STORED_LEVELS = 7
_PAGE_NUMBER_KINDS = (0, 6)

_HP = "{http://www.hancom.co.kr/hwpml/2011/paragraph}"


@contextmanager
def extended_parsers() -> Iterator[None]:
    """dochan takes no parser as an argument, so ours stand in while one file is read."""
    reader.DocInfoParser, reader.SectionParser, reader.HWPXParser = _DocInfoParser, _SectionParser, _HwpxParser
    try:
        yield
    finally:
        reader.DocInfoParser, reader.SectionParser, reader.HWPXParser = DocInfoParser, SectionParser, HWPXParser


def _labelled(label: str, elements: list[Any]) -> list[Any]:
    """A paragraph without text shows its number too, as in a table's first column."""
    if not label.strip():
        return elements
    if not elements or not isinstance(elements[0], Paragraph):
        elements.insert(0, Paragraph())
    runs = elements[0].runs
    is_struck = bool(runs) and all(run.strikeout for run in runs)
    runs.insert(0, TextRun(f"{label} ", strikeout=is_struck, font_size_pt=runs[0].font_size_pt if runs else 10))
    return elements


class _DocInfoParser(DocInfoParser):  # type: ignore[misc]
    def parse_stream(self, stream_data: bytes, is_compressed: bool) -> Any:
        self._numbering = Numbering()
        info = super().parse_stream(stream_data, is_compressed)
        info.numbering = self._numbering
        return info

    def _read_all_records(self, data: bytes) -> Any:
        records = super()._read_all_records(data)
        for number, record in enumerate((record for tag, record in records if tag == _NUMBERING), 1):
            self._numbering.levels[number] = _stored_levels(record)
        for number, record in enumerate(record for tag, record in records if tag == _PARAGRAPH_SHAPE):
            flags, numbering = struct.unpack_from("<I26xH", record.ljust(32, b"\0"))
            if (kind := flags >> 23 & 3) in (_OUTLINE, _NUMBERED):
                self._numbering.heads[number] = Head(numbering if kind == _NUMBERED else None, flags >> 25 & 7)
        return records


def _stored_levels(record: bytes) -> dict[int, Level]:
    """Each level's flags and pattern, then the first number, and since version 5.0.2.5 that of each level."""
    heads: list[tuple[str, int]] = []
    offset = 0
    while len(heads) < _STORED_LEVELS and offset + 14 <= len(record):
        flags, length = struct.unpack_from("<I8xH", record, offset)
        start, offset = offset + 14, offset + 14 + 2 * length
        heads.append((record[start:offset].decode("utf-16-le", "replace"), flags >> 5 & 15))
    first, *starts = struct.unpack_from("<H7I", record[offset:].ljust(30, b"\0"))
    starts[0] = starts[0] or first
    return {level: Level(pattern, style, starts[level] or 1) for level, (pattern, style) in enumerate(heads)}


class _SectionParser(SectionParser):  # type: ignore[misc]
    def _parse_paragraph_group_impl(self, para_node: Any) -> Any:
        records = [child["record"] for child in para_node["children"]]
        controls = [record.data.ljust(20, b"\0") for record in records if record.tag_id == _CONTROL]
        text = next((record for record in records if record.tag_id == _TEXT), None)
        for control in controls:
            if control.startswith(_SECTION):
                self.doc_info.numbering.outline = struct.unpack_from("<H", control, 18)[0]
            elif control.startswith(_AUTOMATIC_NUMBER) and text:
                text.data = _with_number(bytes(text.data), control)
        label = self.doc_info.numbering.next_label(int.from_bytes(para_node["record"].data[8:10], "little"))
        return _labelled(label, super()._parse_paragraph_group_impl(para_node))

    def _compose_dutmal_text(self, data: bytes, cid: bytes) -> Any:
        text = super()._compose_dutmal_text(data, cid)
        return f" {text} " if cid == _OVERLAID_LETTERS and text and text.isdigit() else text


def _with_number(text: bytes, control: bytes) -> bytes:
    """The number takes exactly the room of its control, since character shapes are given by position."""
    flags, number, prefix, suffix = struct.unpack_from("<IH2xHH", control, 4)
    label = f"{chr(prefix)}{numeral(number, flags >> 4 & 255)}{chr(suffix)}".replace("\0", "")
    before, found, after = text.partition(b"\x12\0" + _AUTOMATIC_NUMBER)
    # A zero-width space fills the rest, and is dropped with the other invisible characters.
    shown = ("" if flags & 15 in _PAGE_NUMBER_KINDS else label).ljust(_CONTROL_BYTES // 2, "\u200b")
    return before + shown.encode("utf-16-le", "replace") + after[_CONTROL_BYTES - len(found) :] if found else text


class _HwpxParser(HWPXParser):  # type: ignore[misc]
    def _parse_header_xml(self, zf: Any) -> None:
        super()._parse_header_xml(zf)
        self._numbering = Numbering()
        header = parse_xml(self._read_meta(zf, "Contents/header.xml") or b"")
        for numbering in header.iter("{*}numbering"):
            self._numbering.levels[whole_number(numbering.get("id"))] = {
                whole_number(head.get("level")) - 1: Level(
                    head.text or "", head.get("numFormat", ""), whole_number(head.get("start"), 1) or 1
                )
                for head in numbering.iter("{*}paraHead")
            }
        for shape in header.iter("{*}paraPr"):
            head = shape.find(".//{*}heading")
            if head is not None and head.get("type") in ("NUMBER", "OUTLINE"):
                key = whole_number(head.get("idRef")) if head.get("type") == "NUMBER" else None
                self._numbering.heads[whole_number(shape.get("id"))] = Head(key, whole_number(head.get("level")))

    def _parse_paragraph_elem(self, p_elem: Any) -> Any:
        for part in p_elem.iterfind(f"{_HP}run/*"):
            if part.tag == f"{_HP}secPr":
                self._numbering.outline = whole_number(part.get("outlineShapeIDRef"), 1)
            elif part.tag == f"{_HP}equation":
                part.attrib.setdefault("treatAsChar", "1")
            elif part.tag == f"{_HP}compose" and part.get("composeText", "").isdigit():
                part.set("composeText", f" {part.get('composeText')} ")
            elif part.tag == f"{_HP}ctrl" and (number := part.find(f"{_HP}autoNum")) is not None:
                part.clear()
                part.tag, part.text = f"{_HP}t", _hwpx_number(number)
        label = self._numbering.next_label(whole_number(p_elem.get("paraPrIDRef")))
        return _labelled(label, super()._parse_paragraph_elem(p_elem))


def _hwpx_number(number: Any) -> str:
    if "PAGE" in number.get("numType", ""):
        return ""
    style: dict[str, str] = next((child.attrib for child in number), {})
    digits = numeral(whole_number(number.get("num")), style.get("type", ""))
    return f"{style.get('prefixChar', '')}{digits}{style.get('suffixChar', '')}"
