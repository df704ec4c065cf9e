"""A question that leaves its subject to an earlier one: 그럼 작년은?"""

import re

from danseo.korean.question.asks import has_wh_word
from danseo.korean.question.lexicon import ATTRIBUTES, MEASURES
from danseo.korean.text import normalize
from danseo.korean.words import Role, Word, word_set, words_of

_POINTS_BACK = re.compile(
    r"(?:그|이|저)$|(?:그|이|저)(?:거|것|건|게|걸|곳|때|중)(?:[은는이가을를도의에야]|에서)?$|(?:거기|여기|걔)[는가서]?$"
)
_TIME = re.compile(
    r"\d+(?:년도?|월|일)|(?:재?작|내후?|금)년|(?:지난|이번|다음|저번)[해달주]?|올해|어제|오늘|내일|지금|현재|요즘"
)
_EMPTY_NOUNS = word_set("것 거 건 게 곳 사람 기사 글 링크 페이지 사실 진짜 정말 전 후 해 달 주 명 개 시")
_NO_SUBJECT = ATTRIBUTES | MEASURES | _EMPTY_NOUNS
_LONGEST = 60


def lacks_subject(text: str, *, beside_url: bool = False) -> bool:
    """True if a cleaned question has nothing but pointers, dates, question words and what is wanted.

    Beside a URL, a question points at it without any word that says so: 요약해줘.
    """
    if len(text) > _LONGEST:
        return False
    words = words_of(normalize(text))
    leans_back = any(_POINTS_BACK.match(w.form) or has_wh_word([w]) or w.role is Role.TOPIC for w in words)
    # The analyser reads many a title as a verb or an adverb, so only their place shows that they are none.
    asks_from = next((place for place, word in enumerate(words) if has_wh_word([word])), len(words) - 1)
    has_subject = any(_could_be_subject(word, is_asking=place >= asks_from) for place, word in enumerate(words))
    return (leans_back or beside_url) and not has_subject


def _could_be_subject(word: Word, *, is_asking: bool) -> bool:
    if has_wh_word([word]) or _POINTS_BACK.match(word.form) or _TIME.fullmatch(word.noun):
        return False
    is_plain_verb = word.is_verb and not word.is_copula and not word.is_name
    is_grammar = "MAJ" in word.tags or (is_asking and (is_plain_verb or word.role is Role.ADVERB))
    return not (is_grammar or word.noun in _NO_SUBJECT)
