"""What a plan asks for, in the form in which it is looked for on a page."""

import re
from dataclasses import dataclass
from functools import lru_cache

from danseo._evidence.leads import Term, bigrams, terms_of
from danseo._evidence.questions_on_pages import asking_sentence
from danseo.korean.morphemes import analyze, content_words
from danseo.korean.names import name_key
from danseo.korean.question.cleaning import cleaned
from danseo.korean.question.lexicon import GENERIC, KINDS, PERSONS, WH_STEMS, is_among
from danseo.korean.text import normalize
from danseo.korean.values import Quantity, find_values
from danseo.models.plan import Plan

_CONDITION_WEIGHT = 0.15
"""Where conditions single out an entity, they say little about where its answer stands."""
_SPELLING_WEIGHT = 0.15
"""Of a bigram that is in no content word. Such bigrams find inflected verbs, and words in the question's order."""
_LATE_GAIN = 0.6
_QUESTION_WORD = re.compile(rf"(?<![가-힣])(?:{WH_STEMS}|어느|어떤|무슨)\S*")
_NO_CONTENT = re.compile(rf"{_QUESTION_WORD.pattern}|(?<!\S)(?:알려\S*|주세요\S*|총|모두|[것곳][은이]|[함됨임]\b)")
_COUNTER = re.compile(r"몇 ?([가-힣]+)")
_NAME_WORDS = frozenset({"이름", "제목", "명칭", "성명", "정답"})
# People ask in one word what notices say in another. Terms are bigrams, so these have two letters each.
_SYNONYM_GROUPS = (
    "마감 기한 기간 까지,신청 접수 응모,날짜 일시 일자 일정,장소 위치 주소,전화 문의 연락,가격 요금 비용 금액 정가,"
    "상금 시상 부상,자격 대상 요건,인원 정원,무게 중량,넓이 면적,지름 직경,설립 창립 창업,출시 발매,개최 열린 열렸"
)
_SYNONYMS = [tuple(group.split()) for group in _SYNONYM_GROUPS.split(",")]
# A plan names a kind only where that is sure. For the order of leads, a likely one is enough.
_LIKELY_KINDS = {
    "phone": r"전화|연락처|팩스",
    "date": r"언제|며칠|(?:해|[연년]도|날|날짜|시기|기간|기한|시대|세기|일정|마감|\S\S일)$",
    "time": r"시간$",
    "quantity": r"몇|얼마|(?:[율률액량값]|수|가격|요금|비용|규모|순위|점수)$",
    "person": r"누구|누가|누군",
    "place": r"어디|어딘|(?:곳|위치|주소|지역)$",
}


