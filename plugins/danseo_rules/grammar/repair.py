"""The analyser's commonest slips, put right by what spaces show: it reads 대한성공회 as a verb and a noun."""

import re
from collections.abc import Iterator

from danseo.korean.morphemes import Morpheme, analyze

_Word = list[Morpheme]

_FULL_NOUNS = ("NNG", "NNP")
_NOMINAL = ("N", "XSN", "XPN", "XR")
_VERBS_AFTER_NOUNS = frozenset("하되있없받당시드스롭답같나맞짓잡삼넘")
_SIZE = re.compile(r"[높길넓깊]이는 (?=\d)")
"""Before a number, 높이는 is no form of the verb 높이다."""


def morphemes_of(text: str) -> Iterator[Morpheme]:
    word: _Word = []
    for morpheme in analyze(text):
        is_hangul = "가" <= morpheme.surface[0] <= "힣" and morpheme.tag != "NNBC"
        if word and not (is_hangul and word[-1].end == morpheme.start):
            yield from _repaired(word, text)
            word = []
        if is_hangul:
            word.append(morpheme)
        else:
            yield morpheme
    yield from _repaired(word, text)


def _repaired(word: _Word, text: str) -> _Word:
    if not word:
        return word
    if word[0].tag[0] in "JE" or word[0].first_tag == "VCP":
        # After a space it is no particle, but the start of 은관상.
        return _inner_nouns(word) if text[: word[0].start].endswith(" ") else word
    if _SIZE.match(text, word[0].start):
        noun = _retagged(word[0]._replace(surface=text[word[0].start : word[-1].end - 1], end=word[-1].end - 1), "NNG")
        return [noun, _retagged(word[-1]._replace(surface="는", start=noun.end), "JX")]
    return _inner_nouns(_final_copula(_final_topic(_final_light_verb(word))))


def _final_light_verb(word: _Word) -> _Word:
    """The 한 of 활약한 is not "one"."""
    if len(word) > 1 and word[-1].surface == "한" and word[-1].tag in ("MM", "NNP") and len(word[-2].surface) > 1:
        return [*word[:-1], word[-1]._replace(tag="XSV+ETM", parts=(("하", "XSV"), ("ᆫ", "ETM")), meaning="*")]
    return word


def _final_topic(word: _Word) -> _Word:
    """Few verbs join a noun without a space, so 는 after any other ends an unknown name."""
    if len(word) < 3 or word[-1].surface not in ("은", "는") or word[-1].tag != "ETM":
        return word
    noun, verb, ending = word[-3:]
    if noun.tag in _FULL_NOUNS and verb.tag in ("VV", "VA") and verb.surface[0] not in _VERBS_AFTER_NOUNS:
        return [*word[:-2], _retagged(verb, "NNG"), _retagged(ending, "JX")]
    return word


def _final_copula(word: _Word) -> _Word:
    """본사이다 is read as 본 and 사이다."""
    last = word[-1]
    if last.tag not in _FULL_NOUNS or not last.surface.endswith("이다") or len(word) < 2:
        return word
    noun = _retagged(last._replace(surface=last.surface[:-2], end=last.end - 2), "NNG")
    copula = last._replace(surface="이다", tag="VCP+EF", start=noun.end, parts=(("이", "VCP"), ("다", "EF")))
    return [*word[:-1], noun, copula] if noun.surface else [*(_retagged(each, "NNG") for each in word[:-1]), copula]


def _inner_nouns(word: _Word) -> _Word:
    """Within one word, no ending or particle comes before a noun."""
    last = max((place for place, each in enumerate(word) if each.tag in _FULL_NOUNS), default=0)
    return [each if each.tag.startswith(_NOMINAL) else _retagged(each, "NNG") for each in word[:last]] + word[last:]


def _retagged(morpheme: Morpheme, tag: str) -> Morpheme:
    return morpheme._replace(tag=tag, parts=((morpheme.surface, tag),))
