"""A plan, for a person to read."""

from danseo.commandkit.layout import readable_url, wrapped
from danseo.models.plan import AtomicQuery, Constraint, Plan


def plan_text(plan: Plan) -> str:
    width = len(plan.constraints[-1].id) if plan.constraints else 0
    facts = {
        "Asked": plan.ask,
        "Answer": "" if plan.ask_kind == "any" else plan.ask_kind + (f" ({plan.ask_unit})" if plan.ask_unit else ""),
        "About": "" if plan.about == plan.sides else ", ".join(plan.about),
        "Sides": " | ".join(plan.sides),
        "Fetch": " ".join(plan.urls),
        "Sought": plan.target,
        "Hints": ", ".join(plan.source_hints),
        "Fresh": f"only pages dated {plan.since} or later are evidence" if plan.since else None,
        "Browser": ", ".join(plan.follow_up.browse_reasons),
    }
    sections = [
        ["Conditions", *(_condition(constraint, width) for constraint in plan.constraints)]
        if plan.constraints
        else ["No conditions: the question states nothing that a page could prove."],
        [wrapped(value, f"{label:<9}") for label, value in facts.items() if value],
        ["Queries", *(_query(number, query) for number, query in enumerate(plan.atomic_queries, 1))]
        if plan.atomic_queries
        else [],
    ]
    return "\n\n".join("\n".join(section) for section in sections if section)


def _condition(constraint: Constraint, width: int) -> str:
    about = f" (about {constraint.subject})" if constraint.subject else ""
    optional = "" if constraint.mandatory else " (narrows the search; needs no proof)"
    return wrapped(constraint.text + about + optional, f"  {constraint.id:<{width}}  ")


def _query(number: int, query: AtomicQuery) -> str:
    filters = query.filters
    notes = [
        query.purpose,
        " ".join(query.constraint_ids),
        filters.vertical,
        " ".join(filters.domains),
        f"from {filters.since}" if filters.since else None,
        f"to {filters.until}" if filters.until else None,
    ]
    lines = [wrapped(query.query, f"  {number}. "), wrapped("; ".join(filter(None, notes)), "     ")]
    return "\n".join([*lines, f"     {readable_url(query.url)}"] if query.url else lines)
