"""What a question only names (불국사 언제 폐쇄됐어?). Any page on the topic has the name, so it is no condition."""

import re
from collections.abc import Sequence

from danseo.korean.question.clauses import cut_after
from danseo.korean.question.kinds import without_article
from danseo.korean.question.lexicon import ATTRIBUTES, MEASURES
from danseo.korean.recency import is_recency_word
from danseo.korean.words import Role, Span, Word, text_of, word_set

_ASKS_WHICH = re.compile(r"이름|제목|명칭|누구|무엇|뭐|뭔")
_ASPECTS = ATTRIBUTES | MEASURES | word_set("접수 신청 마감 마감일 구조 요금제 성능 스펙 사양")


def only_names(phrases: Sequence[Span], asked: Span) -> bool:
    """Whether `phrases`, which would be all of the question's conditions, only name its topic.

    A phrase that describes what is sought is a condition, even without a verb: 한국은행의 현재 총재는?
    """
    if not phrases or any(map(_has_predicate, phrases)):
        return False
    if not any(map(_describes, phrases)):
        return True
    last = phrases[-1][-1]
    beyond = [word for word in asked if word.sentence != last.sentence or word.start > last.start]
    return len(phrases) == 1 and not all(_ASKS_WHICH.match(word.form) for word in beyond)


def names_in(phrase: Span) -> list[str]:
    """The phrase's first noun phrase and its later names, without particles and without the aspect that is asked."""
    parts = cut_after(phrase, lambda place: bool(phrase[place].particle) or phrase[place].has_comma)
    named = [part for place, part in enumerate(parts) if not place or any(word.is_name for word in part)]
    return [name_of(part) for part in map(without_aspects, named) if part]


def without_aspects(words: Span) -> Span:
    end = len(words)
    while end and (words[end - 1].noun in _ASPECTS or is_recency_word(words[end - 1].noun)):
        end -= 1
    return words[:end]


def name_of(words: Span) -> str:
    return text_of(without_article(words) or words).removesuffix(words[-1].particle)


def _has_predicate(phrase: Span) -> bool:
    """A verb that is made a noun, such as 돌봄, is a predicate only at the end."""
    return phrase[-1].is_verb or any(word.is_verb and word.tags[-1:] != ("ETN",) for word in phrase)


def _describes(phrase: Span) -> bool:
    if all(word.is_name for word in phrase):
        return False
    has_particle = any(word.role in (Role.GENITIVE, Role.OBLIQUE, Role.OBJECT) for word in phrase[:-1])
    return len(phrase) > 1 and (has_particle or any(map(_narrows, phrase)))


def _narrows(word: Word) -> bool:
    """A date or a count, but not the number in a model's name (갤럭시 S24)."""
    return (word.has_number and not word.noun.isascii()) or is_recency_word(word.noun)
