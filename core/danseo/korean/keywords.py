"""The terms that a searcher would type, and how telling each is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from danseo.korean.morphemes import NOUN_TAGS, Morpheme, analyze
from danseo.korean.words import QUOTED, word_set

_FILLER = word_set(
    "해당 다음 아래 조건 만족 충족 특정 관련 기준 이름 제목 명칭 사람 인물 경우 이상 이하 미만 초과 이전 이후 당시"
    " 현재 최근 최신 처음 마지막 각각 모두 가운데 하나 정도 사이 동안 내용 정답 형식 존재 포함 진행 사용 확인 대상"
    " 동일 정확 대부분 나중 자신 본인 경험 무엇 며칠 얼마 여부 바로 가능 비슷 유일 과거 한때 이번 기타 일부 전체"
    " 서로 실제 표시 표기 기재 등장 방금 그중 다양 오래 순서 차례 번째 원문 근처"
)
_COMMON = word_set(
    "한국 대한민국 우리나라 국내 해외 지역 작품 활동 출연 프로그램 발표 소개 공개 기록 위치 소속 회사 제품 운영"
    " 참여 정보 항목 페이지 사이트 홈페이지 공식 목록 번호 날짜 시간 결과 단어 글자 숫자 종류 유명 주요 시작 제공"
    " 기반 대표 남자 여자 남성 여성 배우 멤버 그룹 교수 연구 논문 저자 개수 의미 사실 상태 부분 과정 방법 이용"
    " 연속 최초 최대 최종"
)
_LEXICAL_SYLLABLES = word_set("빵 책 산 강 섬 절 역 꽃 술 곡 시 법 앱 왕 탑 새 쌀 밥 떡 닭 춤 칸")
_TERM_TAGS = NOUN_TAGS | {"SN", "XPN"}
_SUFFIX_TAGS = _TERM_TAGS | {"NNBC", "NR", "XSN"}
_GRAMMATICAL_SUFFIXES = frozenset({"들", "님", "씩", "쯤", "끼리"})
_FOLLOWS_NOUNS = re.compile(r"받|당하|시키|되|하|있|없|같|드리|넘|맞|많|높|낮|중$|등$|간$|때문|뿐|것|거$")
_JOINERS = frozenset(".,-–~/%+&#'’:")
_DOTTED_DATE = re.compile(r"(?<![\w.])((?:1[89]|20)\d\d)[./-] ?0?(\d\d?)[./-] ?0?(\d\d?)(?!\d)\.?")
_SUPERLATIVE = re.compile(r"(?<!\S)(?:가장|제일) [가-힣]{0,3}[은는큰긴린른싼된](?= )")
_PART_OF_ERA = re.compile(r"(?:(?<=\d년대)|(?<=\d세기)) ?(?:(?:[초중후전]|초중|중후)반|[초중후말][기엽])생?")
_ERA = re.compile(r"\d+(?:년대|세기)생?")
_BORN = re.compile(r"(?<!\S)태어[나난났][가-힣]*")
_COPULA_AFTER_UNIT = re.compile(r"(?<=[\d만억천][원명개위대세])인$")
_DATE_TERM = re.compile(r"(?:\d{3,4}[-~–])?\d{3,4}년\S*|\d\d년|\d\d?월|\d\d?일|(?:1[89]|20)\d\d")
_LONGEST_PHRASE = 4
_LONGEST_TITLE = 6
_LONGEST_TERM = 40


@dataclass(frozen=True)
class Phrase:
    """Terms that stand side by side in the text, and that a page is likely to have side by side too."""

    terms: tuple[str, ...]
    weight: float
    """How far it narrows a search: titles and names most, the nouns of any page least."""
    is_value: bool = False
    """A date or a quantity, which pages spell in many ways."""

    @property
    def is_era(self) -> bool:
        return all(map(_ERA.fullmatch, self.terms))


class _Term(NamedTuple):
    text: str
    start: int
    end: int
    weight: float
    is_verb: bool


def keywords(text: str) -> list[str]:
    """A searcher's terms, in text order."""
    return list(dict.fromkeys(term for phrase in phrases(text) for term in phrase.terms))


def phrases(text: str) -> list[Phrase]:
    """The phrases of a text in order, without particles, endings and filler."""
    text = _BORN.sub("출생", _DOTTED_DATE.sub(r"\1년 \2월 \3일", text))
    text = _PART_OF_ERA.sub("", text)
    titles = [title for title in QUOTED.finditer(text) if len(title[0].split()) <= _LONGEST_TITLE]
    found = [(title.start(), _title(title[0][1:-1])) for title in titles]
    found += [(best.start(), Phrase(tuple(best[0].split()), 1.2)) for best in _SUPERLATIVE.finditer(text)]
    hidden = {place for title in titles for place in range(*title.span())}
    terms = [term for term in _terms(text) if term.start not in hidden]
    found += [(run[0].start, _phrase(run)) for run in _runs(text, terms)]
    return [phrase for _, phrase in sorted(found, key=lambda pair: pair[0]) if phrase.terms]


