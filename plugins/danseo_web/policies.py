"""When any page needs a browser."""

from danseo.hookspecs.escalation import BrowserStep, EscalationPolicy, Situation

_DYNAMIC = "dynamic-page-state"
_TABLE = "table-list-ordinal-requires-dom"


def _is_dynamic(situation: Situation) -> bool:
    is_foreseen = _DYNAMIC in situation.plan.follow_up.browse_reasons
    return situation.page.chrome_required or (is_foreseen and situation.page.source not in ("browser", "host"))


def _lacks_table(situation: Situation) -> bool:
    plan, page = situation.plan, situation.page
    if page.unloaded_tables:
        return True
    needs_table = "structured" in plan.source_hints or _TABLE in plan.follow_up.browse_reasons
    was_read = (page.table_count or page.list_count or page.source in ("browser", "host")) and not situation.unread
    return needs_table and not was_read


def _unread_part(kind: str, explanation: str, *steps: BrowserStep) -> EscalationPolicy:
    return EscalationPolicy(
        name=f"unread-{kind}",
        priority=5,
        urgency="medium",
        applies=lambda situation: any(part.kind == kind for part in situation.page.unread),
        explanation=explanation,
        steps=steps,
    )


POLICIES = [
    EscalationPolicy(
        name=_DYNAMIC,
        priority=20,
        applies=_is_dynamic,
        explanation="The page gets its content from a script.",
        steps=("text", "network"),
    ),
    EscalationPolicy(
        name=_TABLE,
        priority=10,
        urgency="medium",
        applies=_lacks_table,
        explanation="The table or list is not, or not all, in the fetched page.",
        steps=("scroll", "dom"),
    ),
    _unread_part("closed-tab", "A tab gets its text only after a click.", "text"),
    _unread_part("frame", "A large frame was not read.", "text"),
    _unread_part("next-page", "The text goes on over another page.", "text"),
    _unread_part("picture", "A picture may hold the text, so look at it.", "text"),
    _unread_part("scanned-pages", "Some pages are scans, so look at them.", "text"),
    _unread_part("attachment", "An attachment was not read; download it in the browser.", "network"),
    EscalationPolicy(
        name="fetch-insufficient-or-constraints-pending",
        urgency="low",
        fallback=True,
        applies=lambda situation: situation.unread,
        explanation="Fetching gave no complete text, and conditions are still pending.",
        steps=("text",),
    ),
]
