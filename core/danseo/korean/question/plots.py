"""The "now" of a story, which is not the reader's."""

import re
from collections.abc import Iterable, Iterator

from danseo.korean.question.lexicon import is_among
from danseo.korean.words import word_set

_STORIES = word_set("영화 드라마 소설 장편 만화 웹툰 애니메이션 뮤지컬 연극 동화")
_MARKER = re.compile(
    r"(?P<plot>줄거리|주인공|등장인물|극 ?중|작중|(?:영화|드라마|소설|작품|이야기) 속)"
    r"|배우|감독|작가|저자|주연|출연|연기|촬영|제작|상영|방영|개봉|연재|출판|판매|절판|서비스|볼 수|순위|평점|관객|\d위"
)
_OF_PERSON = re.compile(r"(?:배우|감독|작가|저자|주연)[은는이가] ")
_NOW = re.compile(r"(?<![가-힣])(?:지금|현재)(?P<contrast>[은는])?(?![가-힣])")


def without_narrated_now(conditions: Iterable[str], target: str | None) -> Iterator[str]:
    """Each condition, without a 지금 or 현재 that belongs to a plot: 형사였지만 지금은 택시를 모는 주인공."""
    is_story = in_plot = is_among(target or "", _STORIES)
    for text in conditions:
        markers = [bool(marker["plot"]) for marker in _MARKER.finditer(text)]
        if markers:
            # What is said of a person (배우는 …) goes on in the next clause; a release date does not.
            in_plot = all(markers) or (is_story and not _NOW.search(text) and not _OF_PERSON.search(text))
        # Without a word of the plot beside it, only 지금은 goes on with the story of an earlier clause.
        is_narrated = in_plot and (markers or all(now["contrast"] for now in _NOW.finditer(text)))
        yield _NOW.sub("", text) if is_narrated else text
