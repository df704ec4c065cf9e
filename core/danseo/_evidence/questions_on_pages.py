"""A page that asks a question states its conditions too, but proves none of them."""

import re

from danseo._evidence.leads import bigrams
from danseo.korean.names import name_key
from danseo.korean.text import sentences
from danseo.models.evidence import Passage
from danseo.models.plan import Plan

_REPEATED_PART = 0.8
"""A passage repeats a text if it has this share of its bigrams."""
_ASKS_FOR_A_NAME = re.compile(
    r"(?:아시[는나]|아세요|뭔[가지]|뭐[죠예였]|무엇[인일]|누구[인일]|어디[인일]|(?:제목|이름|정답)은).{0,12}\?"
    r"|알려 ?주세요\W*$"
)


def asking_sentence(plan: Plan) -> str:
    return next((sentence for sentence in sentences(plan.problem) if plan.ask and plan.ask in sentence), plan.problem)


def without_questions(plan: Plan, passages: list[Passage]) -> list[Passage]:
    """Less the paragraphs that end by asking for a name, and less what repeats the plan's own question."""
    last_of_block = {passage.block: passage for passage in passages if passage.kind == "sentence"}
    riddles = {block for block, last in last_of_block.items() if _ASKS_FOR_A_NAME.search(last.text)}
    repeats = _repeats(plan, passages) if plan.ask and _asks_it(plan, passages) else set()
    return [passage for passage in passages if passage.block not in riddles and passage.number not in repeats]


def _asks_it(plan: Plan, passages: list[Passage]) -> bool:
    asking = asking_sentence(plan)
    letters, wanted = name_key(asking), bigrams(asking)
    return any(
        _holds(bigrams(passage.text), wanted) if "?" in passage.text else name_key(passage.text).endswith(letters)
        for passage in passages
    )


def _repeats(plan: Plan, passages: list[Passage]) -> set[int]:
    """The passages that hold a condition, and consist mostly of the question's words."""
    conditions, question = [bigrams(constraint.text) for constraint in plan.constraints], bigrams(plan.problem)
    grams_of = {passage.number: bigrams(passage.text) for passage in passages}
    return {
        number
        for number, grams in grams_of.items()
        if len(grams & question) >= len(grams) / 2 and any(_holds(grams, condition) for condition in conditions)
    }


def _holds(grams: set[str], wanted: set[str]) -> bool:
    return len(grams & wanted) >= _REPEATED_PART * len(wanted)
