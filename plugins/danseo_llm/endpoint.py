"""A model behind a Chat Completions endpoint."""

import json
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from danseo import Key, PluginContext, ProviderError, Request
from danseo_llm.model import Completion, ModelError, excerpt

API_KEY = Key("key", "DANSEO_LLM_API_KEY")
_PATH = "/chat/completions"
# A shorter one is a stand-in for a local server, such as "x", and replacing it would shred the reply.
_SHORTEST_KEY = 6
_ADVICE = {
    401: f"Check {API_KEY.env}.",
    403: f"Check {API_KEY.env}.",
    404: "Check `model`, and `endpoint`, which often ends in /v1.",
}
_FAULTS = {
    "length": "the model's reply was cut off. Give the server a longer context",
    "content_filter": "the provider's content filter stopped the reply",
}


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _ChatCompletion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


@dataclass(frozen=True)
class Endpoint:
    context: PluginContext
    address: str
    """The base URL, or the whole one."""
    model: str
    timeout_s: float

    @property
    def url(self) -> str:
        parts = urlsplit(self.address)
        return parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()

    @property
    def description(self) -> str:
        host = urlsplit(self.address).netloc.rpartition("@")[2]
        return f"{self.model} at {host}, {'with' if API_KEY.values else 'without'} a key"

    @property
    def identity(self) -> tuple[str, ...]:
        return self.url, self.model

    def complete(self, prompt: str) -> Completion:
        connection = self.context.connect(keys=[API_KEY], timeout_s=self.timeout_s, even_offline=True)
        key = connection.settings[API_KEY.name]
        # No other parameter suits every server: reasoning models refuse `temperature` and `max_tokens`.
        body = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        try:
            response = connection.send(Request(self.url, "POST", headers=headers, json=body))
        except ProviderError as error:
            raise ModelError(f"the endpoint failed: {without_key(str(error))}") from None
        text = without_key(response.body.decode(errors="replace"))
        if response.status != 200:
            advice = _ADVICE.get(response.status, "")
            raise ModelError(f"the endpoint answered HTTP {response.status} ({_error_message(text)}). {advice}".strip())
        return _completion(text)


def without_key(text: str) -> str:
    """A server may repeat the key. It goes before the text is shortened or cached, where half of it would stay."""
    for key in (key for key in API_KEY.values if len(key) >= _SHORTEST_KEY):
        in_json = json.dumps(key)[1:-1]
        for spelling in (key, in_json, in_json.replace("/", "\\/")):
            text = text.replace(spelling, "[redacted]")
    return text


def _completion(text: str) -> Completion:
    try:
        reply = _ChatCompletion.model_validate_json(text)
    except ValidationError:
        raise ModelError(f"the endpoint's answer is no chat completion: {_error_message(text)}") from None
    choice, tokens = reply.choices[0], reply.usage or _Tokens()
    content = choice.message.content or ""
    if not isinstance(content, str):
        content = "".join(part.text for part in content if part.type == "text")
    return Completion(content, tokens.prompt_tokens, tokens.completion_tokens, _FAULTS.get(choice.finish_reason or ""))


def _error_message(text: str) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        data = json.loads(text)
        # Gemini wraps its error in a list.
        text = str((data[0] if isinstance(data, list) else data)["error"]["message"])
    return excerpt(text) or "empty"
