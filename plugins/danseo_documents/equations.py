"""An equation as one line of plain text, from HWP's script or from LaTeX."""

import re

_TOKEN = re.compile(r"\\?[A-Za-z]+|\d[\d,.]*|\\.|\s+|.", re.DOTALL)
_SINGLE_TERM = re.compile(r"-?[\w.,]+|\([^()]*\)")
_SIGNS = {
    "over": "/", "times": "×", "div": "÷", "divide": "÷", "cdot": "·", "pm": "±", "plusminus": "±",
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "approx": "≈",
    "sqrt": "√", "sum": "∑", "int": "∫", "inf": "∞", "infty": "∞", "pi": "π", "sup": "^", "sub": "_",
    "`": " ", "~": " ", "#": " ", "&": " ", '"': "", "left": "", "right": "", "rm": "", "it": "", "bold": "",
}  # fmt: skip
_AROUND_OPERATOR = re.compile(r" ?([/^_]) ?")
_DEEPEST_GROUP = 50


def equation_text(source: str) -> str:
    """`{a+1} over {3}` and `\\frac{a+1}{3}` both give `(a+1)/3`. A word that is not known stays as it is."""
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(source):
        if token == "{" and len(groups) < _DEEPEST_GROUP:
            groups.append([])
        elif token == "}" and len(groups) > 1:
            _close(groups)
        else:
            word = token.removeprefix("\\")
            groups[-1].append(token if token == r"\frac" else _SIGNS.get(word.lower(), word))
    while len(groups) > 1:
        _close(groups)
    return _joined(groups[0])


def _close(groups: list[list[str]]) -> None:
    text = _joined(groups.pop())
    term = f" {text} " if not text or _SINGLE_TERM.fullmatch(text) else f" ({text}) "
    outer = groups[-1]
    if outer[-1:] == [r"\frac"]:
        outer[-1:] = [term, "/"]
    else:
        outer.append(term)


def _joined(tokens: list[str]) -> str:
    return _AROUND_OPERATOR.sub(r"\1", " ".join("".join(tokens).split()))
