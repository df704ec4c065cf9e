"""What a judge spent."""

from collections.abc import Iterator, Mapping, Sequence

from danseo.models.base import Model


class Usage(Model):
    """A reply from its cache counts as `cached` alone."""

    requests: int = 0
    cached: int = 0
    input_tokens: int | None = None
    """None where the model does not say."""
    output_tokens: int | None = None

    @classmethod
    def total(cls, parts: Sequence["Usage"]) -> "Usage":
        counts = {name: [getattr(part, name) for part in parts] for name in cls.model_fields}
        return cls(**{name: sum(filter(None, found)) for name, found in counts.items() if set(found) - {None}})


def usage_lines(usage: Mapping[str, Usage]) -> Iterator[str]:
    for judge, spent in usage.items():
        tokens = (
            ""
            if spent.input_tokens is None
            else f", {spent.input_tokens:,} tokens in and {spent.output_tokens or 0:,} out"
        )
        yield f"The judge {judge} took {spent.requests} request{'s' * (spent.requests != 1)}{tokens}" + (
            f", and {spent.cached} from its cache." if spent.cached else "."
        )
