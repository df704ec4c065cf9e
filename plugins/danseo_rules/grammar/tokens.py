"""A text as stems and endings, with each value and each title as one token."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from danseo.korean import brackets
from danseo.korean.morphemes import Morpheme
from danseo.korean.values import Quantity, Value
from danseo_rules.grammar.repair import morphemes_of

VALUE, TITLE, KNOWN, PERSON, PLACE = "VALUE", "TITLE", "KNOWN", "PERSON", "PLACE"

_TAG_OF_MEANING = {"인명": PERSON, "지명": PLACE}

_TITLE = re.compile(
    brackets.TITLE
    + r"""|(?:‘[^‘’]{1,30}’|“[^“”]{1,30}”|(?<!\w)'[^']{1,30}'|(?<!\w)"[^"]{1,30}")(?<![다요.].)(?! ?고 )"""
)
ASIDE = re.compile(r"(?: (?=\([^()]*\)[가-힣]))?\([^()]*\)|\[[^\[\]]*\]")
_FIRST = re.compile(r"(?<![가-힣])(?:최초|처음)(?!부터|에)")
_SAME_FORM = {
    "갈/VV": "가",
    "날/VV": "나",
    "만든/VV": "만들",
    **dict.fromkeys(["ᆫ/ETM", "은/ETM", "는/ETM", "던/ETM", "ㄴ/ETM"], "ㄴ"),
    **dict.fromkeys(["ᆯ/ETM", "을/ETM", "ㄹ/ETM"], "ㄹ"),
    **dict.fromkeys(["았/EP", "였/EP", "았었/EP", "었었/EP", "ᆻ/EP", "ㅏㅆ었/EP", "ㅓㅆ었/EP", "였었/EP"], "었"),
    **dict.fromkeys(["아/EC", "여/EC"], "어"),
    **dict.fromkeys(["아야/EC", "여야/EC", "야/EC"], "어야"),
}


class Token(NamedTuple):
    form: str
    tag: str
    start: int
    end: int
    value: Value | None = None
    aside: bool = False
    spelling: str = ""
    """The form before variants were merged, which tells 는 and 던 from ㄴ."""


def pattern(forms: str) -> re.Pattern[str]:
    """A pattern over tokens. A space ends each one, which is a form or `form/TAG`."""
    return re.compile(forms.replace(" ", r"(?:/[A-Z]+)? "))


class Tokens:
    """A cursor over the tokens outside parentheses."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        words = [f"{'_' if token.tag in (VALUE, TITLE, KNOWN) else token.form}/{token.tag} " for token in tokens]
        self._line = "".join(words)
        self._offsets = [0, *accumulate(map(len, words))]
        self._index = 0

    def peek(self, ahead: int = 0) -> Token | None:
        index = self._index + ahead
        return self._tokens[index] if 0 <= index < len(self._tokens) else None

    def next(self) -> Token | None:
        token = self.peek()
        self._index += token is not None
        return token

    def sees(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self._line, self._offsets[self._index])

    def take(self, wanted: re.Pattern[str]) -> bool:
        match = self.sees(wanted)
        self._index += match[0].count(" ") if match else 0
        return bool(match)


def tokenize(text: str, values: Sequence[Value], name: re.Pattern[str] | None) -> list[Token]:
    """`name` finds a name that is known to be one, whatever the analyser would make of it."""
    wholes = _wholes(text, values, name)
    spoken = ASIDE.sub(lambda aside: "\0" * len(aside[0]), _with_stand_ins(text, wholes))
    asides = "".join(char if mask == "\0" else " " for char, mask in zip(text, spoken, strict=True))
    tokens = [*_tokens_of(spoken), *(token._replace(aside=True) for token in _tokens_of(asides))]
    covered = {offset for whole in wholes for offset in range(whole.start, whole.end)}
    free = [token for token in tokens if token.start not in covered]
    wholes = [whole._replace(aside=spoken[whole.start] == "\0") for whole in wholes]
    return sorted([*wholes, *free], key=lambda token: token.start)


def _blanked(unwanted: re.Pattern[str], text: str) -> str:
    return unwanted.sub(lambda match: "\0" * len(match[0]), text)


def _wholes(text: str, values: Sequence[Value], name: re.Pattern[str] | None) -> list[Token]:
    """The titles and known names, and the values outside them."""
    titles = [Token(match[0][1:-1], TITLE, *match.span()) for match in _TITLE.finditer(text)]
    firsts = [Quantity(*match.span(), Fraction(1), ordinal=True) for match in _FIRST.finditer(text)]
    untitled = _blanked(_TITLE, text)
    if name:
        titles += [Token(match[0], KNOWN, *match.span()) for match in name.finditer(untitled)]
        untitled = _blanked(name, untitled)
    kept = [value for value in [*values, *firsts] if "\0" not in untitled[value.start : value.end]]
    return [*titles, *(Token(text[value.start : value.end], VALUE, value.start, value.end, value) for value in kept)]


def _with_stand_ins(text: str, wholes: Sequence[Token]) -> str:
    """The analyser misreads the particle after an odd title or date, so it is shown a plain noun of that length."""
    chars = list(text)
    for whole in wholes:
        size = whole.end - whole.start
        closed = text[whole.end : whole.end + 1] not in ("가", "는", "를", "와", "로", "다", "였")
        chars[whole.start : whole.end] = "1" * (size - 1) + ("권" if closed else "개") if size > 1 else "1"
    return "".join(chars)


def _tokens_of(text: str) -> Iterator[Token]:
    """NULs are cut out before analysis, so that a particle meets the noun that it belongs to."""
    offsets = [offset for offset, char in enumerate(text) if char != "\0"]
    for morpheme in morphemes_of(text.replace("\0", "")) if text.strip() else ():
        start, end = offsets[morpheme.start], offsets[morpheme.end - 1] + 1
        for form, tag in _parts(morpheme):
            yield Token(_SAME_FORM.get(f"{form}/{tag}", form), tag, start, end, spelling=form)


def _parts(morpheme: Morpheme) -> Sequence[tuple[str, str]]:
    if morpheme.meaning == "인명" and morpheme.surface.endswith("자"):
        # The analyser takes 이용자 for a person's name.
        return [(morpheme.surface, "NNG")]
    if morpheme.meaning in _TAG_OF_MEANING and len(morpheme.parts) == 1:
        return [(morpheme.surface, _TAG_OF_MEANING[morpheme.meaning])]
    return morpheme.parts
