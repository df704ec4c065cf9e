"""Telling a statement of fact from a greeting, an opinion or a label."""

import re

from danseo import find_values
from danseo.korean.morphemes import analyze
from danseo.korean.names import bracketed_names
from danseo.korean.text import normalize

_ENDS_SENTENCE = re.compile(r"(?:[다요죠까][.!?]*|[함됨음임]\.|[A-Za-z]{2} [a-z]+[.!?])[\"”’')]*\W*$")
# What the writer says to the reader: a greeting, an offer, a request, or what the answer itself does.
_TO_THE_READER = re.compile(
    r"(?:세요|십시오|게요|겠습니다|겠어요|드립니다|드려요|드렸\w+|바랍니다|바라요|권합니다|추천합니다"
    r"|감사합니다|죄송합니다|반갑습니다|질문\w+|이렇습니다|(?:다음|아래)[과와] 같\w+"
    r"|(?:정리|요약|비교)(?:했|해 ?[보봤]|한 )\w+|모았\w+"
    r"|(?:정리|요약|비교|소개)합니다|(?:살펴|알아)[봅보봤]\w+|(?:찾아|확인해|조사해) ?[보봤]\w+)[\W_]*$"
)
_OPINION = re.compile(
    r"(?<![가-힣])(?:개인적|제 생각|제가|저는|저라면)"
    r"|(?:것 같|듯[하합]|생각[합됩해한]|보[입여인]|만[합해하]|좋[습아다겠]|[쉽쉬][습워다]"
    r"|어렵[습다]|흥미롭|인상적|편[합해]|도움이 [됩될돼])\w*(?: [것겁거]\w+)?[\W_]*$"
)
_FEWEST_WORDS = 3


def is_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-80:]))


def states_a_fact(text: str, *, is_cited: bool) -> bool:
    """`is_cited` is for a sentence with a citation of its own, which its writer must have meant as a fact."""
    text = normalize(text)
    has_figure = any(re.search(r"\d", text[value.start : value.end]) for value in find_values(text))
    if not re.search(r"\w", text) or text.endswith("?"):
        return False
    if _TO_THE_READER.search(text[-80:]):
        return has_figure and (is_cited or not re.search("정리|요약|비교|질문|문의|알려|말씀|같", text))
    if text.endswith(":") or not (has_figure or is_cited or is_sentence(text) or ":" in text):
        return has_figure and is_sentence(text)
    if has_figure or is_cited or bracketed_names(text):
        return True
    if _OPINION.search(text):
        return False
    morphemes = analyze(text)
    if any(morpheme.tag in ("NNP", "SL") for morpheme in morphemes) or ":" in text:
        return True
    # With no name and no figure, a sentence that ends in an adjective is an opinion.
    predicates = [tag for m in morphemes for _, tag in m.parts if tag in ("VV", "VA", "VCP", "XSV", "XSA")]
    is_description = predicates[-1:] in (["VA"], ["XSA"]) and not re.search(r"[있없]\w+\W*$", text)
    return not is_description and sum(m.tag == "NNG" for m in morphemes) >= _FEWEST_WORDS
