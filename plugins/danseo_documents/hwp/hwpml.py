"""HWPML, the older XML form of HWP, in which the law database serves many of its .hwp files."""

from collections.abc import Iterator

from lxml import etree

from danseo import Page
from danseo.markup import Element
from danseo.models.blocks import Block, Paragraph, to_lines
from danseo.models.grid import Cell, TableBuilder
from danseo_documents.equations import equation_text
from danseo_documents.front_matter import SizedText, stated_date, title_of
from danseo_documents.hwp.numbering import Head, Level, Numbering, numeral, whole_number
from danseo_documents.package import xml_parser
from danseo_documents.runs import Position, Run, join_runs, plain_lines

_NOTES = ("FOOTNOTE", "ENDNOTE")
_LEFT_OUT = ("HEADER", "FOOTER", "HIDDENCOMMENT", "SECDEF", "MASTERPAGE", "FIELDBEGIN")
_CHARACTERS = {"LINEBREAK": "\n", "HYPEN": "-", "TAB": " ", "NBSPACE": " ", "FWSPACE": " "}
_NO_SHAPE = etree.Element("CHARSHAPE")


def read_hwpml(text: str) -> Page:
    parser = xml_parser("utf-8")
    # The law database declares this entity, and entities are not resolved.
    root = etree.fromstring(text.lstrip().replace("&nbsp;", " ").encode(errors="replace"), parser)
    damage = next((error.message for error in parser.error_log if error.level_name == "FATAL"), None)
    reader = _Reader(_NO_SHAPE if root is None else root)
    blocks = reader.read()
    if not blocks and damage:
        return Page(state="error", reason=f"the file is broken or cut off: {damage}")
    if not blocks:
        return Page(state="empty", reason="the document has no text")
    return Page.from_blocks(
        blocks,
        state="truncated" if damage else "ok",
        reason=damage and f"part of the file could not be read: {damage}",
        title=title_of(blocks, reader.sized_texts, root.findtext("HEAD/DOCSUMMARY/TITLE")),
        date=stated_date(blocks),
    )


class _Reader:
    def __init__(self, root: Element) -> None:
        self.sized_texts: list[SizedText] = []
        self._root = root
        self._shapes = {shape.get("Id"): shape for shape in root.iterfind("HEAD//CHARSHAPE")}
        self._numbering = _numbering(root)
        self._tables = TableBuilder()
        self._notes: list[Block] = []

    def read(self) -> list[Block]:
        return [block for body in self._root.iterfind("BODY") for block in self._blocks(body)] + self._notes

    def _blocks(self, element: Element) -> Iterator[Block]:
        if element.tag == "P":
            yield from self._paragraph(element)
        elif element.tag == "TABLE":
            caption = [block for part in element.iterfind("SHAPEOBJECT/CAPTION") for block in self._blocks(part)]
            rows = [[self._cell(cell) for cell in row.iterfind("CELL")] for row in element.iterfind("ROW")]
            yield from self._tables.blocks(rows, " ".join(to_lines(caption)))
        elif element.tag not in _LEFT_OUT:
            for child in element:
                yield from self._blocks(child)

    def _cell(self, cell: Element) -> Cell:
        rowspan, colspan = (whole_number(cell.get(name)) or 1 for name in ("RowSpan", "ColSpan"))
        return Cell(list(self._blocks(cell)), rowspan, colspan)

    def _paragraph(self, paragraph: Element) -> list[Block]:
        if (section := paragraph.find("TEXT/SECDEF")) is not None:
            self._numbering.outline = whole_number(section.get("OutlineShape"), 1)
        runs: list[Run] = [(f"{self._numbering.next_label(whole_number(paragraph.get('ParaShape')))} ", "normal")]
        objects: list[Block] = []
        size = 0
        for text in paragraph.iterfind("TEXT"):
            shape = self._shapes.get(text.get("CharShape"), _NO_SHAPE)
            size = max(size, whole_number(shape.get("Height")))
            for part in text:
                if part.tag in _NOTES:
                    self._notes.extend(list(self._blocks(part)))
                    runs.append(("", "apart"))
                elif run := _run(part, shape):
                    runs.append(run)
                elif inner := list(self._blocks(part)):
                    objects += inner
                    runs.append(("", "apart"))
        lines = plain_lines(join_runs(runs))
        self.sized_texts += (SizedText(line, size) for line in lines)
        return [*map(Paragraph, lines), *objects]


def _run(part: Element, shape: Element) -> Run | None:
    if part.tag == "EQUATION":
        return equation_text(part.findtext("SCRIPT") or ""), "apart"
    if part.tag == "AUTONUM" and "Page" not in part.get("NumberType", ""):
        style = next(iter(part), _NO_SHAPE)
        digits = numeral(whole_number(part.get("Number")), style.get("Type", ""))
        return f"{style.get('PrefixChar', '')}{digits}{style.get('SuffixChar', '')}", "apart"
    if part.tag != "CHAR":
        return None
    strike = shape.find("STRIKEOUT")
    # HWP draws no line for the three-dimensional shapes, which some versions write for all text.
    if strike is not None and strike.get("Type") != "None" and "3D" not in strike.get("Shape", ""):
        return "", "apart"
    position: Position = "normal"
    if shape.find("SUPERSCRIPT") is not None:
        position = "raised"
    elif shape.find("SUBSCRIPT") is not None:
        position = "lowered"
    inner = (_CHARACTERS.get(str(child.tag), "") + (child.tail or "") for child in part)
    return (part.text or "") + "".join(inner), position


def _numbering(root: Element) -> Numbering:
    numbering = Numbering()
    for rule in root.iterfind("HEAD//NUMBERING"):
        numbering.levels[whole_number(rule.get("Id"))] = {
            whole_number(head.get("Level")) - 1: Level(
                head.text or "", head.get("NumFormat", ""), whole_number(head.get("Start")) or 1
            )
            for head in rule.iterfind("PARAHEAD")
        }
    for shape in root.iterfind("HEAD//PARASHAPE"):
        if (kind := shape.get("HeadingType")) in ("Number", "Outline"):
            key = whole_number(shape.get("Heading")) if kind == "Number" else None
            numbering.heads[whole_number(shape.get("Id"))] = Head(key, whole_number(shape.get("Level")))
    return numbering
