"""The smallest files of each document format that real readers accept."""

import io
import struct
import zipfile
import zlib
from html import escape


def package(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


# PDF


def text_at(x, y, text, size=10):
    """Every glyph is one em wide."""
    return f"BT /F {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"


def rule(x0, y0, x1, y1):
    return f"{x0} {y0} m {x1} {y1} l S\n"


def grid(rows, top, left=60, width=120, vertical=True, draw=rule):
    """A table whose rows are 20 points high, with a rule under each."""
    xs = [left + width * column for column in range(len(rows[0]) + 1)]
    ys = [top - 20 * row for row in range(len(rows) + 1)]
    rules = [draw(xs[0], y, xs[-1], y) for y in ys] + [draw(x, ys[-1], x, top) for x in xs if vertical]
    return "".join(rules) + columns(rows, top, left, width)


def columns(rows, top, left=60, width=120):
    places = (
        (left + 5 + width * c, top - 14 - 20 * r, text) for r, row in enumerate(rows) for c, text in enumerate(row)
    )
    return "".join(text_at(*place) for place in places if place[2])


def dotted(x0, y0, x1, y1):
    """As HWP draws it: a path for each dot."""
    count = int(max(x1 - x0, y1 - y0) / 2)
    dots = ((x0 + (x1 - x0) * step / count, y0 + (y1 - y0) * step / count) for step in range(count + 1))
    return "".join(f"{x:.2f} {y:.2f} 0.5 0.5 re f\n" for x, y in dots)


def pdf(*pages, trailer=""):
    """Each page is a content stream. The font is not embedded; its codes are Unicode."""
    ranges = [f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>" for high in [0, 0x20, 0x25, *range(0xAC, 0xD8)]]
    cmap = "1 begincodespacerange <0000> <ffff> endcodespacerange "
    cmap += f"{len(ranges)} beginbfrange {' '.join(ranges)} endbfrange"
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type0 /BaseFont /Plain /Encoding /Identity-H /ToUnicode 4 0 R /DescendantFonts "
        "[<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Plain /DW 1000 /CIDToGIDMap /Identity "
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> /FontDescriptor "
        "<< /Type /FontDescriptor /FontName /Plain /Flags 4 /Ascent 800 /Descent -200 "
        "/FontBBox [0 -200 1000 800] >> >>] >>",
        _stream(f"begincmap {cmap} endcmap"),
    ]
    for content in pages:
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        page = f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] {resources} /Contents {len(objects) + 2} 0 R >>"
        objects += [page, _stream(content)]
    body, offsets = "%PDF-1.7\n", []
    for number, content in enumerate(objects, 1):
        offsets.append(f"{len(body):010} 00000 n \n")
        body += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{''.join(offsets)}"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF"
    return (body + table + end).encode()


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"


# HWP and HWPX. A part is a paragraph's text, or a table as a list of (row, column, rowspan, colspan, text).


def hwpx(*parts, header=""):
    """A part that starts with a tag is XML."""

    def paragraph(inner):
        return f"<hp:p><hp:run>{inner}</hp:run></hp:p>"

    def part(content):
        if isinstance(content, str):
            return content if content.startswith("<hp:") else paragraph(f"<hp:t>{escape(content)}</hp:t>")
        height, width = _size(content)
        rows = "".join(f"<hp:tr>{''.join(cell(*c) for c in content if c[0] == row)}</hp:tr>" for row in range(height))
        return paragraph(f'<hp:tbl rowCnt="{height}" colCnt="{width}">{rows}</hp:tbl>')

    def cell(row, column, rowspan, colspan, text):
        place = (
            f'<hp:cellAddr colAddr="{column}" rowAddr="{row}"/><hp:cellSpan colSpan="{colspan}" rowSpan="{rowspan}"/>'
        )
        return f"<hp:tc><hp:subList>{part(text)}</hp:subList>{place}</hp:tc>"

    spaces = (
        'xmlns:hs="http://www.hancom.co.kr/hwpml/2011/section" xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"'
    )
    section = f"<hs:sec {spaces}>{''.join(map(part, parts))}</hs:sec>"
    head = f'<hh:head xmlns:hh="http://www.hancom.co.kr/hwpml/2011/head"><hh:refList>{header}</hh:refList></hh:head>'
    return package({"mimetype": "application/hwp+zip", "Contents/header.xml": head, "Contents/section0.xml": section})


def record(tag, level, data):
    return struct.pack("<I", tag | level << 10 | len(data) << 20) + data


