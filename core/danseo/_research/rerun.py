"""What a recording needs besides its traffic, so that the run can be repeated on another machine."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace

from pydantic import Field

from danseo._backends import Setup
from danseo._research.run import RunSettings, run
from danseo._search.choice import choose
from danseo._secrets import REDACTED
from danseo.errors import DanseoError, InputError
from danseo.files import validate
from danseo.korean.text import normalize
from danseo.models.base import Model
from danseo.models.plan import AtomicQuery
from danseo.models.report import RunReport
from danseo.models.search import SearchQuery
from danseo.runtime import Runtime
from danseo.urls import without_credentials

_PROBE = "단서"


class Recipe(Model):
    question: str
    today: dt.date
    settings: RunSettings
    backend_settings: dict[str, dict[str, str]]
    searches: list[AtomicQuery] = Field(default_factory=list)
    """Each is a note of its own, written as it is made. The first release wrote none."""


def note_recipe(runtime: Runtime, question: str, settings: RunSettings) -> None:
    if runtime.corpus:
        raise InputError("a run on --corpus has no traffic to record, and repeats as it is. Leave out --record.")
    if settings.options.browser != "never":
        raise InputError("a browser's traffic is not recorded, so the replay would differ. Use --browser never.")
    setups = choose(runtime, settings.backends)
    recipe = Recipe(
        question=question,
        today=runtime.today,
        settings=settings.model_copy(update={"backends": [setup.backend.name for setup in setups]}),
        backend_settings={setup.backend.name: _public_settings(setup) for setup in setups},
    )
    runtime.client.note(recipe.to_json())


def read_recipe(runtime: Runtime) -> Recipe:
    from danseo._net.warc import read_notes

    if runtime.replay is None:
        raise InputError("there is no recording to repeat. Give one with --replay FILE.")
    notes = read_notes(runtime.replay)
    if not notes:
        raise InputError(f"{runtime.replay} is no recording of a run. Make one with `research run --record`.")
    searches = [note["search"] for note in notes if "search" in note]
    return validate(Recipe, {**notes[0], "searches": searches}, str(runtime.replay))


def rerun(runtime: Runtime, question: str | None = None, *, keep_case: bool = True) -> RunReport:
    recipe = read_recipe(runtime)
    if question is not None and normalize(question) != normalize(recipe.question):
        raise InputError(f"the recording is of another question: {recipe.question} Leave out --query.")
    settings = {**runtime.profile.settings, **recipe.backend_settings}
    profile = runtime.profile.model_copy(update={"settings": settings, "backends": None})
    # Whatever a recording says, repeating it starts no browser.
    recipe.settings.options.browser = "never"
    replaying = replace(runtime, profile=profile, today=recipe.today)
    queries = recipe.searches or _searches_in_requests(replaying, recipe)
    replaying.client.replay_searches([query.query for query in queries])
    # The first release, which noted no searches, did not read on after a closed page, so its recordings hold no more.
    return run(
        replaying,
        recipe.question,
        recipe.settings,
        keep_case=keep_case,
        queries=queries,
        counts_closed_pages=not recipe.searches,
    )


def _searches_in_requests(runtime: Runtime, recipe: Recipe) -> list[AtomicQuery]:
    """The queries of a recording that has no notes of them. A sample request shows where the backend puts its query."""
    from danseo._net.recording import endpoint_of, fields_of, public_request
    from danseo._net.warc import read_exchanges

    for setup in choose(runtime, recipe.settings.backends):
        with suppress(DanseoError), runtime.registry.contained(setup.backend):
            if setup.backend.request and runtime.replay:
                probe = public_request(setup.backend.request(SearchQuery(text=_PROBE), setup.config), runtime.redact)
                places = [place for place, text in fields_of(probe).items() if _PROBE in text]
                sent = (
                    e.request for e in read_exchanges(runtime.replay) if endpoint_of(e.request) == endpoint_of(probe)
                )
                texts = (fields_of(request).get(place) for request in sent for place in places[:1])
                if queries := [AtomicQuery(query=text) for text in dict.fromkeys(texts) if text]:
                    return queries
    return []


def _public_settings(setup: Setup) -> dict[str, str]:
    """Of a key, only whether it was set."""
    keys = {key.name: setup.config[key.name] and REDACTED for key in setup.backend.keys}
    return {name: without_credentials(value) for name, value in setup.config.items()} | keys
