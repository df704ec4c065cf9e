"""Cutting a sentence into clauses that a page could each state alone."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from danseo.korean.question.lexicon import BOUND
from danseo.korean.words import Role, Span, Word, text_of

_USUAL_CHARS = 80
MAX_CLAUSE_CHARS = 200
_MIN_PIECE_CHARS = 20

_COORDINATING = re.compile(r"(?:(?<![다라냐자려])고|며|으나|[이하되]나|지만|[는은인한]데|이면서|이자|으되)$")
_SEQUENTIAL = re.compile(r"(?:하여|해|해서|되어|돼|되어서|태어나|태어나서)$")
_FINAL = re.compile(r"(?:[었았였했됐왔갔났졌렸는한된이있없]다|니다|[어에예]요)$")
# Verbs in form, but postpositions in use.
_POSTPOSITIONAL = re.compile(
    r"(?:대|관|의|위|통|비|인|향|더|비롯|관련|이용|사용|포함|제외|불구|기준)(?:하고|하여|해|해서|한)$"
    r"|(?:가지|갖|빼|말|타|두|앞두|데리|놓|끼|들|입)고$|같은$|다른$|따른$"
)
_REPORTS = re.compile(r"['’\"”]고$")
_TIME = re.compile(r"\d{3,4}[년.]|\d+월|뒤에|후에|이후|나중|훗날|이듬해")
_REFERS_BACK = re.compile(r"(?:그|이를|이로|이때|당시|여기서)$|그중|그해|그곳|그때|거기|이듬해|같은 해|다음 해")
_ALTERNATIVES = frozenset({"또는", "혹은", "아니면"})
_NEGATIVE = re.compile(r"않|없|못[하한했]")


def clauses_of(words: Span) -> list[Span]:
    """Cut at the endings that join statements which each hold on their own."""
    pieces = cut_after(words, lambda place: _ends_clause(words, place))
    clauses: list[Span] = []
    start = end = 0
    for piece, following in pairwise([*pieces, ()]):
        end += len(piece)
        if not following or _stands_alone(piece, following):
            clauses.append(words[start:end])
            start = end
    return clauses


def cut_after(words: Span, is_end: Callable[[int], bool]) -> list[Span]:
    ends = [place + 1 for place in range(len(words) - 1) if is_end(place)]
    return [words[start:end] for start, end in pairwise([0, *ends, len(words)]) if end > start]


def relative_end(words: Span) -> int:
    """How many words the relative clause has that modifies the closing noun phrase; 0 if there is none."""
    for place in range(len(words) - 2, -1, -1):
        if _modifies_next(words, place) and not _is_lone_modifier(words, place):
            return place + 1
    return 0


def shortened(words: Span) -> Iterator[Span]:
    """A long chain of modifiers in pieces. Each ends in a verb, so that an argument stays with its predicate."""
    start = 0
    while start < len(words):
        end = _piece_end(words, start)
        yield words[start:end]
        start = end


def _piece_end(words: Span, start: int) -> int:
    origin = words[start].start
    if words[-1].end - origin <= _USUAL_CHARS:
        return len(words)
    reach = list(takewhile(lambda place: words[place].end - origin <= MAX_CLAUSE_CHARS, range(start, len(words))))
    earliest, latest = origin + _MIN_PIECE_CHARS, words[-1].end - _MIN_PIECE_CHARS
    joints = [place for place in reach if earliest <= words[place].end <= latest and _is_joint(words, place)]
    if near := [place for place in joints if words[place].end - origin <= _USUAL_CHARS]:
        return max(near, key=lambda place: (words[place].role is Role.PREDICATE, place)) + 1
    return (joints or reach[-1:] or [start])[0] + 1


def _ends_clause(words: Span, place: int) -> bool:
    word, following = words[place], words[place + 1]
    if following.form in _ALTERNATIVES:
        return False
    if not word.is_verb or _POSTPOSITIONAL.match(word.form) or _REPORTS.search(word.text):
        return False
    if word.has_comma:
        return not word.form.endswith(("거나", "든지", "면", "려고", "다고", "라고", "도록"))
    if word.role is Role.ADNOMINAL or _is_auxiliary(following):
        return False
    if word.form in ("있어", "있어서", "없어", "없어서"):
        return place > 0 and words[place - 1].role is Role.SUBJECT
    return any(ending.search(word.form) for ending in (_COORDINATING, _SEQUENTIAL, _FINAL))


def _is_auxiliary(word: Word) -> bool:
    return word.is_verb and (word.tags[0] == "VX" or word.form.startswith(("있", "싶", "나서", "계시", "계신")))


def _stands_alone(clause: Span, following: Span) -> bool:
    last = clause[-1]
    if any(_REFERS_BACK.match(opening) for opening in (following[0].form, text_of(following[:2]))):
        return False
    if last.is_copula or last.form.startswith(("있", "없")):
        return True
    # In 후보에 올랐으나 끝내 수상하지 못한, the second verb has no words of its own.
    first = next((word for word in following if word.role is not Role.ADVERB), following[0])
    if first.is_verb and not first.is_copula and not last.has_comma:
        return False
    if "EP" in last.tags:
        return True
    if len(clause) == 1:
        return False
    if _SEQUENTIAL.search(last.form) and not last.has_comma:
        # 대회에 출전하여 본선에 올랐다 is one event. A time of its own makes a clause an event of its own.
        is_timed = _TIME.match(following[0].form) or (_TIME.match(clause[-2].form) and len(following) > 2)
        return bool(is_timed) and len(following) > 1
    if last.form == "않고" and not last.has_comma:
        # 물러나지 않고 성을 지켰다 is one deed, unless another subject follows.
        return any(word.role in (Role.TOPIC, Role.SUBJECT) for word in following[:-1])
    # In 술을 마시고 운전한 적이 없다, the negation covers both verbs.
    is_negated = any(word.is_verb and _NEGATIVE.match(word.form) for word in following)
    return not (is_negated and last.form.endswith(("고", "며")) and not last.has_comma)


def _modifies_next(words: Span, place: int) -> bool:
    word, following = words[place], words[place + 1]
    return word.role is Role.ADNOMINAL and following.noun not in BOUND and not _POSTPOSITIONAL.match(word.form)


def _is_lone_modifier(words: Span, place: int) -> bool:
    """The second modifier in 부산에 있는 유명한 식당 belongs to the noun phrase."""
    follows_modifier = place > 0 and words[place - 1].role in (Role.ADNOMINAL, Role.GENITIVE, Role.DETERMINER)
    return follows_modifier and not words[place].is_copula


def _is_joint(words: Span, place: int) -> bool:
    word, following = words[place], words[place + 1]
    leans_on_next = following.noun in BOUND or following.is_verb or following.form in _ALTERNATIVES
    is_adjective = word.form.endswith("적인") or (word.role is Role.ADNOMINAL and _is_lone_modifier(words, place))
    return word.is_verb and not (leans_on_next or is_adjective) and not _POSTPOSITIONAL.match(word.form)
