"""From `[settings.llm]` and `DANSEO_LLM_*` to a model, or to an error that names the setting."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from danseo import InputError, PluginContext
from danseo.commandkit import split_command
from danseo.urls import web_url
from danseo_llm.agent_clis import AGENT_CLIS, AgentCli
from danseo_llm.endpoint import API_KEY, Endpoint
from danseo_llm.model import LanguageModel
from danseo_llm.program import Program

_NAMES = ("endpoint", "model", "command", "timeout_s")
_DEFAULT_TIMEOUT_S = 120
_LONGEST_TIMEOUT_S = 3600


def choose_model(context: PluginContext) -> LanguageModel:
    """It sends no request and starts no program."""
    settings = _merged(context.settings)
    timeout_s = _timeout_s(settings.get("timeout_s", _DEFAULT_TIMEOUT_S))
    model = settings.get("model", "")
    if not isinstance(model, str):
        raise _wanted("a model's name", "model")
    if "endpoint" in settings and "command" in settings:
        raise InputError("the llm judge has both `endpoint` and `command`. Keep one.")
    if "endpoint" in settings:
        return _endpoint(context, str(settings["endpoint"]), model, timeout_s)
    if "command" in settings:
        return _command(_words(settings["command"]), model, timeout_s)
    installed = [name for name in AGENT_CLIS if shutil.which(name)]
    offer = (
        f" Installed: {', '.join(installed)}. To use one, set DANSEO_LLM_COMMAND={installed[0]}." if installed else ""
    )
    raise InputError(
        "the llm judge has no model. Set DANSEO_LLM_ENDPOINT and DANSEO_LLM_MODEL, or DANSEO_LLM_COMMAND; "
        f"or the same under [settings.llm] in the profile.{offer}"
    )


def _merged(table: Mapping[str, Any]) -> dict[str, Any]:
    for name in sorted(table.keys() - set(_NAMES)):
        if "key" in name.lower():
            raise InputError(f"move `{name}` under [settings.llm] to the variable {API_KEY.env}.")
        raise InputError(f"[settings.llm] has no setting `{name}`. It has: {', '.join(_NAMES)}.")
    saved = {name: value for name, value in table.items() if value != ""}
    variables = {name: value for name in _NAMES if (value := os.environ.get(_variable(name), "").strip())}
    for chosen, other in (("endpoint", "command"), ("command", "endpoint")):
        # The profile's `model` belongs to the way that the variable overrides.
        if chosen in variables and other in saved:
            saved = {name: value for name, value in saved.items() if name not in (other, "model")}
    return saved | variables


def _timeout_s(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = 0
    if not 0 < seconds <= _LONGEST_TIMEOUT_S:
        raise _wanted(f"a number of seconds, above 0 and up to {_LONGEST_TIMEOUT_S},", "timeout_s")
    return seconds


def _endpoint(context: PluginContext, address: str, model: str, timeout_s: float) -> Endpoint:
    if not (url := web_url(address)):
        raise _wanted("an http or https URL", "endpoint")
    if not model:
        raise _wanted("a model's name", "model")
    if not all(key.isascii() and key.isprintable() for key in API_KEY.values):
        raise InputError(f"{API_KEY.env} holds a character that no key has. Copy the key again.")
    return Endpoint(context, url, model, timeout_s)


def _words(command: object) -> list[str]:
    if isinstance(command, str):
        try:
            command = split_command(command)
        except ValueError:
            raise _wanted("a command whose quotation marks are closed", "command") from None
    if not (isinstance(command, list) and command and all(isinstance(w, str) and "\0" not in w for w in command)):
        raise _wanted("a program and its arguments", "command")
    return command


def _command(words: list[str], model: str, timeout_s: float) -> LanguageModel:
    name, *arguments = words
    if not (program := shutil.which(os.path.expanduser(name))):  # noqa: PTH111 (pathlib drops the ./ of a name)
        raise InputError(f"the llm judge finds no program {name}. Install it, or correct {_where('command')}.")
    program = str(Path(program).absolute())
    if name not in AGENT_CLIS:
        return Program((program, *arguments), timeout_s)
    if arguments:
        raise InputError(
            f"{name} with arguments of your own could run tools on page text. Give the word {name} alone as "
            f"{_where('command')}, and choose its model with `model`."
        )
    return AgentCli(name, program, model, timeout_s)


def _wanted(what: str, name: str) -> InputError:
    return InputError(f"the llm judge needs {what} as {_where(name)}.")


def _where(name: str) -> str:
    return f"{_variable(name)}, or `{name}` under [settings.llm] in the profile"


def _variable(name: str) -> str:
    return f"DANSEO_LLM_{name.upper()}"
