"""What a question asks for, set apart from the conditions in the same clause."""

import re
from dataclasses import dataclass

from danseo.korean.question.clauses import relative_end
from danseo.korean.question.kinds import pointed_at, without_article
from danseo.korean.question.lexicon import ATTRIBUTES, GENERIC, KINDS, RELATIONS, WH_STEMS, is_among
from danseo.korean.recency import is_recency_word
from danseo.korean.words import QUOTED, Role, Span, Word, text_of

_WH_WORD = re.compile(rf"(?!몇몇|(?:누구|언제|어디서)나$|..든|누군가.|어딘가.)(?:{WH_STEMS})")
_WH_DETERMINERS = frozenset({"어느", "어떤", "무슨"})
_ARGUMENTS = (Role.TOPIC, Role.SUBJECT, Role.OBJECT)
_NAME_OF = re.compile(r"(..+)(?:명|이름|제목)")


@dataclass(frozen=True)
class Ask:
    words: Span
    described: Span = ()
    """The noun phrase for the sought entity, with its relative clause."""
    further: Span = ()
    """Words of the ask that are conditions too."""
    kind: str | None = None


def has_wh_word(words: Span) -> bool:
    return any(_WH_WORD.match(word.form) for word in words)


def split_ask(clause: Span) -> Ask:
    wh = _wh_place(clause)
    if wh == len(clause) and clause[-1].role is Role.PREDICATE:
        return Ask(clause, further=clause)
    subject, predicate = clause[:wh], clause[wh:]
    start = relative_end(subject)
    if (pointed := pointed_at(subject)) and len(pointed) == start - 1:
        # In 이 배우가 태어난 도시는?, the verb only says which fact is wanted.
        return Ask(clause, pointed, _specific(subject[start:]), pointed[-1].noun)
    end = start + _head_length(subject[start:])
    head = without_attributes(subject[start:end])
    described, rest = subject[: start + len(head)], subject[end:]
    asked = _wh_phrase(predicate)
    kind = _kind(head) or _kind(asked[1:])
    if head and head[-1].role is Role.TOPIC:
        # The topic is identified, so all that follows is what the question wants to know of it.
        return Ask(clause[start:], described, kind=kind)
    if not _has_nouns(predicate[len(asked) : -1]):
        return Ask(clause[start:], described, _specific(rest) or _modified(asked), kind)
    # 누가 2012년에 대상을 받았나? states its conditions around the question word.
    if start:
        return Ask(clause[start:], described, clause[len(described) :], kind)
    return Ask(clause, further=clause if wh or len(asked) > 2 else clause[len(asked) :], kind=_kind(asked[1:]))


def without_attributes(words: Span) -> Span:
    """`words` without the closing nouns that name what is wanted: 제목은, 최신 기준."""
    end = len(words)
    while end and (words[end - 1].noun in ATTRIBUTES or is_recency_word(words[end - 1].noun)):
        end -= 1
    return words[:end]


def _wh_place(clause: Span) -> int:
    """Where the question word stands. In a relative clause, 몇 and 어느 mostly mean "a few" and "a certain"."""
    if clause[-1].role is Role.TOPIC:
        return len(clause)
    start = relative_end(clause)
    is_sentence = clause[-1].is_verb or clause[-1].form.endswith(("인지", "인지를", "는지", "는지를"))
    places = [
        place
        for place, word in enumerate(clause)
        if _WH_WORD.match(word.form) or (is_sentence and place >= start and word.form in _WH_DETERMINERS)
    ]
    return min(places, key=lambda place: (place < start, place), default=len(clause))


def _wh_phrase(predicate: Span) -> Span:
    """누가, 어느 역에서, 몇 층에."""
    if predicate and predicate[0].form not in {*_WH_DETERMINERS, "몇"}:
        return predicate[:1]
    ends = (end for end, word in enumerate(predicate[1:], 2) if word.role not in (Role.NOUN, Role.DETERMINER))
    return predicate[: next(ends, len(predicate))]


def _head_length(phrase: Span) -> int:
    """How many words the first noun phrase has, counting possessors that only describe it."""
    last_kind = max((place for place, word in enumerate(phrase) if is_among(word.noun, KINDS)), default=0)
    for place, word in enumerate(phrase):
        if word.role is Role.GENITIVE:
            if is_among(word.noun, KINDS | GENERIC) or not (_narrows(word) or place < last_kind):
                return place + 1
        # A second closing noun means that the analyser missed a verb, as in 나이가 30대인 배우는.
        elif word.role in _ARGUMENTS and phrase[-1].role not in _ARGUMENTS and place >= last_kind:
            return place + 1
    return len(phrase)


def _narrows(word: Word) -> bool:
    return word.is_name or word.has_number or word.noun in RELATIONS or word.noun in ("우리나라", "국내", "해외")


def _kind(phrase: Span) -> str | None:
    if not phrase or not phrase[-1].noun or phrase[-1].has_number or phrase[-1].role in (Role.ADVERB, Role.DETERMINER):
        return None
    head = phrase[-1]
    noun = head.noun.removesuffix("들")
    if (named := _NAME_OF.fullmatch(noun)) and is_among(named[1], KINDS):
        return named[1]
    is_common = not head.is_name or bool(pointed_at(phrase))
    return noun if noun in KINDS or (is_common and head.role is not Role.OBLIQUE) else None


def _specific(words: Span) -> Span:
    """The words, if a name or a number among them makes them a condition: 2019년 수상작."""
    kept = without_attributes(words)
    is_specific = any(word.is_known_name or word.has_number or word.is_verb or "SL" in word.tags for word in kept)
    has_argument = any(word.role in _ARGUMENTS for word in kept[:-1])
    return kept if is_specific or has_argument or QUOTED.search(text_of(kept)) else ()


def _modified(wh_phrase: Span) -> Span:
    kind = without_article(wh_phrase)
    return kind if len(kind) > 1 and not has_wh_word(kind) else ()


def _has_nouns(words: Span) -> bool:
    """Whether any noun is more than part of a further question word, such as 몇 호에."""
    nouns = (n for n, word in enumerate(words) if word.noun and not word.is_verb and word.role is not Role.ADVERB)
    return any(not has_wh_word(words[max(place - 1, 0) : place + 1]) for place in nouns)
