"""From tokens to phrases and clauses. Korean puts heads last, so each particle or ending closes what came before."""

import re
from collections.abc import Sequence

from danseo.korean.values import Value
from danseo_rules import lexicon
from danseo_rules.grammar.endings import read_ending
from danseo_rules.grammar.linking import link_clauses
from danseo_rules.grammar.moods import spread_moods
from danseo_rules.grammar.particles import read_particles
from danseo_rules.grammar.predicates import simplify
from danseo_rules.grammar.tokens import KNOWN, PERSON, PLACE, TITLE, VALUE, Token, Tokens, pattern, tokenize
from danseo_rules.grammar.tree import Case, Clause, Kind, Link, Mood, Phrase, Sentence, Term

_KINDS = {
    **dict.fromkeys(["NNG", "NNB", "NNBC", "NR", "XR", "XPN", "XSN", "SN", "UNKNOWN", "IC"], Kind.NOUN),
    **dict.fromkeys(["NNP", "SL", "SH", KNOWN], Kind.NAME),
    PERSON: Kind.PERSON,
    PLACE: Kind.PLACE,
    TITLE: Kind.TITLE,
    VALUE: Kind.VALUE,
}
_VERB_TAGS = frozenset({"VV", "VA", "VX", "XSV", "XSA", "VCN"})
_LIGHT_VERBS = {
    "하": False,
    "시키": False,
    "드리": False,
    "스럽": False,
    "롭": False,
    "되": True,
    "당하": True,
    "받": True,
}
_NEGATIVE_VERBS = {"없": "있", "모르": "알", "못하": "하", "않": "하"}
_COMPLEMENTS = (Case.OBJECT, Case.AT, Case.AS)
_POINTERS = frozenset({"이", "그", "본", "동", "해당"})
_NOT = pattern(r"(?:안|못)/MAG ")
_BEFORE_COPULA = pattern(r"(?:이|가|은|는)/J[A-Z]+ (?=아니/VCN)")
_MANNER = pattern(r"게/EC (?!(?:되|하|만들)/)")
_NO_LETTER = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    return _NO_LETTER.sub("", text).casefold()


