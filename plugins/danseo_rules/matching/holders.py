"""Whom a clause is about. A claim that names no subject is about the candidate."""

from collections.abc import Collection, Iterator

from danseo_rules import lexicon
from danseo_rules.grammar.parser import letters
from danseo_rules.grammar.reach import subjects
from danseo_rules.grammar.roles import takes_either_voice
from danseo_rules.grammar.tree import SUBJECTS, Case, Clause, Kind, Link, Phrase, Term
from danseo_rules.matching.site import Site


def stranger(site: Site, matched: Collection[Term]) -> Phrase | None:
    """The phrase that makes a clause one about another entity than the candidate, if any."""
    candidate, anchor = site.scene.candidate, site.anchor
    if not candidate.names:
        return None
    holders = [phrase for phrase in _holders(site) if not any(term in matched for term in phrase.terms)]
    if not site.statement.is_about_candidate:
        is_named = any(map(candidate.is_named, site.clause.terms))
        return None if is_named else next(_other_owners(site, holders, matched), None)
    if anchor.kind is not Kind.VERB and any(map(candidate.is_named, anchor.followers)):
        return None
    if not holders:
        return _last_topic(site)
    antecedent = (_last_topic(site) or _last_introduced(site)) if holders[0].pointing else None
    if antecedent and not holders[0].terms and any(term.kind is Kind.TITLE for term in antecedent.terms):
        # 그 is a person, never a work.
        antecedent = None
    return antecedent or (holders[0] if _is_foreign(site, holders) else None)


def _holders(site: Site) -> list[Phrase]:
    """The phrases that stand where the claim has the candidate, nearest first."""
    claimed, clause = site.statement.clause, site.clause
    found = subjects(clause)
    if clause.verb and not clause.passive:
        if claimed.marked(Case.OBJECT):
            if claimed.passive:
                return clause.marked(Case.RECIPIENT)
        elif (claimed.passive or takes_either_voice(claimed)) and clause.marked(Case.OBJECT):
            return clause.marked(Case.OBJECT)
        elif claimed.passive or takes_either_voice(claimed):
            found = [phrase for phrase in found if phrase is not _agent(clause)]
    head = clause.modifies
    heads = [head] if head and head.terms and not head.has({"것"}) else []
    return [*(p for p in found if p.clause is clause), *heads, *(p for p in found if p.clause is not clause)]


def _agent(clause: Clause) -> Phrase | None:
    """The subject of an active clause, if it is the doer rather than what 개봉했다 or 설립했다 is said of."""
    if takes_either_voice(clause) and not clause.has_verb(lexicon.MAKING):
        return None
    doers = clause.marked(Case.SUBJECT) if takes_either_voice(clause) else clause.marked(*SUBJECTS)
    return next((phrase for phrase in reversed(doers) if not _is_work_or_relative(phrase)), None)


def _is_work_or_relative(phrase: Phrase) -> bool:
    return phrase.has(lexicon.RELATIVES) or any(term.kind is Kind.TITLE for term in phrase.terms)


def _is_foreign(site: Site, holders: list[Phrase]) -> bool:
    """A clause's own subject has to mean the candidate. One further off counts only if it is plainly another."""
    candidate, clause, nearest = site.scene.candidate, site.clause, holders[0]
    if nearest.clause is not clause and nearest is not clause.modifies and not _binds_on(nearest):
        runs_on = all(each.link is Link.AND for each in clause.earlier()) and not clause.passive
        return (runs_on or nearest.case is Case.TOPIC) and candidate.is_another(nearest)
    own = [phrase for phrase in holders if phrase.clause is nearest.clause]
    if nearest.clause is not clause and nearest is not clause.modifies:
        # A topic of a later clause, or a second one of an earlier clause, is mostly a slip of the parse.
        is_later = bool(nearest.terms) and nearest.terms[0].start > site.anchor.start
        if (is_later and not candidate.is_another(nearest)) or (len(own) > 1 and candidate.is_meant_by(own[0])):
            return False
    # 그는 키가 크다 has two subjects.
    has_two = len(own) > 1 and clause.stative and candidate.is_meant_by(own[0])
    return not (has_two or _stands_for_candidate(site, own[-1]))


