"""The words of a notice that are known to add nothing, and the verbs that its labels stand for."""

import re
from typing import Literal

from danseo_rules.grammar.parser import letters
from danseo_rules.grammar.tree import Clause, Mood

_FORM_WORDS = (
    "기간|일시|일자|일정|날짜|시간|시각|장소|인원|방법|내용|사항|구분|규모|금액|현황|정보|안내|번호|전화|연락처|"
    "가격|이용"
)
_EMPTY = re.compile(
    rf"(?:{_FORM_WORDS}|매주|매일|매년|부터|까지|입니다|이다|에서|으로|"
    rf"[총일자지처수명액비료임함됨은는이가을를에의로및등와과])*"
)
_UNREAD_MARK = re.compile(r"[^\w\s.,·:~∼〜–\-/()\[\]☎'\"‘’“”《》〈〉「」『』<>]|~~")
_PLAIN_ASIDE = re.compile(
    r"[월화수목금토일](?:요일)?|선착순|[^가-힣?→]*|(?:[가-힣]{2} ?[\d,.]+[가-힣%]{1,4}[,/ ]*){2,}|\d+[일주]간|"
    r"(?:부가세|VAT) 포함"
)
_COUNTED_MEMBER = re.compile(r"(?:[가-힣]{2,6} ?)?\d[\d,.]* ?[가-힣a-z%\d]{1,4}(?: [가-힣]{1,5})?")
_IMPLIED = {
    "장소|위치|주소|소재지": "열다 개최 진행 실시 있다 위치 소재 곳 하다 행사",
    "기간|일시|일정|일자|날짜|시간|일$": "열다 개최 진행 실시 하다 날짜 일시 기간 시간 일정 행사",
    "방법": "하다 진행 받다",
    "인원|정원": "뽑다 인원",
    "문의|연락처": "전화 번호 전화번호 연락처",
    "가격|요금|비$|료$": "가격 요금 비용",
}
_CATALOGUE = frozenset(
    {"쪽수", "분량", "페이지", "저자", "지은이", "출판사", "발행처", "발행일", "출간일", "장르", "분류", "정가"}
)
_START = re.compile("시작|개시|개막")
_END = re.compile("마감|종료|기한|폐막|끝나다")


def is_empty(rest: str) -> bool:
    """Whether only particles, punctuation and the words of any form are left."""
    return not _UNREAD_MARK.search(rest) and bool(_EMPTY.fullmatch(letters(rest)))


def is_plain_aside(text: str) -> bool:
    """A weekday, an address, a length of time or a breakdown into parts."""
    return bool(_PLAIN_ASIDE.fullmatch(text.strip()))


def is_member(item: str, *, has_number: bool) -> bool:
    return bool(_COUNTED_MEMBER.fullmatch(item)) or (not has_number and item.isalpha())


def is_remark(label: str, value: str) -> bool:
    return letters(label) in ("비고", "상태", "참고", "결과", "조건") and letters(value) not in ("완료", "확정", "정상")


def is_catalogue(label: str) -> bool:
    """Whether a label only files a fact about a work, so that its value may be claimed alone: 312쪽."""
    return letters(label) in _CATALOGUE


def implies(labels: str, word: str) -> bool:
    return any(word in words.split() and re.search(label, labels) for label, words in _IMPLIED.items())


def stems(word: str) -> set[str]:
    """개봉일 is the date under the label 개봉."""
    return {word[:-1]} if len(word) > 2 and word[-1] in "일수" else set()


def edge_of(word: str) -> Literal["from", "until"] | None:
    """Which end of a range a word names."""
    return "from" if _START.search(word) else "until" if _END.search(word) else None


def polarity_word(clause: Clause) -> re.Pattern[str] | None:
    """The word that a field needs for a claim of possibility, existence or denial."""
    if Mood.ABILITY in clause.moods:
        return re.compile("불가능?" if clause.negated else "(?<!불)가능")
    if clause.negated:
        return re.compile("없음" if clause.has_verb({"있다"}) else "(?:하지 ?)?않음|안 ?[함됨]")
    return re.compile("필수") if Mood.DUTY in clause.moods else None
