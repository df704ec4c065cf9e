"""Names of entities: in titles, as the topic of a sentence, and as labels."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from danseo.korean.brackets import CLOSING, OPENING, TITLE
from danseo.korean.morphemes import Morpheme, analyze
from danseo.korean.text import normalize

_BRACKETED = re.compile(TITLE + r"|[‘'\"“][^’'\"”]{1,40}[’'\"”]")
_OPENS_WORK = OPENING.replace("「", "")
_SITE_SUFFIX = re.compile(r" +(?:[-–—|>]|::) +[^-–—|>]{1,24}$| +: +\S* ?(?:블로그|카페|뉴스|지식\w*|검색)$")
_GLOSS = re.compile(r" ?\(([^()]*)\)")
_HANGUL_OR_DIGIT = re.compile(r"[가-힣\d]")
_NO_LETTER = re.compile(r"[\W_]+")
_MARKED_WORD = re.compile(r"(?<!\S)\S+[은는이가](?=[ ,])")
_AFTER_NAME = re.compile(rf"[({CLOSING}]|(?:은|는|이|가|이란|란)(?![가-힣])")
_TOPIC_REACH = 60
_TOPIC_PARTICLE = re.compile(r"(?: ?\([^()]*\))? ?(은|는|이|가|도|의|에는|에서는|역시|또한)(?![가-힣])")

# The last word of a heading or label that names a side of something, not a thing.
_FIELD = re.compile(
    "(?:개요|소개|설명|내용|정보|안내|공지|공고|사항|소식|뉴스|자료|게시판|목록|상세|보기|검색|결과|질문|답변|문의|참고|기타|비고|"
    "요약|본문|제목|이름|명칭|목차|차례|서문|줄거리|배경|목적|역사|연혁|생애|경력|학력|활동|수상|평가|특징|구성|현황|"
    "대상|자격|조건|요건|기준|방법|절차|서류|기간|기한|일정|일시|일자|날짜|시간|장소|위치|주소|소재지|지역|전화|연락처|"
    "금액|비용|요금|가격|정가|판매가|할인가|예산|규모|인원|수량|한도|혜택|쪽수|페이지|분량|크기|무게|면적|높이|길이|"
    "저자|지은이|옮긴이|역자|출판사|감독|각본|출연|주연|제작|배급|장르|분류|분야|등급|국가|국적|언어|소속|직업|출생|사망|"
    "주최|주관|후원|담당|부서|작성자|첨부|파일|조회|isbn|(?:발행|출간|출판|출시|개봉|설립|등록|작성|게시|공고|시행|마감|수정)일?)$"
)

_COLLECTION = re.compile(r"(?:모음|추천|목록|리스트|순위|결산|소식|뉴스|\d선|[것곳품화책]들)$|(?:best|top|베스트)\d")
_RELATIVE = re.compile(r"속편|후속|전작|원작|리메이크|외전|계열사|자회사|가족|동명|관련|같이 ?보기")
_MEDIUM = re.compile(r"영화(?![제상관사])|드라마|소설|만화|웹툰|애니메이션|뮤지컬|연극|게임")


class Name(NamedTuple):
    text: str
    qualifier: str = ""


class Topic(NamedTuple):
    """The named entity that a sentence opens with."""

    name: str
    particle: str
    kind: str
    """See `kind_of`."""


def name_key(text: str) -> str:
    """Letters and digits only, so that spacing and brackets do not keep two spellings apart."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


def parse_title(title: str) -> Name:
    """The name in a title, without the site's suffix, brackets and glosses in Hanja or Latin letters."""
    text = _SITE_SUFFIX.sub("", normalize(title))
    qualifiers = [gloss for gloss in _GLOSS.findall(text) if _HANGUL_OR_DIGIT.search(gloss)]
    text = _GLOSS.sub("", text).strip() or text
    if whole := _BRACKETED.fullmatch(text):
        text = whole[0][1:-1]
    return Name(text.strip("[] "), " ".join(qualifiers))


