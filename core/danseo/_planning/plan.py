"""From a question to a plan."""

import datetime as dt

from danseo._logging import timed
from danseo._planning.queries import plan_queries
from danseo._planning.routing import browse_reasons, hints_in, source_names
from danseo.errors import InputError
from danseo.korean.question import Question, parse_question
from danseo.korean.question.plots import without_narrated_now
from danseo.korean.recency import fresh_since
from danseo.korean.text import normalize
from danseo.models.plan import Constraint, FollowUp, Plan
from danseo.runtime import Runtime

MAX_QUESTION_CHARS = 10_000


@timed("plan")
def make_plan(runtime: Runtime, question: str, *, max_queries: int = 3, since: dt.date | None = None) -> Plan:
    problem = _checked(question)
    if max_queries < 1:
        raise InputError(f"a plan needs at least one query, not {max_queries}.")
    hints = hints_in(runtime, problem)
    parsed = parse_question(question, source_names(runtime, hints))
    reasons = browse_reasons(runtime, hints)
    plan = Plan(
        problem=problem,
        source_hints=hints,
        constraints=[
            Constraint(
                id=f"c{number}",
                text=condition.text,
                mandatory=condition.mandatory,
                tags=[hint for hint in hints_in(runtime, condition.text) if hint in hints],
                subject=condition.subject,
            )
            for number, condition in enumerate(parsed.conditions, 1)
        ],
        follow_up=FollowUp(browse_required=bool(reasons), browse_reasons=reasons),
        ask=parsed.ask,
        target=parsed.target,
        about=parsed.about,
        today=runtime.today,
        since=since or _current_since(problem, parsed, runtime.today),
    )
    plan.atomic_queries = plan_queries(runtime, plan, max_queries)
    return plan


def _current_since(problem: str, parsed: Question, today: dt.date) -> dt.date | None:
    if not parsed.has_verbs or parsed.about:
        return fresh_since([problem], today, are_keywords=True)
    # Asking for the current name of something founded in 1978 does not make an old page wrong about 1978.
    return fresh_since(without_narrated_now((c.text for c in parsed.conditions), parsed.target), today)


def _checked(question: str) -> str:
    problem = normalize(question)
    if len(problem) > MAX_QUESTION_CHARS:
        raise InputError(
            f"the question has {len(problem):,} characters, over the limit of {MAX_QUESTION_CHARS:,}. Shorten it."
        )
    if not any(character.isalnum() for character in problem):
        raise InputError("the question is empty, or has no words. Write it out, as in: 1971년에 개관한 박물관은?")
    return problem
