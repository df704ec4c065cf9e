"""A question, taken apart into its conditions and what it asks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from danseo.korean.question.answer_kinds import AskedKind, asked_kind
from danseo.korean.question.asks import Ask, has_wh_word, split_ask, without_attributes
from danseo.korean.question.clauses import clauses_of, relative_end, shortened
from danseo.korean.question.cleaning import cleaned
from danseo.korean.question.facets import facets
from danseo.korean.question.framing import (
    is_about_answering,
    is_instruction,
    is_only_framing,
    is_request,
    request_steps,
    sought_in_opening,
    unframed,
    without_arithmetic,
    without_links,
    without_pointer_to_list,
)
from danseo.korean.question.kinds import EXISTS, Sought, introduced_kind, pointed_kind
from danseo.korean.question.lexicon import GENERIC, KINDS, PERSONS, is_among
from danseo.korean.question.segments import Segment, segments
from danseo.korean.question.sides import sides_of
from danseo.korean.question.sources import split_setting
from danseo.korean.question.subjects import Subjects
from danseo.korean.question.topics import names_in, only_names
from danseo.korean.words import Role, Span, text_of, words_of

__all__ = ["AskedKind", "Condition", "Question", "asked_kind", "parse_question"]

_OPENING_CLAUSES = 3


@dataclass(frozen=True)
class Condition:
    text: str
    subject: str | None = None
    mandatory: bool = True


@dataclass(frozen=True)
class Question:
    conditions: list[Condition]
    ask: str | None
    target: str | None
    has_verbs: bool
    about: list[str] = field(default_factory=list)
    """The names that it asks about, if it states no condition."""
    sides: list[str] = field(default_factory=list)
    """The things that it compares."""


class _Stated(NamedTuple):
    """A condition, while it is still words."""

    words: Span
    subject: str | None = None
    mandatory: bool = True


class _Parts(NamedTuple):
    stated: list[_Stated]
    asked: Span
    target: str | None
    has_verbs: bool
    described: Span = ()


@dataclass
class _Sentence:
    words: Span
    listed: bool
    is_request: bool
    is_question: bool
    clauses: list[Span]


def parse_question(text: str, sources: Collection[str] = ()) -> Question:
    """`sources` are phrases that say where to look, in lower case and without spaces."""
    spoken = [segment for segment in segments(cleaned(text)) if not is_instruction(segment.text)]
    sentences = [_read(segment, opens=not place) for place, segment in enumerate(spoken)]
    for sentence, following in pairwise(sentences):
        if following.listed and not sentence.listed:
            sentence.clauses[:1] = map(without_pointer_to_list, sentence.clauses[:1])
    asking = _asking_sentence(sentences)
    if asking:
        wording = text_of(asking.words)
        sentences = [s for s in sentences if s is asking or not (s.is_request and is_about_answering(s.words, wording))]
    last_clause = asking.clauses[-1] if asking else ()
    sides = sides_of(asking.words) if asking else []
    if sides and sum(len(sentence.clauses) for sentence in sentences) == 1:
        return Question([], _ask_text(last_clause), None, has_verbs=False, about=sides, sides=sides)
    parts = _parts(sentences, asking, sources)
    stated = [each._replace(words=without_arithmetic(each.words)) for each in parts.stated]
    stated = [each for each in stated if any(map(str.isalnum, text_of(each.words)))]
    facts = [each.words for each in stated if each.mandatory] or list(filter(None, [parts.described]))
    asked, about = parts.asked, []
    if not any(sentence.listed for sentence in sentences) and only_names(facts, asked):
        about = list(dict.fromkeys(name for phrase in facts for name in names_in(phrase)))
        stated = [each for each in stated if not each.mandatory]
        asked = max(asked, last_clause, key=len) or facts[-1]
    conditions = [Condition(text_of(each.words), each.subject, each.mandatory) for each in stated]
    return Question(list(dict.fromkeys(conditions)), _ask_text(asked), parts.target, parts.has_verbs, about, sides)


def _parts(sentences: list[_Sentence], asking: _Sentence | None, sources: Collection[str]) -> _Parts:
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    if len(clauses) == 1 and not any(word.is_verb and not has_wh_word([word]) for word in clauses[0]):
        return _from_keywords(clauses[0], sources, is_question=bool(asking and asking.is_question))
    settings = [condition for sentence in sentences for condition in _take_setting(sentence, sources)]
    ask = _take_ask(asking) if asking else Ask(())
    nouns = _sought_nouns(ask, clauses)
    *overflow, asked = list(shortened(ask.words)) or [()]
    sought = Sought(frozenset(nouns), text_of(asked))
    stated = [*settings, *_conditions(sentences, asking, ask, sought), *map(_Stated, overflow)]
    target = next((noun for noun in nouns if noun not in GENERIC), next(iter(nouns), None))
    return _Parts(stated, asked, target, has_verbs=True, described=ask.described)


def _read(segment: Segment, *, opens: bool) -> _Sentence:
    words = words_of(segment.text)
    if opens and not segment.listed and (sought := sought_in_opening(words)):
        clauses = [clause for run in unframed(sought) for clause in clauses_of(run)]
        return _Sentence(sought, listed=False, is_request=True, is_question=False, clauses=clauses)
    requests = is_request(words)
    clauses = [clause for run in unframed(words) for clause in clauses_of(run)]
    if requests:
        clauses = [step for clause in clauses for step in request_steps(clause)]
    is_question = segment.text.endswith("?") or words[-1].role is Role.TOPIC or has_wh_word(words[-2:])
    kept = [clause for clause in map(without_links, clauses) if clause]
    return _Sentence(words, segment.listed, requests, is_question, kept)


def _asking_sentence(sentences: list[_Sentence]) -> _Sentence | None:
    """The last question; failing that, the last request for more than a format or a limit (한국 영화만 알려줘)."""
    spoken = [sentence for sentence in sentences if sentence.clauses]
    questions = [s for s in spoken if s.is_question and not s.is_request]
    requests = [s for s in spoken if s.is_request and s.clauses[-1][-1].particle != "만"]
    for_things = [s for s in requests if not is_about_answering(s.words, "")]
    for_attributes = [s for s in requests if not without_attributes(s.clauses[-1])]
    alone = [s for s in spoken if len(spoken) == 1 and (not s.clauses[-1][-1].is_verb or has_wh_word(s.clauses[-1]))]
    return next(reversed(questions or for_things or for_attributes or alone), None)


def _take_setting(sentence: _Sentence, sources: Collection[str]) -> list[_Stated]:
    """Remove the phrase that says where to look from the sentence's first clause."""
    if not sentence.clauses:
        return []
    owner, source, sentence.clauses[0] = split_setting(sentence.clauses[0], sources)
    return [_Stated(owner), _Stated(source, mandatory=False)]


