"""Whom a statement is about, if it does not say."""

import re
from collections.abc import Iterator, Sequence

from danseo.korean.morphemes import analyze
from danseo.korean.names import bracketed_names, name_key, parse_title
from danseo.korean.text import normalize
from danseo_audit.answer.parts import Part
from danseo_audit.answer.wording import is_sentence

_POINTS_BACK = re.compile(r"(?:이|그|해당) \S+ |(?:그|그녀|이곳|이것|여기)[는은의에]")
_LONGEST_SUBJECT = 30
_BELOW_ALL_HEADINGS = 7


class Subjects:
    """The dictionary lacks many names, so the titles of the answer's pages count as names too."""

    def __init__(self, titles: Sequence[str] = ()) -> None:
        self._titles = {key for title in titles if len(key := name_key(parse_title(title).text)) > 1}

    def of(self, parts: Sequence[Part]) -> Iterator[str | None]:
        """For each statement: the topic of the sentence before if it goes on with that, or else its heading's."""
        headings: dict[int, str | None] = {}
        topic, block = None, None
        for part in parts:
            topic, block = topic if part.block is block else None, part.block
            if part.kind == "heading" or (
                part.kind == "sentence" and not (part.is_statement or is_sentence(part.text))
            ):
                level = block.depth + (0 if part.kind == "heading" else _BELOW_ALL_HEADINGS)
                headings = {**{n: name for n, name in headings.items() if n < level}, level: self._name(part.text)}
            if not part.is_statement:
                continue
            if own := self._name(part.text.partition(" | ")[0]) if part.kind == "row" else self._topic(part.text):
                topic = own if part.kind == "sentence" else None
                yield None
                continue
            topic = topic if self._continues(part.text) else None
            subject = topic or next(filter(None, reversed(headings.values())), None)
            letters = name_key(part.claim or part.text)
            is_said = any(name in letters for name in (name_key(subject or ""), *self._titles))
            yield None if is_said else subject

    def _name(self, label: str) -> str | None:
        """A heading or label, if it names one thing. 한라산 does; 개요 and 한라산과 설악산 비교 do not."""
        name = re.sub(r"^[\W\d]*[.)] |^[^\w《〈「『]+|\([^()]*\)|[\s:]+$", "", normalize(label)).strip()
        if not name or len(name) > _LONGEST_SUBJECT or re.search(r"[,:·]| vs\b", name):
            return None
        is_phrase = name_key(name) not in self._titles and any(m.last_tag[0] in "JE" for m in analyze(name))
        return name if self._has_name(name) and not is_phrase else None

    def _topic(self, sentence: str) -> str | None:
        """The words before the first 은 or 는, if a name is among them: 세종 대왕, but not 높이 or 이 다리."""
        text = normalize(sentence).rpartition(": ")[2]
        morphemes = analyze(text)
        particle = next((m for m in morphemes if m.tag == "JX" and m.surface in ("은", "는")), None)
        if not particle or _POINTS_BACK.match(text):
            return None
        before = [m for m in morphemes if m.end <= particle.start]
        start = max((m.end for m in before if m.last_tag[0] == "E" or m.tag in ("MAG", "MAJ")), default=0)
        topic = re.sub(r"(?:의 .*|에서?|으?로서?)$", "", text[start : particle.start].strip(" ,"))
        return topic if len(topic) <= _LONGEST_SUBJECT and self._has_name(topic) else None

    def _continues(self, sentence: str) -> bool:
        """Whether it points back, opens with a bare attribute such as 높이는, or has no topic at all."""
        text = normalize(sentence)
        particle = next((m for m in analyze(text) if m.tag == "JX" and m.surface in ("은", "는")), None)
        return not particle or " " not in text[: particle.start] or bool(_POINTS_BACK.match(text))

    def _has_name(self, text: str) -> bool:
        is_known = any(title in name_key(text) for title in self._titles) or bool(bracketed_names(text))
        return is_known or any(morpheme.tag in ("NNP", "SL") for morpheme in analyze(text))
