"""The kind of value that a question asks for."""

import re
from typing import Literal, NamedTuple

from danseo.korean.question.asks import has_wh_word
from danseo.korean.question.cleaning import cleaned
from danseo.korean.question.framing import without_request
from danseo.korean.question.lexicon import KINDS, MEASURES, PERSONS, is_among
from danseo.korean.text import normalize, sentences
from danseo.korean.words import QUOTED, Role, Span, words_of

Kind = Literal["date", "time", "quantity", "person", "place", "name", "phone", "any"]


class AskedKind(NamedTuple):
    kind: Kind
    unit: str = ""
    """For a date, how exact it must be (년, 월, 일). For a quantity, its unit as `korean.quantities` spells it."""


_ANY = AskedKind("any")
_LASTING = r" ?(?:만에|만인|간|동안|째|차|후|뒤|전|이나|을|이 지나|걸|연속)"
# At each question word, the first pattern that fits. None leaves it to the noun that is asked about.
_BY_QUESTION_WORD: dict[str, AskedKind | None] = {
    r"몇 ?년 ?몇 ?월 ?(?:며칠|몇 ?일)|몇 ?월 ?(?:며칠|몇 ?일)": AskedKind("date", "일"),
    r"(?:몇 ?년 ?)?몇 ?월": AskedKind("date", "월"),
    rf"몇 ?년(?={_LASTING})": AskedKind("quantity", "년"),
    r"몇 ?년(?:도|생|에|부터|까지)|(?:어느|무슨) (?:해(?=[에인였])|연도)": AskedKind("date", "년"),
    rf"(?:며칠|몇 ?일)(?={_LASTING})": AskedKind("quantity", "일"),
    r"(?:며칠|몇 ?일)(?:에|부터|날)": AskedKind("date", "일"),
    r"몇 ?시(?!간|즌)(?: ?몇 ?분)?": AskedKind("time"),
    r"몇 ?번으로(?= (?:전화|연락|문의))": AskedKind("phone"),
    r"몇 ?대 ?몇|몇 ?(?:세기|년대)": _ANY,
    r"몇 ?(?:년|일|번(?! ?째))|며칠": None,
    r"(?P<counted>몇) ?": AskedKind("quantity"),
    r"언제(?!나|든)": AskedKind("date"),
    r"얼마(?!나| 전| 후)|얼마나(?= ?(?:되|돼|됐|됩|걸))": AskedKind("quantity"),
    r"누가(?![가-힣])": AskedKind("person"),
    r"어디(?:서|에서|에 (?:있|위치))": AskedKind("place"),
    r"왜(?![가-힣])|어째서|얼마나|어떻게(?! ?[되돼됩])|어때|어느|어떤|무슨": _ANY,
    r"누구|무엇|뭐|뭔|어디|어떻게": None,
}
_QUESTION_WORD = rf"(?<![가-힣])(?!몇몇)(?:{'|'.join(_BY_QUESTION_WORD)})"
# A question without these syllables need not wait for that pattern to compile.
_OPENS_QUESTION_WORD = frozenset("몇며언얼누어왜무뭐뭔")
_BY_NOUN = {
    r".*(?:연도|년도)": AskedKind("date", "년"),
    r"날짜|생년월일|생일|.*(?:마감|개봉|발표|출시|발매|발행|출간|설립|창립|개관|개통|시행|시작|종료)일자?": AskedKind(
        "date", "일"
    ),
    r"시각": AskedKind("time"),
    r".*(?:전화|팩스)번호": AskedKind("phone"),
    r"나이": AskedKind("quantity", "세"),
    r"이름|제목|명칭|성명|본명": AskedKind("name"),
    r"장소|소재지|출생지|고향": AskedKind("place"),
}
_SEVERAL = re.compile(r"[와과랑] |하고 |, |및|각각")


def asked_kind(question: str, ask: str | None) -> AskedKind:
    """What `ask`, or else the question's last sentence, wants. `any` unless that is sure.

    `person` is whatever 누구 asks for, which may be a team. A `date` without a unit (언제) may be a time of day.
    """
    whole = normalize(cleaned(question))
    text = normalize(cleaned(ask)) if ask else "".join(sentences(whole)[-1:])
    if f"과 {text}" in whole or f"와 {text}" in whole:
        # The ask is only the last of several things that are wanted.
        return _ANY
    text = QUOTED.sub("표제어", text).replace("전화 번호", "전화번호")
    found = [] if _OPENS_QUESTION_WORD.isdisjoint(text) else list(re.finditer(_QUESTION_WORD, text))
    if len(found) > 1 or "아니면" in text:
        return _ANY
    if found and (kind := _by_question_word(text, found[0])):
        return kind
    before = words_of(text[: found[0].start()]) if found else without_request(words_of(text))
    if found and len(text[found[0].start() :].split()) > 2:
        # In 이 학교는 무엇을 처음 열었나, the noun before the question word is not what is asked.
        return _ANY
    return _by_noun(before, text[found[0].start() :] if found else "", whole)


def _by_question_word(text: str, word: re.Match[str]) -> AskedKind | None:
    if word["counted"]:
        # Most plans need not wait for the patterns of amounts.
        from danseo.korean.quantities import find_quantities

        counted = find_quantities("2 " + text[word.end() :].replace("야", " "))[:1]
        unit = counted[0].unit if counted else ""
        # 몇 분 also counts people.
        return AskedKind("quantity", "" if re.match(r"분(?:이|[^가-힣]|$)", text[word.end() :]) else unit)
    return next(kind for pattern, kind in _BY_QUESTION_WORD.items() if re.match(pattern, text[word.start() :]))


def _by_noun(words: Span, question_word: str, question: str) -> AskedKind:
    if not words or words[-1].is_verb or any(_SEVERAL.search(f"{word.text} ") for word in words[-3:-1]):
        return _ANY
    noun = words[-1].noun
    if words[-1].role is Role.OBLIQUE or re.match(r"(?:무엇|뭐|누구|어디)(?:[을를와의에로]|으로|랑)", question_word):
        return _ANY
    if kind := next((kind for pattern, kind in _BY_NOUN.items() if re.fullmatch(pattern, noun)), None):
        return kind
    if is_among(noun, MEASURES) and not words[-1].is_known_name and not noun.endswith("거리"):
        return AskedKind("quantity")
    # 은행이 뭐야? and 이순신 장군은 누구야? want a description. Only what is described first wants a name.
    is_described = (
        any(word.is_verb and not has_wh_word([word]) for word in words_of(question)[:-1])
        and not words[-1].is_known_name
    )
    if is_described and is_among(noun, KINDS) and not question_word.startswith(("몇", "며칠", "어떻")):
        return AskedKind("person" if noun in PERSONS else "name")
    return _ANY
