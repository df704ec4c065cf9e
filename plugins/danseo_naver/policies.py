"""When a Naver page needs a browser."""

from danseo.hookspecs.escalation import EscalationPolicy, Situation
from danseo.urls import is_within

REASON = "naver-shell-or-iframe-risk"


def _applies(situation: Situation) -> bool:
    if situation.page.source in ("browser", "host") and not situation.unread:
        return False
    is_naver = any(is_within(url, "naver.com", "naver.me") for url in (situation.url, situation.page.final_url))
    return is_naver or (situation.unread and REASON in situation.plan.follow_up.browse_reasons)


POLICIES = [
    EscalationPolicy(
        name=REASON,
        priority=40,
        applies=_applies,
        explanation="Naver keeps text in frames and loads parts of a post by script.",
        steps=("text", "dom"),
    )
]
