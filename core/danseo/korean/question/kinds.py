"""Phrases that say what kind of thing is sought, and the conditions that hang on them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from danseo.korean.question.clauses import relative_end
from danseo.korean.question.lexicon import ATTRIBUTES, BOUND, GENERIC, KINDS, PERSONS, RELATIONS, is_among
from danseo.korean.words import Role, Span, Word

POINTERS = frozenset({"이", "그", "해당", "본"})
EXISTS = ("있다", "있습니다", "있는데")
_ARTICLES = POINTERS | {"어느", "어떤", "무슨", "한", "특정", "모"}
_AMONG = re.compile(r"(?:중|가운데)(?:에|에서|에는|에서도|서)?")
_PART = re.compile(r"하나|둘|일부|(?:한|두|세|네)$|(?:한|두|세|네|\d+)[명개곳]")
# 봉준호가 연출한 첫 영화 says more than its two halves do.
_RANKS_NOUN = re.compile(r"가장$|제일$|첫|최[초고대소다장연]|유일|마지막|.*번째")
_RANKS_VERB = re.compile(r"(?:가장|제일|최초로|유일하게|마지막으로|.*번째로)$")
_RANKS_IN_SET = re.compile(rf"{_RANKS_NOUN.pattern}|처음|먼저|더$|\d+위")
_ANY_PERSON = ("사람", "인물")
_AS = ("로", "으로", "로서", "으로서")
_EVENTS = ("전쟁", "전투", "대회", "행사", "축제", "사건")
_LONGEST_NOUN_PHRASE = 4
_LONGEST_INTRODUCTION = 40


def pointed_at(words: Span) -> Span:
    """The opening 이 한국 영화는 or 해당 선수의, or nothing."""
    if not words or words[0].form not in POINTERS:
        return ()
    for end, word in enumerate(words[1 : _LONGEST_NOUN_PHRASE + 1], 2):
        if word.is_verb or word.noun in BOUND:
            break
        if word.role is not Role.NOUN or end == len(words):
            return words[:end]
    return ()


def pointed_kind(words: Span) -> str | None:
    """The kind in an opening 이 논문 or 이 논문 본문의; not a mere setting, as in 이 표에서."""
    phrase = pointed_at(words)
    kinds = [word.noun for word in phrase[1:] if is_among(word.noun, KINDS | GENERIC)]
    if kinds:
        return kinds[-1]
    return phrase[-1].noun if phrase and phrase[-1].role is not Role.OBLIQUE else None


def without_article(words: Span) -> Span:
    return words[1:] if words and words[0].form in _ARTICLES else words


def introduced_kind(clause: Span) -> str | None:
    """The kind that a question opens with, in 한국 영화 중, 양궁 선수로 or 기차역이다."""
    for place, word in enumerate(clause):
        is_apposition = word.particle in _AS and not any(after.is_verb for after in clause[place + 1 : place + 2])
        introduces = _is_set(clause, place + 1) or word.is_copula or is_apposition
        if introduces and is_among(word.noun, KINDS) and word.noun not in _EVENTS:
            return word.noun
    # Only a request, less its verb, ends in an object: 교량을 찾고 있어.
    return clause[-1].noun if clause[-1].role is Role.OBJECT and clause[-1].noun not in ATTRIBUTES else None


@dataclass(frozen=True)
class Sought:
    nouns: frozenset[str]
    """The nouns by which the question calls the sought entity."""
    ask: str

    @property
    def is_person(self) -> bool:
        return any(is_among(noun, PERSONS) for noun in self.nouns)

    def is_named_by(self, word: Word) -> bool:
        noun = word.noun.removesuffix("들")
        if noun in _ANY_PERSON:
            return self.is_person
        return bool(noun) and any(noun.endswith(known) or known.endswith(noun) for known in self.nouns)

    def conditions(self, clause: Span, *, opening: bool) -> Iterator[Span]:
        """A clause, with what it says of the sought entity's kind set apart. An `opening` clause introduces it."""
        introductions, rest = self._introductions(clause, opening)
        yield from introductions
        yield from self._statement(rest, opening)

    def asked_about(self, phrase: Span, *, opening: bool) -> Iterator[Span]:
        """The noun phrase of the ask, which may itself open with an introduction: 한국 영화 중 7월에 개봉한 작품."""
        introductions, rest = self._introductions(phrase, opening)
        yield from introductions
        yield from self.described(rest)

    def described(self, phrase: Span) -> Iterator[Span]:
        """A noun phrase for the sought entity, as its relative clause and its kind."""
        end = relative_end(phrase)
        is_ranked = any((_RANKS_VERB if n < end else _RANKS_NOUN).match(word.form) for n, word in enumerate(phrase))
        is_headless = bool(phrase) and phrase[-1].role is Role.ADNOMINAL
        # In 3위를 한 밴드의 멤버, the clause may be about the possessor.
        has_owner = any(word.role is Role.GENITIVE and _is_entity(word) for word in phrase[end:-1])
        if end == 1 or (end and (is_ranked or has_owner)) or is_headless:
            yield phrase
            return
        kind = without_article(phrase[end:])
        if len(kind) == 1 and self._goes_without_saying(kind[0], bool(pointed_at(phrase[end:]))):
            kind = ()
        if end and len(kind) == 1 and not self.is_named_by(kind[0]):
            # A step on the way to the sought entity: its bare noun would mean nothing alone.
            yield phrase
        else:
            yield from filter(None, (phrase[:end], kind))

    def _introductions(self, clause: Span, opening: bool) -> tuple[list[Span], Span]:
        """The conditions in 한국 작품 중 KBS의 드라마로, and the words that follow them."""
        conditions: list[Span] = []
        while end := self._introduction_end(clause, opening):
            is_set = bool(_AMONG.fullmatch(clause[end - 1].form))
            conditions += self.described(clause[: end - is_set])
            clause = clause[end:]
        return conditions, clause

    def _goes_without_saying(self, word: Word, is_pointed_at: bool) -> bool:
        """Whether a bare noun only takes up the ask's or the target's, rather than narrowing it."""
        noun = word.noun.removesuffix("들")
        if noun in GENERIC or (noun in self.ask and (self.is_named_by(word) or not word.is_name)):
            return True
        return noun in self.nouns and (is_pointed_at or word.role in (Role.SUBJECT, Role.OBJECT))

    def _statement(self, clause: Span, opening: bool) -> Iterator[Span]:
        if not clause:
            return
        last = clause[-1]
        has_topic = any(word.role is Role.TOPIC for word in clause[:-1])
        if opening and len(clause) > 1 and last.form in EXISTS and self._exists(clause[:-1]):
            yield from self.described(clause[:-1])
        elif not has_topic and (last.is_copula or not last.is_verb) and self._is_kind_phrase(clause, opening):
            yield from self.described(clause)
        else:
            yield clause

    def _exists(self, phrase: Span) -> bool:
        """…한 영화가 있다 introduces the film, whereas 경내에 석탑이 있다 is a fact about a temple."""
        head = phrase[-1]
        is_new_kind = relative_end(phrase) > 0 and self._is_kind(head, opening=True)
        return head.role is Role.SUBJECT and (self.is_named_by(head) or is_new_kind)

    def _is_kind_phrase(self, clause: Span, opening: bool) -> bool:
        kind = clause[relative_end(clause) : -1]
        is_plain = all(word.role in (Role.NOUN, Role.GENITIVE, Role.DETERMINER) for word in kind)
        return is_plain and self._is_kind(clause[-1], opening)

    def _is_kind(self, word: Word, opening: bool) -> bool:
        return self.is_named_by(word) or (opening and is_among(word.noun.removesuffix("들"), KINDS | GENERIC))

    def _introduction_end(self, clause: Span, opening: bool) -> int:
        """How many words name the sought entity before the clause says something of it."""
        for place, word in enumerate(clause[:_LONGEST_INTRODUCTION]):
            if word.role is Role.TOPIC:
                start = relative_end(clause[: place + 1])
                is_pointed_at = start + len(pointed_at(clause[start:])) == place + 1
                return place + 1 if is_pointed_at and self.is_named_by(word) else 0
            if self._ends_set(clause, place, opening) or self._ends_apposition(clause, place):
                return place + 1
        return 0

    def _ends_set(self, clause: Span, place: int, opening: bool) -> bool:
        if not _is_set(clause, place):
            return False
        members = clause[place - 1]
        # A rank holds only within its set: 한국 영화 중 관객이 가장 많은.
        if any(_ranks_in_set(clause, later) for later in range(place + 1, len(clause))):
            return False
        is_kind = self._is_kind(members, opening) and not members.noun.endswith(_EVENTS)
        return self.is_named_by(members) or (is_kind and is_among(members.noun, PERSONS) == self.is_person)

    def _ends_apposition(self, clause: Span, place: int) -> bool:
        """양궁 선수로, in the sense of 선수이며. Without a comma it may belong to the verb: 주연 배우로 출연한."""
        word = clause[place]
        if word.particle not in _AS or not word.has_comma or place == 0:
            return False
        phrase = clause[: place + 1]
        return self._is_kind_phrase(phrase, opening=False) and not any(_RANKS_NOUN.match(w.form) for w in phrase)


def _ranks_in_set(clause: Span, place: int) -> bool:
    """2014년에 처음 나온 dates a thing's own beginning, and does not compare it with the set."""
    word, following = clause[place], clause[place + 1 : place + 2]
    is_dated = any(each.has_number for each in clause[max(place - 2, 0) : place]) and clause[place - 1].particle == "에"
    if word.form == "처음" and is_dated and any(each.is_verb for each in following):
        return False
    return bool(_RANKS_IN_SET.match(word.form))


def _is_entity(possessor: Word) -> bool:
    """False for the possessors that only describe: 일본의 배우, 부산 출신의 배우."""
    return is_among(possessor.noun, KINDS) or not (possessor.is_name or possessor.noun in RELATIONS)


def _is_set(clause: Span, place: int) -> bool:
    """Whether the word at `place` closes 한국 영화 중, which 오악 중 하나 does not."""
    if not (0 < place < len(clause) - 1 and _AMONG.fullmatch(clause[place].form)):
        return False
    return clause[place - 1].role is Role.NOUN and not _PART.match(clause[place + 1].form)
