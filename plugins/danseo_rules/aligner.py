"""Find a statement's predicate in a passage, and ask whether the passage asserts it of the right entity."""

from collections.abc import Iterator
from dataclasses import replace

from danseo.korean.values import DateValue
from danseo_rules import lexicon
from danseo_rules.alignment import Alignment, Fault, Flaw
from danseo_rules.binding import Binder, Scene, is_full_noun
from danseo_rules.claims import Statement
from danseo_rules.grammar.tree import Case, Clause, Kind, Link, Mood, Phrase, Term
from danseo_rules.reach import are_near, subjects
from danseo_rules.roles import takes_either_voice
from danseo_rules.values import Fit, fit

_MOST_ANCHORS = 6
_SUPPORT_VERBS = lexicon.WEAK_VERBS | lexicon.BEING


def align(statement: Statement, scene: Scene) -> Alignment:
    """The alignment with the least against it."""
    tries = [
        _align_at(reading, anchor, clause, scene)
        for reading in _readings(statement)
        for anchor, clause in _anchors(reading, scene)
    ]
    return (
        min(tries, key=lambda each: (bool(each.faults), each.statement is not statement, each.cost))
        if tries
        else _without_anchor(statement, scene)
    )


def _readings(statement: Statement) -> Iterator[Statement]:
    """The statement, and if its verb is weak, the statement with the verb's noun as its predicate."""
    yield statement
    verb = statement.clause.verb
    nouns = [p.head for p in statement.phrases if p.clause is statement.clause and p.head and p.head is not verb]
    nouns = [noun for noun in nouns if not isinstance(noun.value, DateValue)]
    if verb and verb.text in lexicon.WEAK_VERBS and nouns:
        anchor = next((noun for noun in nouns if noun.value is None), nouns[0])
        yield replace(statement, anchor=anchor, phrases=tuple(p for p in statement.phrases if p is not verb.phrase))


def _anchors(statement: Statement, scene: Scene) -> Iterator[tuple[Term, Clause]]:
    claimed = statement.anchor
    if claimed.value:
        found = [term for term in scene.words.terms if term.value and fit(claimed.value, term.value) is Fit.PROVES]
    else:
        found = scene.find(claimed) or scene.opposites(claimed)
    for anchor in found[:_MOST_ANCHORS]:
        yield anchor, anchor.clause
        for gapped in anchor.clause.earlier() if anchor is anchor.clause.verb else ():
            if gapped.link is not Link.GAP:
                break
            # 2009년 데뷔, 2012년 해체했다 shares no verb: the second clause has nothing to match 데뷔.
            if len(anchor.clause.phrases) > 2:
                yield anchor, gapped


def _without_anchor(statement: Statement, scene: Scene) -> Alignment:
    absent = [term for term in statement.terms if term is statement.anchor or not scene.has(term)]
    return Alignment(statement, scene.index, faults=[Fault(Flaw.MISSING, term) for term in absent])


def _align_at(statement: Statement, anchor: Term, clause: Clause, scene: Scene) -> Alignment:
    alignment = Alignment(statement, scene.index, clause, {statement.anchor: anchor})
    Binder(alignment, anchor, clause, scene).bind()
    claimed, matched = statement.anchor, set(alignment.matches.values())
    is_opposite = claimed.value is None and anchor not in scene.find(claimed)
    is_keyword = statement.is_keyword and claimed.text not in scene.claim.kind
    if not is_keyword and not _predicates(statement, anchor, matched, scene):
        alignment.faults.append(Fault(Flaw.UNBOUND, claimed))
    if not _is_taken_for_granted(statement, anchor):
        if (statement.clause.negated != clause.negated) != is_opposite:
            alignment.faults.append(Fault(Flaw.OPPOSITE if is_opposite else Flaw.POLARITY, claimed, anchor.text))
        elif is_opposite:
            alignment.faults.append(Fault(Flaw.MISSING, claimed))
        alignment.faults += _mood_faults(statement, clause)
    elif is_opposite or statement.clause.negated:
        alignment.faults.append(Fault(Flaw.UNBOUND, claimed))
    alignment.faults += _hedged_terms(alignment, scene)
    if _voices_clash(statement, clause, anchor):
        alignment.faults.append(Fault(Flaw.ROLE, claimed))
    if not is_keyword and (stranger := scene.candidate.stranger(statement, anchor, clause, scene.index, matched)):
        alignment.faults.append(Fault(Flaw.HOLDER, claimed, " ".join(term.text for term in stranger.terms)))
    return alignment


def _is_complement(phrase: Phrase) -> bool:
    """What its clause says that something is: X이다, X로, X를 지냈다."""
    bearer, clause = phrase.bearer, phrase.clause
    if bearer is clause.predicate or bearer.case is Case.AS or clause.cell is not None:
        return True
    return clause.verb is not None and clause.verb.text in _SUPPORT_VERBS and bearer.case is not Case.OF