def _title(inside: str) -> Phrase:
    words = (word.strip("()[],.!?\"'") for word in re.sub(r"[()]", " ", inside).split())
    return Phrase(tuple(word[:_LONGEST_TERM] for word in words if any(map(str.isalnum, word))), 6)


def _phrase(run: list[_Term]) -> Phrase:
    weights = sorted((term.weight for term in run), reverse=True)
    is_value = all(term.text[0].isdigit() for term in run)
    return Phrase(tuple(term.text for term in run), weights[0] + sum(weights[1:2]) / 2, is_value)


def _runs(text: str, terms: list[_Term]) -> Iterator[list[_Term]]:
    run: list[_Term] = []
    for term in terms:
        if run and (len(run) == _LONGEST_PHRASE or not _are_neighbours(text, run[-1], term)):
            yield run
            run = []
        run.append(term)
    if run:
        yield run


def _are_neighbours(text: str, one: _Term, other: _Term) -> bool:
    dates = {bool(_DATE_TERM.fullmatch(term.text) or _ERA.fullmatch(term.text)) for term in (one, other)}
    return text[one.end : other.start] == " " and len(dates) == 1 and not other.is_verb


def _terms(text: str) -> Iterator[_Term]:
    for nouns, following_tag in _noun_runs(analyze(text)):
        start, end = nouns[0].start, nouns[-1].end
        term = _COPULA_AFTER_UNIT.sub("", text[start:end][:_LONGEST_TERM])
        is_too_short = len(term) == 1 and term not in _LEXICAL_SYLLABLES and not term.isdigit()
        if not (is_too_short or term in _FILLER or (term.endswith("번째") and not term[0].isdigit())):
            is_verb = following_tag in ("XSV", "XSA")
            yield _Term(term, start, end, _weight(term, nouns, is_verb), is_verb)


def _noun_runs(morphemes: list[Morpheme]) -> Iterator[tuple[list[Morpheme], str]]:
    """The nouns of each word, which the analyser may have split at will, and the tag that follows them."""
    run: list[Morpheme] = []
    for place, morpheme in enumerate(morphemes):
        following = morphemes[place + 1] if place + 1 < len(morphemes) else None
        touches = bool(run) and run[-1].end == morpheme.start
        if touches and _continues(morpheme, following):
            run.append(morpheme)
            continue
        if run:
            yield run, morpheme.first_tag if touches else ""
        run = [morpheme] if _opens(morpheme, following) else []
    if run:
        yield run, ""


def _is_glued_to_noun(morpheme: Morpheme, following: Morpheme | None) -> bool:
    return following is not None and following.start == morpheme.end and following.tag in NOUN_TAGS | {"SN"}


def _opens(morpheme: Morpheme, following: Morpheme | None) -> bool:
    is_part_of_name = not morpheme.tag.startswith(("S", "J", "E")) and _is_glued_to_noun(morpheme, following)
    return morpheme.tag in _TERM_TAGS or morpheme.tag == "UNKNOWN" or morpheme.surface == "높이" or is_part_of_name


def _continues(morpheme: Morpheme, following: Morpheme | None) -> bool:
    if morpheme.tag in _SUFFIX_TAGS:
        return morpheme.surface not in _GRAMMATICAL_SUFFIXES
    if morpheme.tag.startswith("S"):
        joins = following is not None and following.tag in ("SN", "SL") and following.start == morpheme.end
        return morpheme.surface == "%" or (morpheme.surface in _JOINERS and joins)
    if morpheme.tag in ("VV", "VA", "NNB", "NP", "IC", "MAG"):
        return not _FOLLOWS_NOUNS.match(morpheme.surface)
    # No grammar stands in the middle of a word: 술익는집 and 대한불교 are names that the dictionary lacks.
    return _is_glued_to_noun(morpheme, following)


def _weight(term: str, nouns: list[Morpheme], is_verb: bool) -> float:
    if term in _COMMON:
        return 0.7
    if is_verb and len(term) < 4:
        return 1
    if _DATE_TERM.fullmatch(term):
        return 3 if len(term) > 3 else 1.5
    if term[0].isdigit():
        return min(1.2 + len(term) * 0.5, 4)
    is_name = any(noun.tag in ("NNP", "SL") for noun in nouns)
    return min(1 + len(term) * 0.45, 4) + (1.5 if is_name else 0)