@dataclass(frozen=True, eq=False)
class Asked:
    question: str
    terms: dict[Term, float]
    synonyms: dict[Term, tuple[str, ...]]
    """The words that a page may have in place of a term."""
    kind: str
    unit: str
    noun: str
    """What the answer is one of: the 회사 of 인수한 회사는?, or the 학기 of 몇 학기."""
    particle: str
    """The one on the question word, which the answer is likely to bear too: the 를 of 누구를."""
    position: int | None
    """Set if the seventh item, or the like, is asked for."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("date", "time", "quantity", "phone")


def ask_text(plan: Plan) -> str | None:
    """A question without conditions asks for something, even if it is only keywords."""
    return plan.ask or (plan.problem if not plan.constraints or "?" in plan.problem else None)


def seeks_a_kind(plan: Plan) -> bool:
    return bool(plan.target and is_among(plan.target, KINDS))


def is_everyday(plan: Plan) -> bool:
    """Whether the question's words name a page, where a hard question's conditions single out an entity."""
    most_rows = 1 if seeks_a_kind(plan) else 2 if plan.target else 3
    return bool(plan.sides) or len(plan.constraints) <= most_rows


def asks_for_the_entity(plan: Plan) -> bool:
    """True of 영화는? and 이 영화의 제목은?, but not of 영화의 감독은?."""
    if not plan.target or not plan.ask or plan.ask_kind in ("date", "time", "quantity", "phone"):
        return False
    rest = _NO_CONTENT.sub(" ", plan.ask.rpartition(plan.target)[2].partition(" ")[2])
    return plan.target in plan.ask and set(content_words(rest)) <= _NAME_WORDS | GENERIC


def asked_of(plan: Plan) -> list[Asked]:
    """One for each side of a comparison, or else one."""
    ask = ask_text(plan)
    if ask is None:
        return []
    question = _without([*plan.urls], plan.problem)
    others = [[other for other in plan.sides if other != side] for side in plan.sides] or [[]]
    sentence = asking_sentence(plan) if plan.ask else ask
    main = question if is_everyday(plan) and ask in plan.problem else ask
    return [
        _asked(_without(rest, question), _without(rest, main), ask, sentence, plan.ask_kind, plan.ask_unit)
        for rest in others
    ]


def _without(parts: list[str], text: str) -> str:
    for part in parts:
        text = text.replace(part, " ")
    return text


@lru_cache(maxsize=32)
def _asked(question: str, main: str, ask: str, sentence: str, kind: str, unit: str) -> Asked:
    terms = {term: _CONDITION_WEIGHT * weight for term, weight in terms_of(_wording(question)).items()}
    terms |= dict.fromkeys(sorted(bigrams(_wording(main))), _SPELLING_WEIGHT) | _by_place(_wording(main))
    synonyms: dict[Term, tuple[str, ...]] = {word: group for group in _SYNONYMS for word in group if word in terms}
    ask = normalize(cleaned(ask))
    noun, particle = _noun_and_particle(ask)
    if kind == "any":
        likely = (k for k, sign in _LIKELY_KINDS.items() if re.search(sign, noun) or _asks_with(sign, ask))
        kind = next(likely, "person" if is_among(noun, PERSONS) else kind)
        unit = "년" if noun == "해" else unit
    ordinals = (value for value in find_values(sentence) if isinstance(value, Quantity) and value.ordinal)
    places = [int(value.amount) for value in ordinals if not value.unit]
    return Asked(normalize(question), terms, synonyms, kind, unit, noun, particle, places[-1] if places else None)


def _by_place(text: str) -> dict[Term, float]:
    """A question names its topic first, and ends with what it wants to know of it."""
    letters = name_key(text)
    places = {term: letters.rfind(term) / len(letters) if isinstance(term, str) else 0.5 for term in terms_of(text)}
    return {term: weight * (1 + _LATE_GAIN * (places[term] - 0.5)) for term, weight in terms_of(text).items()}


def _asks_with(sign: str, ask: str) -> bool:
    return any(re.match(sign, word) for word in _QUESTION_WORD.findall(ask))


def _wording(text: str) -> str:
    return _NO_CONTENT.sub(" ", normalize(cleaned(text)))


def _noun_and_particle(ask: str) -> tuple[str, str]:
    if counter := _COUNTER.search(ask):
        return analyze(f"2{counter[1]}")[1].surface, ""
    word = _QUESTION_WORD.search(ask)
    if word and word[0] in ("어느", "어떤", "무슨"):
        return _noun_with_particle("".join(ask[word.end() :].split()[:1]))
    if word and ask[word.end() :].strip(" ?."):
        return "", "가" if word[0] == "누가" else _noun_with_particle(word[0])[1]
    nouns = (_noun_with_particle(each)[0] for each in reversed(_NO_CONTENT.sub(_kept_noun, ask).split()))
    return next((noun for noun in nouns if noun and noun not in _NAME_WORDS), ""), ""


def _kept_noun(match: re.Match[str]) -> str:
    return match[0] if match[0][0] in "것곳" else " "


def _noun_with_particle(word: str) -> tuple[str, str]:
    morphemes = analyze(word)
    particle = next((m for m in morphemes if m.tag.startswith(("J", "VCP"))), None)
    marks = particle.surface if particle and particle.tag.startswith("JK") else ""
    return name_key(word[: particle.start if particle else None]), marks
