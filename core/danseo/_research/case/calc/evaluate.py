"""Working out an expression. Every number in it must come from a citation, a slot or the question."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from dateutil.relativedelta import relativedelta

from danseo._evidence.occurrence import occurs_in
from danseo._research.case.calc.filters import COMPARISONS, make_filter
from danseo._research.case.calc.operands import Measure, day_of, measure_of, order, spell
from danseo._research.case.calc.sheets import Row, Sheet, join
from danseo._research.case.calc.syntax import parse, reference_of, unsupported, word_of
from danseo._research.case.calc.units import Kinds, kinds_in, kinds_of_sum
from danseo.errors import InputError
from danseo.korean.text import normalize, squash

Result = Measure | bool | str | Row

_MAX_BITS = 256
_MAX_DECIMALS = 6
_PLACES = ("1", "-1")
_NONE_OR_ONE = ("0", "1")

_ARITHMETIC: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_OF_TWO_NUMBERS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "percent": lambda part, whole: part / whole * 100,
    "inclusive": lambda first, last: abs(last - first) + 1,
}
_OVER_A_COLUMN = ("distinct", "sum", "mean", "max", "min", "asc", "desc")


@dataclass
class Calculator:
    sheet_at: Callable[[str], Sheet]
    cited: Sequence[str]
    slots: Mapping[str, str]
    question: str
    refs: list[str] = field(default_factory=list)
    """The tables and rows that were used."""
    joined: list[str] = field(default_factory=list)
    """The tables that were shown to be pages of one."""
    used_slots: set[str] = field(default_factory=set)
    given: list[str] = field(default_factory=list)
    """The literals that the result was tested against or picked by."""
    counted: bool = False
    """It counts passages that the agent chose."""
    _used_citation: bool = False

    def run(self, expression: str) -> Result:
        try:
            result = self._value(parse(expression))
        except ZeroDivisionError as error:
            raise InputError("--calc divides by zero.") from error
        if isinstance(result, Sheet):
            raise InputError("--calc gives a table. Take one value from it with count, nth, max or the like.")
        if not (self._used_citation or self.refs or self.used_slots):
            raise InputError("--calc uses nothing that is cited. Use cited numbers, bound slots or a table.")
        return result

    def _value(self, node: ast.expr) -> Result | Sheet:
        match node:
            case ast.Constant(value=str(text)):
                return self._literal(text)
            case ast.Name():
                return self._named(node)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self._number(operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                result = self._arithmetic(self._measure(left), type(op), self._measure(right))
                self._kinds(node)
                return result
            case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in COMPARISONS:
                return COMPARISONS[type(test)](order(self._measure(left), self._free(right, _NONE_OR_ONE)), 0)
            case ast.Subscript(value=source, slice=column) if isinstance(row := self._value(source), Row):
                return row.cell(word_of(column))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._call(node, name, arguments)
        raise unsupported(node)

    def _call(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Result | Sheet:
        match name, arguments:
            case "abs", [number]:
                return abs(self._number(number))
            case "round", [number, *decimals] if len(decimals) < 2:
                return _rounded(self._number(number), word_of(decimals[0]) if decimals else "0")
            case _, [first, second] if name in _OF_TWO_NUMBERS:
                return _OF_TWO_NUMBERS[name](self._number(first), self._number(second))
            case "days" | "months" | "years", [first, second]:
                return _time_between(name, self._measure(first), self._measure(second))
            case "whole", [total, *parts] if parts:
                return self._whole(word_of(total), [self._sheet(part) for part in parts])
            case "count", [first, *_] if _is_passage(first):
                return self._count_passages(arguments)
            case "count", [table, *filters]:
                return Fraction(len(self._filtered(table, filters).rows))
            case "nth", [table, place, *filters]:
                return self._picked(self._filtered(table, filters), _integer(self._free(place, _PLACES)))
            case _, [table, column, *filters] if name in _OVER_A_COLUMN:
                return self._over_column(name, self._filtered(table, filters), word_of(column))
        raise unsupported(node)

    def _count_passages(self, nodes: list[ast.expr]) -> Fraction:
        if other := next((node for node in nodes if not _is_passage(node)), None):
            raise unsupported(other)
        refs = list(dict.fromkeys(filter(None, map(reference_of, nodes))))
        self.refs += refs
        self.counted = True
        return Fraction(len(refs))

    def _kinds(self, node: ast.expr) -> Kinds:
        """Raises if a sum or a difference mixes kinds."""
        match node:
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
                return kinds_of_sum(self._kinds(left), self._kinds(right), subtracts=isinstance(op, ast.Sub))
            case ast.Constant(value=str(text)) if isinstance(number := _read(text), Fraction):
                return kinds_in(number, [*self.cited, self.question])
            case ast.Name(id=slot) if slot in self.slots and isinstance(number := _read(self.slots[slot]), Fraction):
                return kinds_in(number, [self.slots[slot]])
        return frozenset()

    def _over_column(self, name: str, sheet: Sheet, column: str) -> Result | Sheet:
        if name == "distinct":
            return Fraction(len({squash(row.cell(column)) for row in sheet.rows} - {""}))
        if name in ("sum", "mean"):
            numbers = [_as_number(measure) for measure, _ in sheet.measured(column)]
            return sum(numbers, Fraction()) / (len(numbers) if name == "mean" else 1)
        ranked = sheet.ranked(column, descending=name in ("max", "desc"))
        return ranked if name in ("asc", "desc") else self._picked(ranked, 1)

    def _picked(self, sheet: Sheet, place: int) -> Row:
        row = sheet.nth(place)
        self.refs.append(row.ref)
        return row

    def _whole(self, total: str, parts: list[Sheet]) -> Sheet:
        number = re.escape(total)
        of_rows = rf"(?:총|전체|모두|합계|total)\D{{0,12}}{number}(?![\d,]*\d| ?(?:페이지|쪽|/))"
        of_pages = rf"\d ?/ ?{number}(?!\d)|(?:총|전체) ?{number} ?(?:페이지|쪽)"
        for pattern in (of_rows, of_pages):
            if any(re.search(pattern, normalize(text), re.IGNORECASE) for text in self.cited):
                self.joined += [part.ref for part in parts]
                return join(_integer(_read(total)), parts, counts_pages=pattern is of_pages)
        raise InputError(f"no cited text gives {total} as the total. Cite a passage such as 총 25건 or 1/3 페이지.")

    def _filtered(self, table: ast.expr, filters: list[ast.expr]) -> Sheet:
        sheet = self._sheet(table)
        return sheet.where(*(make_filter(node, sheet, self._filter_value) for node in filters))

    def _filter_value(self, node: ast.expr) -> str:
        if isinstance(node, ast.Name) and node.id in self.slots:
            self.used_slots.add(node.id)
            return self.slots[node.id]
        self.given.append(word_of(node))
        return word_of(node)

    def _named(self, node: ast.Name) -> Result | Sheet:
        if node.id in self.slots:
            self.used_slots.add(node.id)
            return self.slots[node.id]
        ref = reference_of(node)
        if ref is None:
            raise InputError(f"{node.id} is no bound slot. Bind it first, or write the cited number.")
        if ref.partition(":")[2].isdigit():
            raise InputError(f"{ref} is a passage. Cite it and write its number, or count passages: count({ref}, ...).")
        table, _, row = ref.partition(":r")
        sheet = self.sheet_at(table)
        if row and not 0 < int(row) <= len(sheet.rows):
            raise InputError(f"there is no {ref}: {table} has {len(sheet.rows)} rows.")
        self.refs.append(ref)
        return sheet.rows[int(row) - 1] if row else sheet

    def _literal(self, text: str) -> Measure:
        measure = _read(text)
        if any(occurs_in(text, cited) for cited in self.cited):
            self._used_citation = True
        elif occurs_in(text, self.question):
            self.given.append(text)
        else:
            raise InputError(
                f"{text} stands in no cited passage, nor in the question. Cite where it stands. "
                "For * 100 use percent(part, whole), and for + 1 use inclusive(first, last)."
            )
        return measure

    def _free(self, node: ast.expr, allowed: Sequence[str]) -> Measure:
        """A value that may also be one of a few literals that words imply: the last, none, only."""
        is_literal = isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)
        if is_literal and word_of(node) in allowed:
            self.given.append(word_of(node))
            return Fraction(word_of(node))
        return self._measure(node)

    def _arithmetic(self, left: Measure, op: type[ast.operator], right: Measure) -> Fraction:
        if op is ast.Sub and not isinstance(left, Fraction):
            return Fraction((day_of(left) - day_of(right)).days)
        result = _ARITHMETIC[op](_as_number(left), _as_number(right))
        if max(result.numerator.bit_length(), result.denominator.bit_length()) > _MAX_BITS:
            raise InputError("--calc gives a number that is too large.")
        return result

    def _measure(self, node: ast.expr) -> Measure:
        value = self._value(node)
        if isinstance(value, Row):
            raise InputError(f"{value.ref} is a row. Take a cell from it by adding [COLUMN].")
        if isinstance(value, bool | Sheet):
            raise unsupported(node)
        return _read(value) if isinstance(value, str) else value

    def _number(self, node: ast.expr) -> Fraction:
        return _as_number(self._measure(node))

    def _sheet(self, node: ast.expr) -> Sheet:
        value = self._value(node)
        if not isinstance(value, Sheet):
            raise InputError("--calc needs a table or list there, such as p1:t2 or p1:l1.")
        return value


def _is_passage(node: ast.expr) -> bool:
    """A passage or a single row, as against a whole table."""
    return bool(re.search(r":r?\d+$", reference_of(node) or ""))


def _read(text: str) -> Measure:
    if (found := measure_of(text)) is None:
        raise InputError(f"{text[:40]!r} is not one number or date.")
    return found[0]


def _as_number(measure: Measure) -> Fraction:
    if not isinstance(measure, Fraction):
        raise InputError(f"{spell(measure)} is a date. Use days, months or years on two dates.")
    return measure


def _integer(measure: Measure) -> int:
    if _as_number(measure).denominator != 1:
        raise InputError(f"{spell(measure)} is not a whole number.")
    return int(_as_number(measure))


def _rounded(number: Fraction, decimals: str) -> Fraction:
    """Halves go away from zero, as 반올림 does; Python's `round` takes them to the even digit."""
    places = _integer(_read(decimals))
    if abs(places) > _MAX_DECIMALS:
        raise InputError(f"round takes at most {_MAX_DECIMALS} decimals.")
    scale = Fraction(10) ** places
    return math.floor(abs(number) * scale + Fraction(1, 2)) / scale * (-1 if number < 0 else 1)


def _time_between(unit: str, first: Measure, second: Measure) -> Fraction:
    """Full days, months or years, whichever date comes first."""
    earlier, later = sorted((day_of(first), day_of(second)))
    gap = relativedelta(later, earlier)
    return Fraction({"days": (later - earlier).days, "months": gap.years * 12 + gap.months, "years": gap.years}[unit])
