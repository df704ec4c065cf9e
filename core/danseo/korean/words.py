"""The words (eojeol) of a sentence, each with the part that its ending gives it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from danseo.korean.brackets import TITLE
from danseo.korean.morphemes import Morpheme, analyze

# Longer quotations are read as running text, so that they can still be cut into clauses.
QUOTED = re.compile(
    TITLE + r"|`[^`]{1,64}`"
    r"""|[“"][^“”"]{1,64}[”"]|(?<![\w'])[‘'](?:[^‘’']|(?<=[A-Za-z])[’'](?=[a-z])){1,64}[’']"""
)
_ASIDE = re.compile(r"\([^()]{0,64}\)|\[[^\[\]]{0,64}\]")
_WORD = re.compile(rf"(?:{QUOTED.pattern}|{_ASIDE.pattern}|\S)+?(?:(?<=[가-힣],)(?=[가-힣])|(?=\s|$))")
# The analyser reads 한 as "one" even in 우승을 두 번 한 선수, and 딴 as "another" in 메달을 딴 선수.
_VERB_OR_DETERMINER = ("한", "딴")
_EDGES = " ,.;:!?—–/"
_PUNCTUATION = ("SF", "SC", "SE", "SS", "SY")


class Role(Enum):
    NOUN = auto()
    TOPIC = auto()
    SUBJECT = auto()
    OBJECT = auto()
    GENITIVE = auto()
    OBLIQUE = auto()
    DETERMINER = auto()
    ADVERB = auto()
    ADNOMINAL = auto()
    """A predicate that modifies a noun: 개봉한."""
    PREDICATE = auto()


_ROLE_OF_TAG = {
    "JKS": Role.SUBJECT,
    "JKC": Role.SUBJECT,
    "JKO": Role.OBJECT,
    "JKG": Role.GENITIVE,
    "JKB": Role.OBLIQUE,
    "JKQ": Role.OBLIQUE,
    "JC": Role.OBLIQUE,
    "JX": Role.OBLIQUE,
    "MM": Role.DETERMINER,
    "MAG": Role.ADVERB,
    "MAJ": Role.ADVERB,
    "ETM": Role.ADNOMINAL,
    "EC": Role.PREDICATE,
    "EF": Role.PREDICATE,
    "ETN": Role.PREDICATE,
}


@dataclass(frozen=True)
class Word:
    """A quoted title or an aside in parentheses is part of one word, whatever spaces it holds."""

    sentence: str
    start: int
    end: int
    form: str
    """Without asides and closing punctuation, and with a stand-in noun for a quoted title."""
    noun: str
    """`form` without particles, copula or verb ending: 영화 for 영화이며, 개봉 for 개봉한. Empty for a plain verb."""
    tags: tuple[str, ...]
    role: Role
    is_known_name: bool
    """The dictionary lists it as a person or a place. `is_name` also takes many common compounds."""

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def particle(self) -> str:
        return self.form[len(self.noun) :]

    @property
    def has_comma(self) -> bool:
        return self.text.endswith((",", ";"))

    @property
    def is_verb(self) -> bool:
        return self.role in (Role.ADNOMINAL, Role.PREDICATE)

    @property
    def is_copula(self) -> bool:
        return self.is_verb and "VCP" in self.tags

    @property
    def is_name(self) -> bool:
        return "NNP" in self.tags or "SL" in self.tags or bool(QUOTED.search(self.text))

    @property
    def has_number(self) -> bool:
        return "SN" in self.tags or "NR" in self.tags or "번째" in self.form


Span = Sequence[Word]


def word_set(words: str) -> frozenset[str]:
    """A word list, written with spaces between the words."""
    return frozenset(words.split())


def words_of(sentence: str) -> list[Word]:
    matches = list(_WORD.finditer(sentence))
    plain = [_plain(match[0]) for match in matches]
    morphemes = analyze(" ".join(plain))[::-1]
    words: list[Word] = []
    offset = 0
    for match, text in zip(matches, plain, strict=True):
        own = []
        while morphemes and morphemes[-1].start < offset + len(text):
            own.append(morphemes.pop())
        form = text.rstrip(_EDGES)
        spoken = [morpheme for morpheme in own if not morpheme.tag.startswith(_PUNCTUATION)]
        tags = tuple(tag for morpheme in spoken for _, tag in morpheme.parts)
        noun, role = form[: _grammar_start(spoken, offset + len(form)) - offset], _role(spoken)
        if role in (Role.NOUN, Role.ADNOMINAL) and _is_asked_about(text, sentence, match.end()):
            noun, role = form[:-1], Role.TOPIC
        if form in _VERB_OR_DETERMINER and words and _awaits_verb(words[-1]) and not _counter_follows(morphemes):
            noun, role = "", Role.ADNOMINAL
        if tags[-2:] == ("VCP", "ETM") and form.endswith("일") and not _bound_noun_follows(morphemes):
            # The analyser reads 휴관일 as "that will be a closure".
            noun, role = form, Role.NOUN
        is_known_name = any(morpheme.tag == "NNP" and morpheme.meaning != "*" for morpheme in spoken)
        words.append(Word(sentence, match.start(), match.end(), form, noun, tags, role, is_known_name))
        offset += len(text) + 1
    return words


def _is_asked_about(text: str, sentence: str, end: int) -> bool:
    """The analyser reads the 배우는 of 배우는? and 배우는 누구 as "who learns"."""
    return text.endswith(("은?", "는?")) or (text.endswith(("은", "는")) and sentence.startswith(" 누구", end))


def text_of(span: Span) -> str:
    """The words as they stand in their sentence, without the punctuation around them."""
    return span[0].sentence[span[0].start : span[-1].end].strip(_EDGES) if span else ""


def _awaits_verb(word: Word) -> bool:
    is_count = word.form.endswith(("번", "차례", "회", "씩", "이상", "동안"))
    return is_count or word.role is Role.OBJECT or word.particle in ("로", "으로")


def _counter_follows(remaining: list[Morpheme]) -> bool:
    return bool(remaining) and remaining[-1].tag == "NNBC"


def _bound_noun_follows(remaining: list[Morpheme]) -> bool:
    return bool(remaining) and (remaining[-1].first_tag == "NNB" or remaining[-1].surface in ("때", "경우"))


def _plain(word: str) -> str:
    """The analyser would read a title's own grammar as the sentence's, and a particle after `)` as a word."""

    def stand_in(title: re.Match[str]) -> str:
        return "작품명" if title.string.startswith(tuple("은이을과으"), title.end()) else "표제어"

    return QUOTED.sub(stand_in, _ASIDE.sub("", word) or word)


def _grammar_start(morphemes: list[Morpheme], end: int) -> int:
    """Where the closing run of particles, verb stems and endings starts."""
    for morpheme in reversed(morphemes):
        if not morpheme.first_tag.startswith(("J", "E", "V", "XSV", "XSA")):
            break
        end = morpheme.start
    return end


def _role(morphemes: list[Morpheme]) -> Role:
    if not morphemes:
        return Role.NOUN
    tags = [tag for morpheme in morphemes for _, tag in morpheme.parts]
    follows_noun = len(tags) > 1 and not tags[-2].startswith(("J", "E", "MA"))
    if tags[-1] == "JX" and follows_noun and morphemes[-1].parts[-1][0] in ("은", "는", "ᆫ"):
        return Role.TOPIC
    return _ROLE_OF_TAG.get(tags[-1], Role.NOUN)