def _predicates(statement: Statement, anchor: Term, matched: set[Term], scene: Scene) -> bool:
    """Whether a noun says what the claim's predicate says, or is only mentioned: 수상을 노렸다 wins nothing."""
    claimed, phrase = statement.anchor, anchor.phrase
    if anchor.kind is Kind.VERB or anchor.value or anchor.aside or anchor.clause.cell is not None:
        return True
    after = [term for term in phrase.terms if term.start > anchor.start and not term.aside and term not in matched]
    if claimed.kind is Kind.VERB:
        if anchor.kind is Kind.TITLE or any(
            (term.value or is_full_noun(term)) and term.text not in lexicon.LATER for term in after
        ):
            return False
        has_actor = any(term is not anchor and term.value is None and are_near(term, anchor) for term in matched)
        is_title = has_actor and (
            phrase.case is Case.OF or any(t.is_name and t.start > anchor.start for t in phrase.terms)
        )
        is_defined = phrase.case in (Case.TOPIC, Case.SUBJECT) and anchor.clause.verb is None and len(matched) > 1
        return (
            _is_complement(phrase)
            or is_title
            or is_defined
            or phrase.case is Case.WHEN
            or bool(after and after[-1].text in lexicon.LATER)
        )
    has_value = any(term.value for term in statement.terms if term.phrase is claimed.phrase or not term.phrase.parent)
    is_measured = any(term.value and term in matched for term in phrase.terms if term.start > anchor.start)
    if any(map(is_full_noun, after)) and not (claimed.is_name or is_measured):
        return False
    verb = statement.clause.verb
    if verb:
        is_alone = all(p.top is claimed.phrase or not p.head or p.head.value for p in statement.phrases)
        exists = verb.text in lexicon.EXISTING and is_alone and claimed.phrase.case is not Case.AT
        is_done = (
            verb.text in lexicon.DOING and anchor.clause.verb is not None and anchor.clause.verb.text in lexicon.DOING
        )
        is_nominal = phrase.bearer.case in (Case.AS, Case.OF) or phrase.bearer is phrase.clause.predicate
        is_office = verb.text in lexicon.BEING and _is_complement(phrase)
        return (
            exists
            or is_nominal
            or is_office
            or is_done
            or (claimed.is_name and anchor is not phrase.head and verb.text in lexicon.EXISTING)
        )
    is_keyword = claimed.is_name and claimed.kind is not Kind.PLACE and len(statement.phrases) == 1
    is_apposed = any(map(scene.candidate.is_named, after))
    return is_keyword or has_value or is_apposed or _is_complement(phrase) or not statement.is_about_candidate


def _is_taken_for_granted(statement: Statement, anchor: Term) -> bool:
    """In 소년 엘리엇은 울지 않았다, that he is a boy is not negated."""
    is_description = statement.anchor.kind is not Kind.VERB and statement.clause.verb is None
    is_plain = not any(term.value for term in statement.terms) and len(anchor.phrase.terms) > 1
    return is_description and is_plain and anchor.phrase.case in (Case.TOPIC, Case.SUBJECT)


def _mood_faults(statement: Statement, clause: Clause) -> list[Fault]:
    claimed = statement.clause.moods
    stated = {Mood.CONDITION if mood is Mood.SOLE_CONDITION and mood not in claimed else mood for mood in clause.moods}
    # The present tense tells of plans too: 내년에 도입한다.
    implied = {Mood.HEARSAY, Mood.ABILITY, Mood.QUESTION, Mood.CONSEQUENCE, *([] if clause.past else [Mood.PLAN])}
    if hedges := stated - claimed:
        return [Fault(Flaw.MOOD, statement.anchor, min(mood.value for mood in hedges))]
    if claimed - stated - implied:
        return [Fault(Flaw.MOOD, statement.anchor, "a fact")]
    return []


def _hedged_terms(alignment: Alignment, scene: Scene) -> Iterator[Fault]:
    """A word that the next noun takes back: 대상 후보, 개봉 예정일, 전쟁 전."""
    for claimed, stated in alignment.matches.items():
        phrase = stated.phrase
        after = [term for term in phrase.terms if term.start > stated.start]
        after += phrase.parent.terms if phrase.parent and phrase.case is Case.OF else []
        for term in after:
            hedge = lexicon.HEDGES.get(term.text)
            names_a_person = stated.kind is Kind.PERSON and hedge is Mood.CANDIDACY
            if term.text in scene.claim.letters or names_a_person or hedge in alignment.statement.clause.moods:
                continue
            if hedge or (term.text in lexicon.provers("전") and term is phrase.terms[-1]):
                yield Fault(Flaw.MOOD, claimed, hedge.value if hedge else "something still to come")
                return


def _voices_clash(statement: Statement, clause: Clause, anchor: Term) -> bool:
    """체포했다 against 체포되었다, where nothing shows that the two have different subjects."""
    claimed = statement.clause
    if anchor is not clause.verb or statement.anchor is not claimed.verb or claimed.passive == clause.passive:
        return False
    if takes_either_voice(claimed) or takes_either_voice(clause) or anchor.text != statement.anchor.text:
        return False
    active, passive = (clause, claimed) if claimed.passive else (claimed, clause)
    has_agent = bool(active.marked(Case.SUBJECT, Case.IN)) or (
        bool(subjects(active)) and bool(active.marked(Case.OBJECT))
    )
    shifts_object = bool(active.marked(Case.OBJECT)) and not passive.marked(Case.OBJECT)
    return not (has_agent or shifts_object)
