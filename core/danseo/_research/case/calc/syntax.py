"""From a `--calc` expression to a syntax tree. Python's parser builds the tree; nothing ever compiles or runs it."""

import ast
import re
import warnings

from danseo.errors import InputError
from danseo.korean.text import normalize

MAX_CHARS = 500
_MAX_NODES = 150

USAGE = (
    "Use + - * / and comparisons; round, abs, percent, inclusive, days, months, years; and over a table or list: "
    "count, distinct, sum, mean, max, min, nth, asc, desc, whole."
)

_REFERENCE = r"\bp\d+:(?:[tl]\d+(?::r\d+)?|\d+)"
_TOKEN = re.compile(
    r"""(?P<string>"[^"\\]*"|'[^'\\]*')"""
    rf"|(?P<reference>{_REFERENCE})"
    r"|(?P<literal>(?<!\w)(?:\d{4}(?P<mark>[-.])\d\d?(?P=mark)\d\d?|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d[\d.]*)\w*)"
    r"|(?P<equals>(?<![<>=!])=(?!=))"
)
_OPERATORS = str.maketrans({"×": "*", "÷": "/", "−": "-", "≥": ">=", "≤": "<=", "≠": "!=", "“": '"', "”": '"'})


def parse(expression: str) -> ast.expr:
    """Every literal becomes a string, as it was typed, and the reference `p1:t2` the name `p1_t2`."""
    if len(expression) > MAX_CHARS:
        raise InputError(f"--calc is longer than {MAX_CHARS} characters. Bind a part of it to a slot first.")
    source = _TOKEN.sub(_rewrite, normalize(expression).translate(_OPERATORS))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"cannot read --calc {expression!r}. Quote a name that has spaces. {USAGE}") from error
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > _MAX_NODES:
        raise InputError(f"--calc has more than {_MAX_NODES} parts. Bind a part of it to a slot first.")
    return tree


def reference_of(node: ast.expr) -> str | None:
    ref = node.id.replace("_", ":") if isinstance(node, ast.Name) else ""
    return ref if re.fullmatch(_REFERENCE, ref) else None


def word_of(node: ast.expr) -> str:
    """A column's name or a filter's text, quoted or bare."""
    match node:
        case ast.Name(id=word) | ast.Constant(value=str(word)):
            return word
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=str(word))):
            return f"-{word}"
    raise unsupported(node)


def unsupported(node: ast.expr) -> InputError:
    return InputError(f"--calc cannot use {ast.unparse(node)} there. {USAGE}")


def _rewrite(token: re.Match[str]) -> str:
    if token["reference"]:
        return token[0].replace(":", "_")
    if token["literal"]:
        return f'"{token[0]}"'
    return "==" if token["equals"] else token[0]
