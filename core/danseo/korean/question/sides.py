"""The things that a question compares."""

import re

from danseo.korean.question.clauses import relative_end
from danseo.korean.question.topics import name_of, without_aspects
from danseo.korean.words import Role, Span, Word

_AND = ("와", "과", "랑", "이랑", "하고")
_VERSUS = ("vs", "및", "그리고")
_COMPARES = re.compile(r"비교|차이(?:점)?(?:[가는를이은을]|$)|장단점|공통점|다른 ?점|달라|다른가|다릅|각각")
_AMONG = re.compile(r"(?:중|가운데)(?:에|에서|에서는|에는)?$")
_CHOOSES = re.compile(r"더$|먼저|나중|가장|제일|어느|어디가|누가|뭐가|무엇이")


def sides_of(sentence: Span) -> list[str]:
    """The sides of a sentence that opens with them: A와 B 비교, A vs B, A와 B 중 더 …, A가 B보다 …."""
    listed, rest = _listed(sentence)
    if len(listed) < 2:
        return _around_than(sentence)
    is_choice = bool(rest and _AMONG.match(rest[0].form)) and any(_CHOOSES.match(word.form) for word in rest)
    # In A와 B가 주연한 영화의 차이, the two are not what is compared.
    is_compared = any(_COMPARES.match(word.form) for word in rest) and not relative_end(rest)
    if not (is_choice or is_compared or any(word.form.lower() == "vs" for word in sentence)):
        return []
    first, *others = listed
    if all(map(_is_date, first)):
        others = [[word for word in side if _is_date(word)] or side for side in others]
    elif not any(_is_date(word) for side in others for word in side):
        first = [word for word in first if not _is_date(word)]
    return _names([first, *others])


def _listed(sentence: Span) -> tuple[list[Span], Span]:
    """The noun phrases that the sentence opens with, joined by 와, vs or commas, and the words after them."""
    phrases: list[Span] = []
    start = end = 0
    for place, word in enumerate(sentence):
        if word.is_verb or any(cue.match(word.form) for cue in (_COMPARES, _AMONG, _CHOOSES)):
            break
        end = place + 1
        is_joiner = word.form.lower() in _VERSUS
        if is_joiner or word.particle in _AND or word.has_comma:
            phrases.append(sentence[start : end - is_joiner])
            start = end
        elif word.particle and (phrases or word.role is not Role.GENITIVE):
            break
    return [phrase for phrase in (*phrases, sentence[start:end]) if phrase], sentence[end:]


def _around_than(sentence: Span) -> list[str]:
    marked = [place for place, word in enumerate(sentence) if word.particle or word.is_verb][:2]
    if len(marked) < 2 or relative_end(sentence) or not sentence[-1].is_verb:
        return []
    first, second = sentence[: marked[0] + 1], sentence[marked[0] + 1 : marked[1] + 1]
    is_pair = first[-1].role in (Role.TOPIC, Role.SUBJECT) and second[-1].particle == "보다"
    return _names([first, second]) if is_pair and not any(map(_is_date, second)) else []


def _names(phrases: list[Span]) -> list[str]:
    names = list(dict.fromkeys(name_of(side) for side in map(without_aspects, phrases) if side))
    names = [name for name in names if any(map(str.isalnum, name))]
    return names if len(names) > 1 else []


def _is_date(word: Word) -> bool:
    return bool(re.fullmatch(r"\d+(?:년도?|학년도|월)|작년|지난해|올해|내년", word.noun))
