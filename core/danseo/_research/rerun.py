"""What a recording needs besides its traffic, so that the run can be repeated on another machine."""

import datetime as dt
from dataclasses import replace

from danseo._research.run import RunSettings, run
from danseo._search.setup import PLACEHOLDER_KEY, Setup, choose
from danseo.errors import InputError
from danseo.files import validate
from danseo.korean.text import normalize
from danseo.models.base import Model
from danseo.models.report import RunReport
from danseo.runtime import Runtime
from danseo.urls import without_credentials


class Recipe(Model):
    question: str
    today: dt.date
    settings: RunSettings
    backend_settings: dict[str, dict[str, str]]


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
    from danseo._net.warc import read_note

    if runtime.replay is None:
        raise InputError("there is no recording to repeat. Give one with --replay FILE.")
    if not (note := read_note(runtime.replay)):
        raise InputError(f"{runtime.replay} is no recording of a run. Make one with `research run --record`.")
    return validate(Recipe, note, str(runtime.replay))


def rerun(runtime: Runtime, question: str | None = None, *, keep_case: bool = True) -> RunReport:
    recipe = read_recipe(runtime)
    if question is not None and normalize(question) != normalize(recipe.question):
        raise InputError(f"the recording is of another question: {recipe.question} Leave out --query.")
    settings = {**runtime.profile.settings, **recipe.backend_settings}
    profile = runtime.profile.model_copy(update={"settings": settings, "backends": None})
    # Whatever a recording says, repeating it starts no browser.
    recipe.settings.options.browser = "never"
    replaying = replace(runtime, profile=profile, today=recipe.today)
    return run(replaying, recipe.question, recipe.settings, keep_case=keep_case)


def _public_settings(setup: Setup) -> dict[str, str]:
    """Of a key, only whether it was set."""
    keys = {key.name: setup.config[key.name] and PLACEHOLDER_KEY for key in setup.backend.keys}
    return {name: without_credentials(value) for name, value in setup.config.items()} | keys