def _binds_on(subject: Phrase) -> bool:
    """A topic holds for later clauses too, unless it is an attribute: 종교는 불교이며, 서울에서 활동했다."""
    lender = subject.clause
    is_attribute = lender.verb is None and len(subject.terms) == 1 and not subject.terms[0].is_name
    return subject.case is Case.TOPIC and not (is_attribute and not lender.predicate.has(lexicon.KINDS))


def _stands_for_candidate(site: Site, phrase: Phrase) -> bool:
    """A modifier of a predicate noun describes that predicate's subject: X는 1978년에 설립된 기관이다."""
    candidate, outer, top = site.scene.candidate, phrase.clause, phrase.top
    is_predicate = (outer.verb is None and top is outer.predicate) or (
        top.case is Case.AS and (top.has(lexicon.KINDS) or not outer.marked(Case.OBJECT))
    )
    is_noun = phrase is top or all(term.value or term.kind is Kind.PLACE for term in phrase.terms)
    if phrase is site.clause.modifies and is_noun and is_predicate and not candidate.is_another(phrase):
        return all(map(candidate.is_meant_by, subjects(outer)[:1]))
    # The 영화 of 개봉한 영화를 is just some film.
    is_any = phrase is site.clause.modifies and phrase.case not in SUBJECTS and not phrase.pointing
    return candidate.is_meant_by(phrase) and not (is_any and phrase.has(lexicon.KINDS))


def _other_owners(site: Site, holders: list[Phrase], matched: Collection[Term]) -> Iterator[Phrase]:
    """A claim with a subject of its own still tells of the candidate: of its height, or its cast."""
    candidate, clause, anchor = site.scene.candidate, site.clause, site.anchor
    for phrase in holders:
        # In a story, people come and go as the topic of earlier clauses.
        is_passing = phrase.clause is not clause and any(term.kind is Kind.PERSON for term in phrase.terms)
        if (phrase is clause.modifies or (phrase.case is Case.TOPIC and not is_passing)) and candidate.is_another(
            phrase
        ):
            yield phrase
    if any(term.is_name for term in site.statement.terms):
        return
    parts = [term.phrase for term in matched if term is anchor or term.phrase.top.case in SUBJECTS]
    owners = (owner for part in parts for owner in part.dependents(Case.OF))
    yield from (p for p in owners if candidate.is_another(p) and not any(term in matched for term in p.terms))
    if anchor.aside and not candidate.is_meant_by(anchor.phrase) and not any(w in matched for w in anchor.phrase.words):
        yield anchor.phrase


def _clause_before(site: Site) -> Clause | None:
    reading, index = site.scene.reading, site.scene.index
    clauses = reading.words(index - 1).sentence.clauses if reading.follows(index) else []
    return clauses[-1] if clauses else None


def _last_topic(site: Site) -> Phrase | None:
    """A sentence without a subject goes on about the last one's."""
    clause = _clause_before(site)
    if clause and _opens_another_entry(site, clause):
        return clause.predicate
    for phrase in (subjects(clause) or clause.phrases[:-1])[:1] if clause else []:
        is_kept_up = phrase.case is Case.TOPIC or (
            phrase.case in (Case.SUBJECT, Case.NONE) and _is_work_or_relative(phrase)
        )
        if is_kept_up and site.scene.candidate.is_another(phrase):
            return phrase
    return None


def _opens_another_entry(site: Site, clause: Clause) -> bool:
    """속편이다, under a heading that is not the candidate's name, is said of that heading."""
    reading = site.scene.reading
    heading = letters(reading.passages[site.scene.index].heading)
    is_own = not heading or any(name in heading for name in reading.names)
    return not is_own and clause.verb is None and not subjects(clause) and clause.predicate.has(lexicon.RELATIVES)


def _last_introduced(site: Site) -> Phrase | None:
    """After 감독은 김철수이다, 그 is 김철수."""
    candidate, clause = site.scene.candidate, _clause_before(site)
    if clause is None or clause.verb or all(map(candidate.is_meant_by, subjects(clause))):
        return None
    return clause.predicate if candidate.is_another(clause.predicate) else None
