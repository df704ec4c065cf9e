"""Reading a model's reply: tolerant of what stands around the JSON, and strict about the JSON."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError

from danseo import AnswerSpan, Review, ReviewRequest, RowVerdict
from danseo.korean.text import squash
from danseo.models.evidence import Status
from danseo_llm.model import ModelError, excerpt

_MAX_CHARS = 100_000
# Some chat templates put the opening tag in the prompt, so the reply has only the closing one.
_THOUGHT_END = re.compile(r"</(?:think|thinking|thought)>")
_THOUGHT_START = re.compile(r"<(?:think|thinking|thought)>")
_OBJECT_START = re.compile(r'\{\s*"')
_MAX_BROKEN_OBJECTS = 200


def _no_boolean(value: object) -> object:
    return None if isinstance(value, bool) else value


_Number = Annotated[int, BeforeValidator(_no_boolean)]


class _Row(BaseModel):
    row: _Number
    verdict: Annotated[Status, BeforeValidator(lambda value: str(value).strip().lower())]
    passages: list[_Number] | None = None
    why: str | None = None


class _Answer(BaseModel):
    text: str | None
    passage: _Number | None = None


class _Reply(BaseModel):
    verdicts: list[_Row] = []
    answer: _Answer | None = None


def read_reply(text: str, request: ReviewRequest) -> Review:
    """Raises `ModelError` unless the text holds exactly one reply, with one verdict for each row."""
    reply = _only_reply(text, request)
    rows = sorted(reply.verdicts, key=lambda row: row.row) if request.claims else []
    if [row.row for row in rows] != list(range(1, len(request.claims) + 1)):
        raise ModelError("the model's reply does not have one verdict for each row")
    shown = {passage.number for page in request.pages for passage in page.passages}
    answer = reply.answer if request.ask else None
    span = None
    if answer and answer.text and answer.text.strip() and answer.passage in shown:
        span = AnswerSpan(text=answer.text.strip(), passage=answer.passage)
    return Review(verdicts=tuple(_verdict(row, shown) for row in rows), answer=span)


def _verdict(row: _Row, shown: set[int]) -> RowVerdict:
    cited = tuple(dict.fromkeys(row.passages or ()))
    if not shown.issuperset(cited):
        return RowVerdict(status="pending", reason="the model cited a passage that it was not shown")
    if not cited and row.verdict != "pending":
        return RowVerdict(status="pending", reason="the model cited no passage")
    return RowVerdict(status=row.verdict, passages=cited, reason=excerpt(row.why or ""))


def _only_reply(text: str, request: ReviewRequest) -> _Reply:
    final = _THOUGHT_START.split(_THOUGHT_END.split(text)[-1])[0]
    if len(final) > _MAX_CHARS:
        raise ModelError(f"the model's reply is over {_MAX_CHARS:,} characters")
    key = "verdicts" if request.claims else "answer"
    # A reply that stands on a page is the page's word, which the model only repeats.
    on_pages = squash("".join(p.text for page in request.pages for p in page.passages))
    replies = [(data, source) for data, source in _objects(final) if key in data]
    found = [data for data, source in replies if squash(source) not in on_pages]
    if not found:
        raise ModelError(f"the model's reply is not the JSON that was asked for: {excerpt(final) or '(empty)'}")
    # The key once more is a second reply that is broken, and it may take back the first.
    if any(other != found[0] for other in found) or len(re.findall(rf'"{key}"\s*:', final)) > len(replies):
        raise ModelError("the model gave several replies that differ")
    try:
        return _Reply.model_validate(found[0])
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise ModelError(f"the model's reply has no valid `{place}`") from None


def _objects(text: str) -> Iterator[tuple[dict[str, Any], str]]:
    """Each outermost JSON object, with its source."""
    decoder, position, broken = json.JSONDecoder(strict=False, object_pairs_hook=_without_twins), 0, 0
    while match := _OBJECT_START.search(text, position):
        try:
            data, position = decoder.raw_decode(text, match.start())
        except (ValueError, RecursionError):
            position, broken = match.end(), broken + 1
            if broken > _MAX_BROKEN_OBJECTS:
                raise ModelError("the model's reply is broken JSON") from None
        else:
            yield data, text[match.start() : position]


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return data
