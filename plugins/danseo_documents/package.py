"""Reading the members of a ZIP file, and their XML, within bounds."""

import zipfile

from lxml import etree

from danseo.markup import Element


def read_member(archive: zipfile.ZipFile, member: str | zipfile.ZipInfo) -> bytes:
    """Never more than the size that the directory states, which has been checked. A missing member is empty."""
    if isinstance(member, str):
        if member not in archive.NameToInfo:
            return b""
        member = archive.getinfo(member)
    # zipfile unpacks the other methods without any bound.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError("a member is packed by another method than Deflate")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def xml_parser(encoding: str | None = None, *, recover: bool = True) -> etree.XMLParser:
    """It takes the long text of an embedded picture. With `recover`, it reads what it can of a damaged file."""
    return etree.XMLParser(
        encoding=encoding,
        recover=recover,
        huge_tree=True,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )


def parse_xml(data: bytes) -> Element:
    """An empty element if there is no XML."""
    root = etree.fromstring(data, xml_parser()) if data.strip() else None
    return etree.Element("empty") if root is None else root


def title_property(archive: zipfile.ZipFile) -> str | None:
    """The title among the properties of an Office or HWPX file."""
    properties = read_member(archive, "docProps/core.xml") or read_member(archive, "Contents/content.hpf")
    return parse_xml(properties).findtext(".//{*}title")
