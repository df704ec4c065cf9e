"""A question file in K-BrowseComp's format: JSON Lines with `problem` and `answer`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import Field

from danseo.errors import InputError
from danseo.files import read_rows
from danseo.models.base import Model


class Question(Model):
    """A row without its answer, which is dropped as the row is read."""

    problem: str = Field(pattern=r"\S", max_length=10_000)


class Shard(NamedTuple):
    """Every `of`-th question, starting with question `number`."""

    number: int
    of: int


Q = TypeVar("Q", bound=Question)


def questions_in(model: type[Q], path: Path, shard: Shard) -> Iterator[Q]:
    if str(path) == "-":
        raise InputError("the question file is read again for scoring, so it cannot be stdin. Give its path.")
    return islice(read_rows(model, path), shard.number - 1, None, shard.of)
