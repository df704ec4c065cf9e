"""The parentheses and symbols of a sentence."""

import re
from collections.abc import Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.tokens import ASIDE
from danseo_rules.grammar.tree import Kind
from danseo_rules.leftovers.coverage import Coverage
from danseo_rules.matching.match import Leftover

_MARK = re.compile(
    r"""[^\w\s.,!·ㆍ'"‘’“”《》〈〉「」『』«»≪≫<>()\[\]%~∼〜\-–&+/°]\S*(?: \S+){0,3}"""
    r"|^>|~~|\.\.|[\u1100-\u1112]{2}"
)
_CLOCK = re.compile(r"(?<=\d):(?=\d)|(?<=[\d.월일년]):(?= )")
_GLOSS = re.compile(
    r"[^가-힣?→]*|.*[\u3040-\u30ff\u4e00-\u9fff].*|[가-힣 ]+어 ?:.*"
    r"|(?:이하|약칭|본명|또는) .*|[월화수목금토일](?:요일)?"
)


def asides_and_marks(covered: Coverage) -> Iterator[Leftover]:
    text = covered.sentence.text
    terms = covered.sentence.terms
    for aside in ASIDE.finditer(text):
        inside = [term for term in terms if aside.start() <= term.start < aside.end()]
        before = max((term for term in terms if term.end <= aside.start()), key=lambda term: term.end, default=None)
        is_last = not any(term.start >= aside.end() for term in terms)
        if (before and not is_last and not covered.touches(before.phrase)) or (
            inside and all(map(covered.has, inside))
        ):
            continue
        is_gloss = bool(_GLOSS.fullmatch(aside[0].strip()[1:-1])) and (not is_last or aside.end() < len(text) - 1)
        is_about_name = (
            before is not None
            and (before.is_name or before.text.endswith(lexicon.PLACE_ENDINGS))
            and not is_last
            and any(t.value or t.is_name for t in inside)
        )
        is_harmless = is_gloss or is_about_name
        yield Leftover(aside[0].strip(), "a gloss" if is_harmless else "an aside that may qualify it", is_harmless)
    blanked = _CLOCK.sub("0", ASIDE.sub(lambda aside: " " * len(aside[0]), text))
    titles = [range(term.start, term.end) for term in terms if term.kind is Kind.TITLE or term.value]
    for mark in _MARK.finditer(blanked):
        if not any(mark.start() in title for title in titles):
            yield Leftover(mark[0].strip(), "a mark that the rules do not read")
