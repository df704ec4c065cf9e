"""Normal forms of text, and its sentences."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u200b\u200c\u200d\u2060\ufeff\u00ad]")

# Stored cases refer to passages by number, so where these two patterns cut must never change.
# A stop ends a sentence after a word or a closing mark, but not after a digit (2020. 9. 10.) or an initial.
_SENTENCE_END = re.compile(
    r"""(?:(?<=[가-힣)\]》〉」』”’"'%])|(?<=[A-Za-z]{3}))[.?!。]+[”’"')]*(?=\s|$)|(?<=[다요까])[.?!](?=[가-힣《〈「『])"""
)
_ENCLOSED = re.compile(
    r"""《[^》]{1,80}》|〈[^〉]{1,80}〉|「[^」]{1,80}」|『[^』]{1,80}』|\([^()]{1,80}\)"""
    r"""|‘[^’]{1,40}’|(?<!\w)'[^']{1,40}'|(?:“[^”]{1,250}”|(?<!\S)"[^"]{1,250}")(?= ?(?:이?라|[고며]|하[고며]))"""
)


def normalize(text: str) -> str:
    """NFKC, without invisible marks, and with runs of white space as one space."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).replace("\0", " ").split())


def squash(text: str) -> str:
    """The form in which texts are compared: normalised, without case or spaces."""
    return normalize(text).casefold().replace(" ", "")


def sentences(line: str) -> list[str]:
    """The sentences of one line, verbatim. A stop inside a title, parentheses or reported speech ends none."""
    masked = _ENCLOSED.sub(lambda span: span[0][0] + "_" * (len(span[0]) - 2) + span[0][-1], line)
    ends = [match.end() for match in _SENTENCE_END.finditer(masked)]
    pieces = (line[start:end].strip() for start, end in zip([0, *ends], [*ends, len(line)], strict=True))
    return [piece for piece in pieces if piece]
