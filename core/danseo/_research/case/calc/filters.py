"""Filters on rows: `연도 >= 2000`, `메달 == 은`, `'서울' in 주소`, or a text that any cell must have."""

import ast
import operator
from collections.abc import Callable

from danseo._evidence.occurrence import occurs_in, sole_value
from danseo._research.case.calc.operands import measure_of, order
from danseo._research.case.calc.sheets import Row, Sheet, column_place
from danseo._research.case.calc.syntax import unsupported, word_of
from danseo.errors import InputError
from danseo.korean.text import squash

Filter = Callable[[Row], bool]

COMPARISONS: dict[type[ast.cmpop], Callable[[int, int], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def make_filter(node: ast.expr, sheet: Sheet, value_of: Callable[[ast.expr], str]) -> Filter:
    """`value_of` spells the side of a comparison that is not the column, which may be a slot."""
    match node:
        case ast.BoolOp(op=op, values=values):
            parts = [make_filter(value, sheet, value_of) for value in values]
            combine = all if isinstance(op, ast.And) else any
            return lambda row: combine(part(row) for part in parts)
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn() as test], comparators=[right]):
            text, column = value_of(left), _column(sheet, right)
            return lambda row: _has(row.cell(column), text) == isinstance(test, ast.In)
        case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in COMPARISONS:
            return _comparison(sheet, _column(sheet, left), type(test), value_of(right))
        case ast.Name() | ast.Constant():
            text = value_of(node)
            return lambda row: any(_has(cell, text) for cell in row.cells)
    raise unsupported(node)


def _column(sheet: Sheet, node: ast.expr) -> str:
    column_place(sheet.columns, word_of(node))
    return word_of(node)


def _has(cell: str, text: str) -> bool:
    return occurs_in(text, cell) if sole_value(text) else squash(text) in squash(cell)


def _comparison(sheet: Sheet, column: str, test: type[ast.cmpop], value: str) -> Filter:
    if sole_value(value) and (wanted := measure_of(value)):
        return lambda row: (cell := row.measure(column)) is not None and COMPARISONS[test](order(cell[0], wanted[0]), 0)
    if test not in (ast.Eq, ast.NotEq):
        raise InputError(f"{value!r} is not a number or a date, so only ==, != and `in` can compare it.")
    # An exact filter that misses 은메달 for 은 would prove a false "none".
    cells = {squash(row.cell(column)): row.cell(column) for row in sheet.rows}
    near = [cell for key, cell in cells.items() if squash(value) in key]
    if near and squash(value) not in cells:
        raise InputError(f"no {column} is exactly {value!r}, but one is {near[0][:40]!r}. Write {value!r} in {column}.")
    return lambda row: (squash(row.cell(column)) == squash(value)) == (test is ast.Eq)
