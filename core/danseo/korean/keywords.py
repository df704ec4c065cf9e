"""The terms that a searcher would type."""

from danseo.korean.morphemes import NOUN_TAGS, analyze


def keywords(text: str) -> list[str]:
    """A searcher's terms, in text order."""
    spans: list[list[int]] = []
    for m in analyze(text):
        joined = bool(spans) and spans[-1][1] == m.start
        if joined and m.tag in {*NOUN_TAGS, "SN", "NNBC", "XSN"}:
            spans[-1][1] = m.end
        elif m.tag in NOUN_TAGS or m.tag == "SN":
            spans.append([m.start, m.end])
    return list(dict.fromkeys(text[start:end] for start, end in spans if end - start > 1))