def _take_ask(sentence: _Sentence) -> Ask:
    """Remove the ask's clause from its sentence. 누가 만들었고 언제 나왔나? asks in two clauses."""
    first = len(sentence.clauses) - 1
    while first and all(has_wh_word(c) and not relative_end(c) for c in sentence.clauses[first - 1 : first + 1]):
        first -= 1
    start, end = sentence.clauses[first][0].start, sentence.clauses[-1][-1].end
    del sentence.clauses[first:]
    return split_ask([word for word in sentence.words if start <= word.start < end])


def _ask_text(words: Span) -> str | None:
    if not words:
        return None
    return text_of(list(shortened(words))[-1]) + ("?" if words[-1].text.endswith("?") else "")


def _sought_nouns(ask: Ask, clauses: list[Span]) -> list[str]:
    """What the question calls the sought entity, the most telling noun first."""
    pointed = [kind for kind in map(pointed_kind, clauses) if kind]
    # "이 드라마는 … 드라마의 작가가 쓴 책은?" describes the drama, and asks for something about it.
    owners = [word.noun for word in ask.described[:1] if word.noun in pointed]
    nouns = [noun for noun in (pointed_kind(ask.described), *owners, ask.kind) if noun][:1]
    if all(noun in GENERIC for noun in nouns):
        introduced = [kind for kind in map(introduced_kind, clauses[:_OPENING_CLAUSES]) if kind]
        is_person = any(noun in PERSONS for noun in nouns)
        kinds = [kind for kind in (*pointed, *introduced) if kind not in GENERIC]
        nouns += [kind for kind in kinds if is_among(kind, PERSONS) or not is_person][:1]
    return nouns


def _conditions(sentences: list[_Sentence], asking: _Sentence | None, ask: Ask, sought: Sought) -> Iterator[_Stated]:
    subjects = Subjects(sought)
    opening = next((s for s in sentences if s.clauses or (s is asking and len(ask.described) > 1)), None)
    for sentence in sentences:
        opens = (sentence is opening and not sentence.listed) or sentence is asking
        spans: list[Span] = []
        for clause in sentence.clauses:
            spans += sought.conditions(clause, opening=opens and (not spans or clause[-1].form in EXISTS))
        if sentence is asking:
            spans += [*sought.asked_about(ask.described, opening=not spans), ask.further]
        for span in filter(None, map(without_links, spans)):
            if is_only_framing(span, sought.nouns):
                continue
            subject = subjects.of(span, modifies_sought=sentence is asking)
            yield from (_Stated(piece, subject) for piece in shortened(span))
        subjects.end_sentence(end_of_item=sentence.listed)


def _from_keywords(clause: Span, sources: Collection[str], *, is_question: bool) -> _Parts:
    words = clause[: next((place for place, word in enumerate(clause) if has_wh_word([word])), len(clause))]
    stated = without_attributes(words)
    asked_from = len(stated) - bool(stated and (stated[-1].noun.endswith("별") or (is_question and stated == words)))
    asked = clause[asked_from:]
    target = stated[-1].noun if stated and is_among(stated[-1].noun, KINDS) and not stated[-1].is_name else None
    pieces = [_Stated(piece, None, is_fact) for facet, is_fact in facets(stated, sources) for piece in shortened(facet)]
    return _Parts(pieces, asked, target, has_verbs=False)
