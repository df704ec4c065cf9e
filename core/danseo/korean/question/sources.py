"""Phrases that say where to look (공식 홈페이지에서), which the page that is found there does not state."""

import re
from collections.abc import Collection
from typing import NamedTuple

from danseo.korean.words import Role, Span, word_set

_POSTS = word_set("글 게시글 게시물 포스팅 후기 리뷰 원문 문서 기사 자료 공지 공지사항 게시판 내용")
_CLOSER = re.compile(r"중|중에서?|가운데|따르면|보면|보고|기준|기준으로")
# 블로그에서 연재된 소설 is a fact about the novel.
_HAPPENS_THERE = re.compile(r"연재|운영|판매|활동|개설|공개|유행|인기|화제|논란|삭제|선정")
_LONGEST_OWNER = 3


class Setting(NamedTuple):
    owner: Span
    """Whose site it is, which a page can show."""
    source: Span
    rest: Span


def source_places(words: Span, sources: Collection[str]) -> set[int]:
    """The places of the words that spell one of `sources`, alone or in pairs."""
    places: set[int] = set()
    for place, word in enumerate(words):
        if word.noun.casefold() in sources:
            places.add(place)
        if place and (words[place - 1].form + word.noun).casefold() in sources:
            places |= {place - 1, place}
    return places


def split_setting(clause: Span, sources: Collection[str]) -> Setting:
    """An opening 시청 공식 홈페이지의 공지사항 중, apart from the rest of the clause."""
    unsplit = Setting((), (), clause)
    places = source_places(clause[: _LONGEST_OWNER + 2], sources)
    if not places or any(word.role not in (Role.NOUN, Role.GENITIVE) for word in clause[: min(places)]):
        return unsplit
    end = max(places) + 1
    while end < len(clause) and (clause[end].noun in _POSTS or _CLOSER.fullmatch(clause[end].form)):
        end += 1
    last, rest = clause[end - 1], clause[end:]
    is_closed = last.particle in ("에서", "에서는") or _CLOSER.fullmatch(last.form)
    if not is_closed or not rest or rest[0].is_verb or any(_HAPPENS_THERE.match(word.form) for word in rest):
        return unsplit
    return Setting(clause[: min(places)], clause[min(places) : end], rest)
