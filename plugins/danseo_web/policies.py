"""When any page needs a browser."""

from danseo.hookspecs.escalation import EscalationPolicy, Situation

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
    EscalationPolicy(
        name="fetch-insufficient-or-constraints-pending",
        urgency="low",
        fallback=True,
        applies=lambda situation: situation.unread,
        explanation="Fetching gave no complete text, and conditions are still pending.",
        steps=("text",),
    ),
]
