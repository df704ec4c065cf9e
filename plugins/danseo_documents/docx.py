"""Formatting of DOCX that dochan does not know, rewritten as formatting that it does."""

import io
import re
import zipfile

from lxml import etree

from danseo.markup import Element
from danseo_documents.package import read_member

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_UNKNOWN_FORMATTING = re.compile(rb"[<:](?:dstrike|vanish|position)\b")
_RAISED_HALF_POINTS = 5


def with_known_formatting(archive: zipfile.ZipFile) -> bytes | None:
    """The file without its pictures, or None if it needs no change."""
    parts = {name: read_member(archive, name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    changed = [name for name, xml in parts.items() if name.startswith("word/") and _UNKNOWN_FORMATTING.search(xml)]
    if not changed:
        return None
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as rewritten:
        for name, xml in parts.items():
            rewritten.writestr(name, _rewritten(xml) if name in changed else xml)
    return file.getvalue()


def _rewritten(xml: bytes) -> bytes:
    try:
        root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return xml  # dochan names the damage.
    for properties in list(root.iter(f"{_W}rPr")):
        marks = {name: _is_on(mark) for name in ("strike", "dstrike", "vanish") for mark in properties.iter(_W + name)}
        run = properties.getparent()
        if marks.get("vanish") and run is not None and run.tag == f"{_W}r":
            etree.strip_elements(run, f"{_W}t")
        elif marks:
            properties.insert(0, etree.Element(f"{_W}strike", {f"{_W}val": str(int(any(marks.values())))}))
        rise = next((mark.get(f"{_W}val", "") for mark in properties.iter(f"{_W}position")), "")
        if re.fullmatch(r"\d{1,4}", rise) and int(rise) >= _RAISED_HALF_POINTS:
            etree.SubElement(properties, f"{_W}vertAlign", {f"{_W}val": "superscript"})
    return etree.tostring(root)


def _is_on(mark: Element) -> bool:
    return mark.get(f"{_W}val") not in ("0", "false", "off")
