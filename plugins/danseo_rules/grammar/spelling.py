"""One spelling for the dates and ranges that notices abbreviate."""

import re

_MONTH_AND_DAY = re.compile(r"(?<![\d.])(?<!\d\. )(1[0-2]|0?[1-9])\. ?(3[01]|[12]\d|0?[1-9])\.(?= ?[(~]|$)")
_BOUNDED = re.compile(r"(\d[\d,]*)([가-힣]{1,2}) 이상,? (?:만 )?(\d[\d,]*)\2 이하")
_BORN = re.compile(r"(?<=\d[년일]) ?생(?:(인? )|이다|이고|이며|으로|$)")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)|\*\*|\[\d+\]")


def in_one_spelling(text: str) -> str:
    """7. 21. is 7월 21일, 19세 이상 39세 이하 is 19~39세, and 1970년생 is a clause. Links and footnotes are dropped."""
    text = _LINK.sub(lambda link: link[1] or "", text)
    text = _BORN.sub(lambda born: "에 태어난 " if born[1] else "에 태어났고", text)
    return _BOUNDED.sub(r"\1~\3\2", _MONTH_AND_DAY.sub(r"\1월 \2일", text))
