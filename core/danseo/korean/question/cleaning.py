"""What is taken out of a question before it is read: URLs, chatter, and how to write the answer."""

import re
import unicodedata

from danseo.korean.question.lexicon import ATTRIBUTES, MEASURES, WH_STEMS
from danseo.korean.words import QUOTED

_URL = re.compile(r"(?:https?://|(?<![A-Za-z\d.@])www\.)[^\s<>\"“”‘’《》〈〉「」『』`]+", re.IGNORECASE)
# A path may be in Hangul, so only 에서 counts as a particle after Hangul.
_PARTICLE = re.compile(r"(?:(?<=[A-Za-z\d)])(?:에서|에|[은는이가을를의와과]|이?랑|으?로)|(?<=[가-힣])에서)[는도]?$")
_MENTION = re.compile(
    rf"[(<]?(?:{_URL.pattern})>?(?: ?(?:에서는?|에|[은는을를의와과]|이?랑)(?!\S))?"
    r"(?: (?:나온|있는|따르면|보면)(?!\S))?",
    re.IGNORECASE,
)

# Each letter as it is typed, and as NFKC leaves it.
_LAUGHTER = "ㅋㅎㅠㅜ\u110f\u1112\u1172\u116e"
_START = r"(?:^|(?<=[.?!] ))"
_INTERJECTION = (
    r"야|얘|아|어|음+|흠+|헐|우?와|저기요?|있잖아요?|안녕(?:하세요)?|아니|그럼|그러면"
    r"|(?:(?:진짜|갑자기|그냥) )?궁금(?:한데요?|해서 그러는데요?|한 ?게 있는데요?)|질문이? 있(?:는데요?|어요?|습니다)"
)
_FILLER = r"혹시|근데|도대체|제발|걍|암튼"
_CHATTER = (
    rf"[{_LAUGHTER}]{{2,}}|(?<=[가-힣?!])[{_LAUGHTER}]|(?<!\S)[{_LAUGHTER}](?!\S)|[ㄷㅇㄱ]{{2,}}(?!\w)",
    r"\^\^|;;+|(?<=[가-힣?!])~+(?= ?$|[?!])|[\U0001f300-\U0001faff\ufe0f]",
    rf"{_START}(?:(?:{_INTERJECTION}|{_FILLER})(?:[,!~.]+ ?| |$))+",
    # A closing 좀 stands for 알려줘, and is read as a request.
    rf"(?<!\S)(?:{_FILLER}|좀(?= \w)|(?:진짜|대체|그냥)(?= (?:{WH_STEMS})))(?![\w'’])",
    r"(?<= )(?:미리 )?(?:감사(?:합니다|해요)|고마워요?|고맙습니다)[.!~]*$",
    rf"{_START}부탁(?:해요?|합니다|드려요|드립니다)[.!~]*$",
)

_ANSWER = (
    r"(?:답[하해변]|대답|적[어으]|쓰[시세라]|써|표기|표시|나타내|알려|말[하해]|구[하해]|작성|출력|입력|정리|계산)"
    r"(?![되돼됐]|\S*(?: 주)?[한된는진던준] )"
)
_BEFORE_ANSWER = rf"(?= ?[?.]?$| {_ANSWER}| (?:{WH_STEMS})| ['\"(]?YY)"
_WANTED = "|".join([*sorted(ATTRIBUTES | MEASURES), "일"])
_FORMATS = (
    r"\((?=[^()]{0,60}(?:(?:형식|형태|단위)으?로|답[하변]|답은|반올림|소수점|YY|예시? ?:))[^()]{1,80}\)",
    r"""['"‘“]?(?<![A-Za-z])(?:YY|yy|HH:)[YMDHSymdhs년월일./: -]{0,20}[YMDSymds년월일]['"’”]?"""
    rf"(?: ?형[식태])?(?:으?로)?{_BEFORE_ANSWER}",
    rf"(?<!\S)소수점? (?:\S{{1,6}} ){{1,2}}?\S{{0,3}}자리(?:까지|에서|로)(?: (?:반올림|버림|올림)\S*)?{_BEFORE_ANSWER}",
    rf"(?<!\S)(?:\S{{1,20}} (?:형식으로|단위로)|(?:\S{{1,8}} 단위의? )?(?:숫자|정수)(?:로만?|만))(?= {_ANSWER})",
    rf"(?<!\S)한 (?:단어|줄|문장)으?로(?= {_ANSWER})",
    r"(?<!가장 )(?<!제일 )(?<![이가] )(?<!\S)정확한"
    rf"(?= (?:\S+ ){{0,2}}\S*(?:{_WANTED})[은는이가을를]?{_BEFORE_ANSWER})",
    rf"(?<!\S)정확(?:히|하게)(?= (?:{WH_STEMS}))",
)
# Few questions have a format, and the others need not wait for its patterns to compile.
_MAY_HAVE_FORMAT = re.compile(r"\(|YY|yy|HH:|소수|형식|단위|숫자|정수|한 (?:단어|줄|문장)|정확")


def urls_in(question: str) -> list[str]:
    """Each URL once, without the punctuation and particle that the sentence puts after it."""
    found = (_address(match[0]) for match in _URL.finditer(unicodedata.normalize("NFC", question)))
    return list(dict.fromkeys(f"https://{url}" if url[:4].lower() == "www." else url for url in found))


def cleaned(question: str) -> str:
    """The question without URLs, chatter and answer formats. Quoted titles and line breaks stay."""
    text = _MENTION.sub(_stop, unicodedata.normalize("NFC", question))
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    asides = "|".join(_CHATTER + _FORMATS if _MAY_HAVE_FORMAT.search(text) else _CHATTER)
    text = re.sub(rf"(?m){asides}|(?P<quoted>{QUOTED.pattern})", lambda match: match["quoted"] or " ", text)
    return re.sub(r" +(?=[ ?])", "", text)


def _address(written: str) -> str:
    url = _PARTICLE.sub("", written.rstrip(".,;:!?'"))
    for opening, closing in ("()", "[]"):
        if url.count(closing) > url.count(opening):
            url = url[: url.rindex(closing)]
    return url


def _stop(url: re.Match[str]) -> str:
    """What stays of a URL: the stop of the sentence that it ends."""
    return url[0][-1] if url[0][-1] in ".?" else " "
