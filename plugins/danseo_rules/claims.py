"""A claim as statements: each is one clause, with the phrases that must be found with its predicate."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import lru_cache

from danseo.korean.text import normalize
from danseo.korean.values import find_values
from danseo.models.evidence import Claim
from danseo_rules import lexicon
from danseo_rules.grammar.arguments import subjects
from danseo_rules.grammar.parser import letters, parse
from danseo_rules.grammar.spelling import in_one_spelling
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Link, Phrase, Term

# The analyser takes the 인 that ends 본사가 서울인 for part of a noun.
_FINAL_COPULA = re.compile(r"([이가] .{0,60}\S)인$")
# And so with the 임 of a note, as in 철도역임.
_NOTED_COPULA = re.compile(r"(?<=\S\S)(?<![게타레네모])임$")
_IN_THE_STORY = re.compile(r"^(?:작중|극 ?중|줄거리)(?:에서는?|상)? ")
_MARKED_NOUN = re.compile(r"(?<!\S)([가-힣]{2,}?)(?<![다있없않])(?:[와과을를이가]|에게)(?= )")
_WEIGHTS = {Kind.NOUN: 1.0, Kind.VERB: 1.0, Kind.ADVERB: 0.5}
_WEIGHT_OF_NAME_OR_VALUE = 2.0


@dataclass(frozen=True, eq=False)
class Statement:
    clause: Clause
    anchor: Term
    """The verb, or the noun that stands for one."""
    phrases: tuple[Phrase, ...]
    """Heads before what hangs on them."""
    text: str
    """The whole claim, in which the terms have their offsets."""

    @property
    def is_about_candidate(self) -> bool:
        return not any(phrase.case in SUBJECTS or phrase is self.clause.modifies for phrase in self.phrases)

    @property
    def is_keyword(self) -> bool:
        """A search word with no particle or ending, such as MOOC or 지자체별. It asks only to be mentioned."""
        is_whole = letters(self.text) == "".join(term.text for term in sorted(self.terms, key=lambda term: term.start))
        is_particular = any(term.is_name or term.text.endswith(("별", "원")) for term in self.terms)
        return is_whole and " " not in self.text and is_particular and not self.is_measure and not self.clause.verb

    @property
    def is_dated_topic(self) -> bool:
        """A search phrase such as 2026년 전기차 보조금, which asks to be what a sentence is about."""
        is_bare = self.clause.tense is None and all(phrase.case is Case.NONE for phrase in self.phrases)
        return is_bare and not (self.clause.verb or self.is_measure) and any(term.date for term in self.terms)

    @property
    def is_measure(self) -> bool:
        """Whether it gives an amount, a rank or an "all", which any narrower scope would change."""
        return self.is_rank or any(term.quantity for term in self.terms)

    @property
    def is_rank(self) -> bool:
        ranks = (
            term.quantity and term.quantity.unit in ("위", "") and term.text[-1] in "위등째초첫" for term in self.terms
        )
        return any(ranks) or any(term.text in lexicon.EXTREMES for term in self.terms)

    @property
    def terms(self) -> list[Term]:
        return [term for phrase in self.phrases for term in phrase.terms]


@dataclass(frozen=True, eq=False)
class ParsedClaim:
    text: str
    kind: str
    today: dt.date | None
    statements: tuple[Statement, ...]
    terms: tuple[Term, ...]
    unread: tuple[str, ...]
    """Nouns that the parser took for grammar, as it does some short names. A proof has to have them all the same."""


def weight(term: Term) -> float:
    return _WEIGHTS.get(term.kind, _WEIGHT_OF_NAME_OR_VALUE)


@lru_cache(maxsize=256)
def parse_claim(claim: Claim) -> ParsedClaim:
    text = in_one_spelling(normalize(claim.text))
    if claim.subject and letters(claim.subject) not in letters(text):
        subject = normalize(claim.subject)
        text = f"{subject}{'은' if (ord(subject[-1]) - ord('가')) % 28 else '는'} {text}"
    if claim.kind and text.endswith((f"{claim.kind}은", f"{claim.kind}는")):
        text = text[:-1]
    text = _IN_THE_STORY.sub("", _NOTED_COPULA.sub("이다", _FINAL_COPULA.sub(r"\1이다", text)))
    clauses = parse(text, find_values(text, claim.today)).clauses
    unread = _unread(text, [term for clause in clauses for term in clause.terms])
    kind = letters(claim.kind or "")
    _undo_clefts(clauses, kind)
    modified = {clause.modifies for clause in clauses}
    for clause in clauses:
        _drop_stand_ins(clause, kind, modified)
    statements = [statement for clause in clauses if (statement := _statement(clause, text))]
    terms = dict.fromkeys(term for statement in statements for term in statement.terms)
    return ParsedClaim(text, kind, claim.today, tuple(statements), tuple(terms), unread)


def _unread(text: str, terms: list[Term]) -> tuple[str, ...]:
    read = {offset for term in terms for offset in range(term.start, term.end)}
    nouns = (word[1] for word in _MARKED_NOUN.finditer(text) if read.isdisjoint(range(*word.span(1))))
    return tuple(noun for noun in nouns if noun not in lexicon.FILLERS | lexicon.GRAMMATICAL)


def _is_stand_in(phrase: Phrase, kind: str) -> bool:
    return all(term.text in lexicon.KINDS or term.text in kind for term in phrase.terms)


def _undo_clefts(clauses: list[Clause], kind: str) -> None:
    """개봉한 해는 2020년이다 is 2020년에 개봉했다."""
    for clause in list(clauses):
        head = clause.modifies
        if clause.link is not Link.ADNOMINAL or head is None:
            continue
        # So is the first 센터 of 계약한 센터는 복지센터이다.
        named = "".join(term.text for term in head.clause.predicate.terms)
        is_general = _is_stand_in(head, kind) or named.endswith("".join(term.text for term in head.terms))
        outer = head.clause
        if not is_general or outer.verb or outer.negated or head.case not in SUBJECTS or outer not in clauses:
            continue
        verb = clause.phrases.pop()
        for phrase in [*(phrase for phrase in outer.phrases if phrase is not head), verb]:
            clause.add(phrase)
        clauses.remove(outer)
        for inner in clauses:
            inner.modifies = None if inner.modifies is head else inner.modifies


def _drop_stand_ins(clause: Clause, kind: str, modified: set[Phrase | None]) -> None:
    """이 영화, or the 영화 that a claim ends with, is the candidate, which a page need not name again."""
    for phrase in clause.phrases:
        ends_claim = phrase is clause.predicate and clause.verb is None and len(clause.phrases) == 1
        points = phrase.pointing and (bool(kind) or not phrase.terms)
        if (points or (ends_claim and phrase in modified)) and _is_stand_in(phrase, kind):
            phrase.terms = []
        phrase.terms = [term for term in phrase.terms if term.text != "것"]


def _statement(clause: Clause, text: str) -> Statement | None:
    outer = [clause.modifies] if clause.modifies and clause.modifies.terms else subjects(clause)[:1]
    phrases = [phrase for phrase in [*clause.phrases, *outer] if phrase.terms]
    own = [phrase for phrase in clause.phrases if phrase.terms]
    anchor = clause.verb or _nominal_anchor(own)
    if anchor is None:
        return None
    hanging = [
        p for top in phrases if top.clause is not clause for p in top.clause.phrases if p.parent and p.top is top
    ]
    ordered = sorted(
        [*phrases, *(phrase for phrase in hanging if phrase.terms)], key=lambda phrase: -phrase.terms[0].start
    )
    return Statement(clause, anchor, tuple(dict.fromkeys(ordered)), text)


def _nominal_anchor(phrases: list[Phrase]) -> Term | None:
    """The predicate noun. In 높이는 46m it is the attribute, to which the value then has to be bound."""
    heads = [phrase.head for phrase in reversed(phrases) if phrase.head and not phrase.parent]
    return next((head for head in heads if head.value is None), heads[0] if heads else None)