def hwp_paragraph(text, level=0, shape=0):
    characters = f"{text}\r".encode("utf-16-le")
    return record(66, level, struct.pack("<I4xH14x", len(characters) // 2, shape)) + record(67, level + 1, characters)


def hwp(*parts, encrypted=False, doc_info=b""):
    """A part of bytes is records."""

    def table(cells):
        height, width = _size(cells)
        anchor = hwp_paragraph("\x0b" + b" lbt".decode("utf-16-le") + "\0" * 4 + "\x0b", 0)
        counts = [sum(cell[0] == row for cell in cells) for row in range(height)]
        records = [
            record(71, 1, b" lbt" + bytes(42)),
            record(77, 2, struct.pack(f"<4x2H10x{height}H4x", height, width, *counts)),
        ]
        for row, column, rowspan, colspan, text in cells:
            records += [
                record(72, 2, struct.pack("<I4x4H22x", 1, column, row, colspan, rowspan)),
                hwp_paragraph(text, 2),
            ]
        return anchor + b"".join(records)

    def deflate(data):
        return zlib.compress(data, wbits=-15)

    header = b"HWP Document File".ljust(32, b"\0") + struct.pack("<II", 0x05000300, 3 if encrypted else 1)
    section = b"".join({str: hwp_paragraph, list: table, bytes: bytes}[type(part)](part) for part in parts)
    return _compound_file(
        header.ljust(256, b"\0"), deflate(record(16, 0, struct.pack("<H24x", 1)) + doc_info), deflate(section)
    )


def _size(cells):
    return max(cell[0] + cell[2] for cell in cells), max(cell[1] + cell[3] for cell in cells)


def _compound_file(file_header, doc_info, section):
    """By sector: the allocation table, two of the directory, the small streams' table, and those streams."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    small, chain, places = b"", [], []
    for stream in (file_header, doc_info, section):
        count = -(-len(stream) // 64)
        places.append((len(chain), len(stream)))
        chain += [*range(len(chain) + 1, len(chain) + count), end]
        small += stream.ljust(count * 64, b"\0")
    sectors = -(-len(small) // 512)

    def table(entries):
        return struct.pack("<128I", *entries, *[free] * (128 - len(entries)))

    def entry(name, kind, right=free, child=free, place=(0, 0)):
        encoded = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, free, right, child, *place)

    directory = [
        entry("Root Entry", 5, child=1, place=(4, len(small))),
        entry("DocInfo", 2, right=2, place=places[1]),
        entry("BodyText", 1, right=3, child=4),
        entry("FileHeader", 2, place=places[0]),
        entry("Section0", 2, place=places[2]),
    ]
    magic = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
    header = struct.pack("<8s16x5H6x10I", magic, 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, 3, 1, end, 0, 0).ljust(
        512, b"\xff"
    )
    allocation = table([0xFFFFFFFD, 2, end, end, *range(5, 4 + sectors), end])
    return (
        header + allocation + b"".join(directory).ljust(1024, b"\0") + table(chain) + small.ljust(sectors * 512, b"\0")
    )


# Office Open XML

_SCHEMAS = "http://schemas.openxmlformats.org"


def _office(main, members):
    link = f'<Relationship Id="r" Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="{main}"/>'
    types = f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"/>'
    return package({"[Content_Types].xml": types, "_rels/.rels": _relationships(link), **members})


def _relationships(links):
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def docx(body, members=None):
    spaces = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:m="{_SCHEMAS}/officeDocument/2006/math"'
    document = f"<w:document {spaces}><w:body>{body}</w:body></w:document>"
    return _office("word/document.xml", {"word/document.xml": document, **(members or {})})


def xlsx(rows, merged=(), number_format="General", hidden=()):
    """One sheet. `rows` maps a row's number to its values by column letter. A text that starts with <r> is XML."""

    def cell(place, value):
        if not isinstance(value, str):
            return f'<c r="{place}" s="1"><v>{value}</v></c>'
        text = value if value.startswith("<r>") else f"<t>{escape(value)}</t>"
        return f'<c r="{place}" t="inlineStr"><is>{text}</is></c>'

    def line(number, row):
        return "".join(cell(f"{column}{number}", value) for column, value in row.items())

    data = "".join(f'<row r="{n}" hidden="{int(n in hidden)}">{line(n, row)}</row>' for n, row in rows.items())
    numbers = [ord(letter) - ord("@") for letter in hidden if isinstance(letter, str)]
    widths = "".join(f'<col min="{number}" max="{number}" hidden="1"/>' for number in numbers)
    styles = f'<numFmts><numFmt numFmtId="164" formatCode="{escape(number_format)}"/></numFmts>'
    styles += '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>'
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in merged)
    sheet = f"<cols>{widths}</cols><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells>"
    space, links = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"', f"{_SCHEMAS}/officeDocument/2006/relationships"
    sheets = '<sheets><sheet name="현황" sheetId="1" r:id="s"/></sheets>'
    return _office(
        "xl/workbook.xml",
        {
            "xl/workbook.xml": f'<workbook {space} xmlns:r="{links}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": _relationships(
                f'<Relationship Id="s" Type="{links}/worksheet" Target="worksheets/sheet1.xml"/>'
            ),
            "xl/styles.xml": f"<styleSheet {space}>{styles}</styleSheet>",
            "xl/worksheets/sheet1.xml": f"<worksheet {space}>{sheet}</worksheet>",
        },
    )
