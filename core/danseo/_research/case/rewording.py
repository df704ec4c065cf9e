"""Splitting, rewording, merging and adding rows. None of them may drop a condition."""

import datetime as dt
import re
from collections.abc import Sequence

from danseo._planning.own_rows import MAX_ROWS, checked_text, dropped_terms
from danseo._research.case.decisions import Decision
from danseo._research.case.state import CaseState
from danseo.errors import InputError
from danseo.korean.morphemes import analyze
from danseo.korean.text import normalize
from danseo.models.cases import RewordEntry, SplitEntry
from danseo.models.plan import Constraint


def reword(state: CaseState, names: Sequence[str], text: str, today: dt.date) -> Decision:
    """One row in place of those named. With none, it is added."""
    log = state.log
    old = list({row.id: row for row in map(log.constraint, names)}.values())
    if len(log.constraints) - len(old) >= MAX_ROWS:
        raise InputError(f"a case has at most {MAX_ROWS} rows. Merge some first.")
    row = Constraint(
        id=old[0].id if old else f"c{log.next_row_number()}",
        text=checked_text(text, "the row"),
        mandatory=not old or any(each.mandatory for each in old),
    )
    entry = RewordEntry(replaces=[each.id for each in old], row=row)
    amended = state.after(entry).log
    before, after = (
        dropped_terms(
            log.plan.problem,
            [each.text for each in version.rows.values() if each.text != log.plan.problem],
            log.plan.today or today,
        )
        for version in (log, amended)
    )
    if lost := [term for term in after if term not in before]:
        raise InputError(f"no row would hold {', '.join(lost)} of the question. Keep that in the new wording.")
    notes = [f"{row.id} was reworded with pages at hand, so it can only be weak"] if row.id in amended.was else []
    return Decision(entry, notes)


def split(state: CaseState, name: str, spans: Sequence[str]) -> Decision:
    """The spans must cover the constraint, or a split would be a way to drop a condition without a waiver."""
    row = state.log.constraint(name)
    texts = list(dict.fromkeys(map(normalize, spans)))
    if len(texts) < 2:
        raise InputError(f"give at least two different spans of {row.id}: {row.text}")
    covered: set[int] = set()
    for text in texts:
        places = [range(*match.span()) for match in re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", row.text)]
        if not text or not places:
            raise InputError(f"{text!r} is not a verbatim, whole-word span of {row.id}: {row.text}")
        covered.update(next((place for place in places if place.start not in covered), places[0]))
    words = (word[0] for word in re.finditer(r"\w+", row.text) if word.start() not in covered)
    if dropped := [word for word in words if not _only_joins(word)]:
        raise InputError(f"the spans leave out {' '.join(dropped)}. Give every word a span; then waive what you must.")
    parts = [
        row.model_copy(update={"id": f"c{n}", "text": t}) for n, t in enumerate(texts, state.log.next_row_number())
    ]
    return Decision(SplitEntry(row=row.id, parts=parts))


def _only_joins(word: str) -> bool:
    return word in ("및", "중", "가운데") or all(morpheme.tag == "MAJ" for morpheme in analyze(word))
