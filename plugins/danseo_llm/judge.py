"""One review: from the cache, or from the model."""

from contextlib import suppress
from dataclasses import replace

from danseo import PluginContext, Review, ReviewRequest, RowVerdict, Usage
from danseo_llm.cache import ReplyCache
from danseo_llm.model import ModelError
from danseo_llm.prompt import write_prompt
from danseo_llm.reply import read_reply
from danseo_llm.settings import choose_model


def review(context: PluginContext, request: ReviewRequest) -> Review:
    model = choose_model(context)
    if not (request.claims or request.ask) or not any(page.passages for page in request.pages):
        return Review(verdicts=(RowVerdict(status="pending"),) * len(request.claims))

    prompt = write_prompt(request)
    cache, key = ReplyCache(context.home), (*model.identity, prompt)
    if (saved := cache.get(key)) is not None:
        with suppress(ModelError):
            return replace(read_reply(saved, request), usage=Usage(cached=1))

    usage = Usage(requests=1)
    try:
        completion = model.complete(prompt)
        usage = Usage(requests=1, input_tokens=completion.input_tokens, output_tokens=completion.output_tokens)
        if completion.fault:
            raise ModelError(completion.fault)
        result = read_reply(completion.text, request)
    except ModelError as error:
        return Review(failure=str(error), usage=usage)
    cache.put(key, completion.text)
    return replace(result, usage=usage)