def bracketed_names(text: str) -> list[str]:
    return [parse_title(match[0][1:-1]).text for match in _BRACKETED.finditer(text)]


def is_field_name(label: str) -> bool:
    return bool(_FIELD.search(name_key(label)))


def is_collection_title(title: str) -> bool:
    return bool(_COLLECTION.search(name_key(title)))


def relative_in(heading: str) -> str | None:
    """The word that makes a section one about something related: 속편, 자회사."""
    found = _RELATIVE.match(heading)
    return found[0] if found else None


def media_in(text: str) -> list[str]:
    """The kinds of work that a text names. One title is often borne by a novel, a film and a drama."""
    return _MEDIUM.findall(text)


def work_titles(text: str) -> list[str]:
    """The bracketed titles, without quotations and without 「」, in which notices cite laws."""
    return [bracketed_names(match[0])[0] for match in _BRACKETED.finditer(text) if match[0][0] in _OPENS_WORK]


def kind_of(name: str) -> str:
    """`person`, or else the last syllable, which things of one kind share: 역, 산, 사."""
    is_person = 2 <= len(name) <= 4 and _analyze_word(name)[-1].meaning == "인명"
    return "person" if is_person else name[-1:]


def topic_of(sentence: str, sought: str | None = None) -> Topic | None:
    """The title or proper name that the sentence is about, if it opens with one.

    Any phrase of two or three words counts as a name behind `sought`, the kind of thing in question: 영화 겨울 정원은.
    """
    candidates = _MARKED_WORD.finditer(sentence, 0, _TOPIC_REACH)
    subject = next((word for word in candidates if _is_subject(word[0])), None)
    title = _BRACKETED.search(sentence, 0, _TOPIC_REACH + 80)
    if title and (subject is None or title.start() < subject.end()):
        particle = _TOPIC_PARTICLE.match(sentence, title.end())
        if particle and (particle[1] != "의" or sentence.count(" ", 0, title.start()) <= 1):
            return Topic(bracketed_names(title[0])[0], particle[1], "work")
    if subject is None:
        return None
    phrase, marker = _GLOSS.sub("", sentence[: subject.end() - 1]), subject[0][-1]
    if sought and (named := re.match(rf"(?:\S+ )?{re.escape(sought)} (\S+(?: \S+){{1,2}})$", phrase)):
        return None if is_field_name(named[1]) else Topic(named[1], marker, sought)
    name = _proper_name(phrase.split()[-2:])
    return Topic(name, marker, kind_of(name)) if name else None


def introduces(sentence: str, name: str) -> bool:
    """Whether the sentence has `name` as its topic, in brackets, or with a gloss."""
    key, words = name_key(name), name.split()
    # A foreign name is given in full there: 윌리스 해빌랜드 캐리어 for 윌리스 캐리어.
    if len(words) == 2 and sentence.startswith(f"{words[0]} ") and f" {words[1]}(" in sentence[:_TOPIC_REACH]:
        return True
    stops = _AFTER_NAME.finditer(sentence) if key and key in name_key(sentence) else ()
    return any(name_key(sentence[: stop.start()]).endswith(key) for stop in stops)


def _is_subject(word: str) -> bool:
    if not word[-2].isalnum():
        return True
    *stem, particle = _analyze_word(word)
    return bool(stem) and particle.tag in ("JKS", "JX") and not stem[-1].last_tag.startswith(("J", "E", "MA", "V"))


def _proper_name(words: list[str]) -> str | None:
    """The last word of a noun phrase if it holds a proper noun, or the person before a title: 김하늘 선수."""
    if words and _analyze_word(words[-1])[0].tag == "NNP":
        return words[-1]
    is_titled_person = len(words) == 2 and len(words[0]) >= 3 and kind_of(words[0]) == "person"
    return words[0] if is_titled_person else None


@lru_cache(maxsize=4096)
def _analyze_word(word: str) -> list[Morpheme]:
    """A word at a time, since every sentence of a page is looked at and most of its words do not matter here."""
    return analyze(word)