def parse(text: str, values: Sequence[Value], name: re.Pattern[str] | None = None) -> Sentence:
    tokens = tokenize(text, values, name)
    clauses = link_clauses(_Parser(tokens).clauses())
    spread_moods(clauses, is_question=any(token.form == "?" for token in tokens))
    return Sentence(text, clauses)


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = Tokens([token for token in tokens if not token.aside])
        self._asides = [token for token in reversed(tokens) if token.aside and token.tag in _KINDS]
        self._done: list[Clause] = []
        self._clause = Clause()
        self._phrase = Phrase()

    def clauses(self) -> list[Clause]:
        while token := self._tokens.peek():
            self._take_asides(token.start)
            self._step(token)
        self._take_asides(None)
        self._close_phrase()
        if self._clause.phrases:
            self._close_clause()
        return self._done

    def _step(self, token: Token) -> None:
        self._tokens.take(_BEFORE_COPULA)
        if self._is_open and read_particles(self._tokens, self._phrase):
            self._close_phrase()
        elif self._tokens.take(_NOT):
            self._clause.negated = True
        elif token is not self._tokens.peek():
            return
        elif token.tag in ("VCP", "VCN"):
            self._copula()
        elif token.tag in _VERB_TAGS:
            self._verb(token)
        else:
            self._tokens.next()
            self._word(token)

    @property
    def _is_open(self) -> bool:
        return bool(self._phrase.terms) or self._phrase.pointing

    def _word(self, token: Token) -> None:
        if token.tag in _KINDS:
            self._noun(token)
        elif token.tag == "NP" or (token.tag == "MM" and token.form in _POINTERS):
            self._close_phrase()
            self._phrase.pointing = True
        elif token.tag in ("MAG", "MM") and token.form not in lexicon.FILLERS:
            self._modifier(token)
        elif token.tag == "SC" or token.form in (";", "/"):
            self._pause(token.form)
        elif token.tag == "SF" and self._is_open:
            self._close_phrase()
            self._close_clause()

    def _noun(self, token: Token) -> None:
        term = Term(letters(token.form), _KINDS[token.tag], token.start, token.end, token.value, token.aside)
        term.spelling = token.form if term.quantity else ""
        last = self._phrase.terms[-1] if self._phrase.terms else None
        if last and _is_one_word(last, term):
            last.text, last.end = last.text + term.text, term.end
            last.kind = term.kind if term.is_name else last.kind
            return
        spoken = [each for each in self._phrase.terms if not each.aside]
        is_same_time = spoken and spoken[-1].date and (term.date or term.text in lexicon.LATER)
        if spoken and _is_adverbial(spoken[-1]) and not (term.aside or is_same_time):
            self._close_phrase()
        if term.text:
            self._phrase.add(term)

    def _modifier(self, token: Token) -> None:
        term = Term(token.form, Kind.ADVERB, token.start, token.end)
        following = self._tokens.peek()
        if token.tag == "MM" or (following and following.start == token.end and following.tag[0] != "S"):
            self._phrase.add(term)
            return
        self._close_phrase()
        self._phrase.add(term)
        self._close_phrase()

    def _pause(self, mark: str) -> None:
        terms, phrases = self._phrase.terms, self._clause.phrases
        if (
            mark == ","
            and len(terms) == 1
            and terms[0].kind is Kind.NOUN
            and phrases
            and phrases[-1].case in _COMPLEMENTS
            and not phrases[-1].paused
        ):
            # 1위를 차지, is a clause.
            self._close_phrase()
            self._clause.link = Link.AND
            self._close_clause()
        elif terms:
            if not _is_adverbial(terms[-1]):
                self._phrase.case = Case.TOPIC if mark == ":" else Case.AND
            self._close_phrase()
        if self._clause.phrases and mark != "·":
            self._clause.phrases[-1].paused = True
        elif self._done and mark == ",":
            self._done[-1].predicate.paused = True

    def _take_asides(self, before: int | None) -> None:
        while self._asides and (before is None or self._asides[-1].start < before):
            self._noun(self._asides.pop())

    def _copula(self) -> None:
        token = self._tokens.next()
        self._close_phrase()
        self._clause.stative = True
        self._clause.negated ^= token is not None and token.tag == "VCN"
        read_ending(self._tokens, self._clause)
        self._close_clause()

    def _verb(self, token: Token) -> None:
        self._tokens.next()
        clause, terms = self._clause, self._phrase.terms
        stem = _NEGATIVE_VERBS.get(token.form, token.form)
        clause.negated ^= stem != token.form
        clause.stative = token.tag == "VA" and stem != "있"
        if stem in _LIGHT_VERBS and terms and terms[-1].value is None and _joins(terms[-1], token):
            verb = terms.pop()
            verb.kind, clause.passive = Kind.VERB, _LIGHT_VERBS[stem]
        else:
            verb = Term(f"{stem}다", Kind.VERB, token.start, token.end)
        self._close_phrase()
        self._phrase.add(verb)
        if token.tag in ("VA", "XSA") and self._tokens.take(_MANNER):
            verb.kind, clause.stative = Kind.ADVERB, False
            clause.negated ^= stem != token.form
            self._close_phrase()
            return
        self._close_phrase(keep_fillers=True)
        clause.verb = verb
        read_ending(self._tokens, clause)
        self._close_clause()

    def _close_phrase(self, *, keep_fillers: bool = False) -> None:
        phrase, self._phrase = self._phrase, Phrase()
        if not keep_fillers:
            phrase.terms = [term for term in phrase.terms if term.text not in lexicon.FILLERS]
        if phrase.terms or (phrase.pointing and phrase.case in (Case.TOPIC, Case.SUBJECT, Case.OBJECT)):
            self._clause.add(phrase)

    def _close_clause(self) -> None:
        clause, self._clause = self._clause, Clause()
        if clause.phrases:
            simplify(clause)
            self._done.append(clause)
        elif self._done and (clause.negated or clause.moods):
            self._done[-1].moods.add(Mood.UNKNOWN)


def _is_adverbial(term: Term) -> bool:
    """A date, or 후, needs no particle to end its phrase."""
    is_time = term.text in lexicon.LATER or term.text in lexicon.BARE_ADVERBIALS
    return not term.aside and ((term.date is not None and not term.text.endswith("년도")) or is_time)


def _is_one_word(last: Term, term: Term) -> bool:
    """A single syllable is too weak to match alone, so it joins the noun that it touches."""
    if last.end != term.start or {last.kind, term.kind} & {Kind.VALUE, Kind.TITLE}:
        return False
    return len(last.text) == 1 or len(term.text) == 1


def _joins(noun: Term, verb: Token) -> bool:
    return not noun.aside and (noun.end == verb.start or verb.form == "하")
