"""A question, taken apart into its conditions and what it asks."""

import re
from dataclasses import dataclass

from danseo.korean.text import normalize, sentences


@dataclass(frozen=True)
class Condition:
    text: str
    subject: str | None = None


@dataclass(frozen=True)
class Question:
    conditions: list[Condition]
    ask: str | None
    target: str | None


def parse_question(text: str) -> Question:
    parts = [s for line in text.splitlines() for s in sentences(normalize(line))]
    pieces = [p.strip(" ,.-") for s in parts for p in re.split(r"(?<=[고며중,])\s|(?<=[한는된]) (?=\S+\?)", s)]
    asks = [p for p in pieces if p.endswith("?")]
    return Question([Condition(p) for p in pieces if p and p not in asks], asks[-1] if asks else None, None)
