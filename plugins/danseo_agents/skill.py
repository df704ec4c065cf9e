"""The skill's text, in one host's spelling."""

import json
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import takewhile
from string import Template

from danseo import InputError
from danseo.cases import uncut
from danseo.hookspecs.escalation import BrowserStep
from danseo.shell import command_line

SKILL_ID = "danseo-korean-research"

_ADDRESS = re.compile(r"\{(?:content_)?url\}")


def skill_text(command: Sequence[str], actions: Mapping[BrowserStep, list[list[str]]]) -> str:
    """`command` starts Danseo, with its flags. `actions` are the profile's browser steps."""
    if not (actions.get("open") and actions.get("dom")):
        raise InputError("the profile does not spell the browser steps `open` and `dom`. Add them under [actions].")
    program = list(takewhile(lambda word: word != "--profile", command))
    actions = {
        step: [[*program, *argv[1:]] if argv[:1] == ["danseo"] else argv for argv in commands]
        for step, commands in actions.items()
    }

    def spelled(step: BrowserStep) -> str:
        return "\n".join(command_line(_ADDRESS.sub("URL", word) for word in uncut(argv)) for argv in actions[step])

    template = Template(files("danseo_agents").joinpath("skill.md").read_text("utf-8"))
    return template.substitute(
        id=SKILL_ID,
        command=json.dumps(command, ensure_ascii=False),
        danseo=command_line(command),
        open=spelled("open"),
        dom=spelled("dom"),
    )


def command_in(skill: str) -> list[str]:
    """The command that an installed skill was written with. The skills of the first release do not say."""
    noted = re.search(r'^ +"command": (\[".*"\])$', skill, re.MULTILINE)
    try:
        return list(map(str, json.loads(noted[1]))) if noted else []
    except ValueError:
        return []
