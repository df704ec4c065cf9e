"""The analyser's commonest slips, put right by what spaces show: it reads 대한성공회 as a verb and a noun."""

from collections.abc import Iterator
from functools import lru_cache

from danseo.korean.morphemes import Morpheme, analyze

_FULL_NOUNS = ("NNG", "NNP")
_NOMINAL = ("N", "XSN", "XPN", "XR")
_VERBS_AFTER_NOUNS = frozenset("하되있없받당시드스롭답같나맞짓잡삼넘")
_SHORTEST_LIGHT_VERB = 3


def morphemes_of(text: str) -> Iterator[Morpheme]:
    word: list[Morpheme] = []
    previous_tag = ""
    for morpheme in analyze(text):
        # 걸 is 것을 only after a modifier.
        if morpheme.first_tag == "NNB" and len(morpheme.parts) > 1 and previous_tag != "ETM":
            morpheme = _as_noun(morpheme) if morpheme.stem in ("것", "거") else morpheme
        if morpheme.surface == "간" and previous_tag == "NNBC":
            morpheme = morpheme._replace(tag="NNB", parts=(("간", "NNB"),))
        previous_tag = morpheme.last_tag
        is_hangul = "가" <= morpheme.surface[0] <= "힣" and morpheme.tag != "NNBC"
        if word and not (is_hangul and word[-1].end == morpheme.start):
            yield from _repaired(word)
            word = []
        if is_hangul:
            word.append(morpheme)
        else:
            yield morpheme
    yield from _repaired(word)


def _repaired(word: list[Morpheme]) -> list[Morpheme]:
    """Within one word, no ending or particle comes before a noun."""
    if not word or word[0].tag[0] in "JE" or word[0].first_tag == "VCP":
        return word
    surface = "".join(morpheme.surface for morpheme in word)
    if word[0].tag[0] == "V" and len(surface) >= _SHORTEST_LIGHT_VERB and (alone := _as_light_verb(surface)):
        return [each._replace(start=each.start + word[0].start, end=each.end + word[0].start) for each in alone]
    if len(word) > 1 and word[-1].surface == "한" and word[-1].tag in ("MM", "NNP") and len(word[-2].surface) > 1:
        return [*word[:-1], word[-1]._replace(tag="XSV+ETM", parts=(("하", "XSV"), ("ᆫ", "ETM")), meaning="*")]
    if _ends_in_topic(word):
        *name, topic = word
        return [*map(_as_noun, name), topic._replace(tag="JX", parts=((topic.surface, "JX"),))]
    if (
        len(word) > 1
        and word[0].tag in (*_FULL_NOUNS, "IC")
        and len(word[0].surface) == 1
        and _hides_light_verb(word[1])
    ):
        return _repaired([word[0], *_split_light_verb(word[1]), *word[2:]])
    last_noun = max((place for place, each in enumerate(word) if each.tag in _FULL_NOUNS), default=0)
    return [
        _as_noun(each) if place < last_noun and not each.tag.startswith(_NOMINAL) else each
        for place, each in enumerate(word)
    ]


def _ends_in_topic(word: list[Morpheme]) -> bool:
    """Few verbs join a noun without a space, so 는 after any other ends an unknown name."""
    if len(word) < 3 or word[-1].surface not in ("은", "는") or word[-1].tag != "ETM":
        return False
    return (
        word[-3].tag in _FULL_NOUNS and word[-2].tag in ("VV", "VA") and word[-2].surface[0] not in _VERBS_AFTER_NOUNS
    )


def _hides_light_verb(verb: Morpheme) -> bool:
    """예편한 is read as 예 and 편하다."""
    return verb.first_tag in ("VV", "VA") and len(verb.stem) == 2 and verb.stem.endswith("하") and len(verb.surface) > 1


def _split_light_verb(verb: Morpheme) -> tuple[Morpheme, Morpheme]:
    noun = _as_noun(verb._replace(surface=verb.surface[0], end=verb.start + 1))
    return noun, verb._replace(
        surface=verb.surface[1:], tag="XSV", start=noun.end, parts=(("하", "XSV"), *verb.parts[1:])
    )


@lru_cache(maxsize=4096)
def _as_light_verb(word: str) -> tuple[Morpheme, ...]:
    alone = analyze(word)
    is_light = len(alone) > 1 and alone[0].tag == "NNG" and len(alone[0].surface) > 1 and alone[1].first_tag == "XSV"
    return tuple(alone) if is_light else ()


def _as_noun(morpheme: Morpheme) -> Morpheme:
    return morpheme._replace(tag="NNG", parts=((morpheme.surface, "NNG"),))
