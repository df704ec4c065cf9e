"""When an official page needs a browser."""

from danseo.hookspecs.escalation import EscalationPolicy, Situation
from danseo.urls import is_within


def _applies(situation: Situation) -> bool:
    is_official = "official" in situation.plan.source_hints or is_within(situation.url, "go.kr", "korea.kr")
    return is_official and situation.unread


POLICIES = [
    EscalationPolicy(
        name="official-page-fetch-empty",
        priority=30,
        applies=_applies,
        explanation="The official source gave no complete text, and no other page can stand in for it.",
        steps=("text", "network"),
    )
]
