"""The skill's text, in one host's spelling."""

import re
import shlex
from collections.abc import Mapping, Sequence
from importlib.resources import files
from string import Template

from danseo import InputError
from danseo.cases import uncut
from danseo.hookspecs.escalation import BrowserStep

SKILL_ID = "danseo-korean-research"

_ADDRESS = re.compile(r"\{(?:content_)?url\}")


def skill_text(flags: Sequence[str], actions: Mapping[BrowserStep, list[list[str]]]) -> str:
    """`actions` are the profile's browser steps."""
    if not (actions.get("open") and actions.get("dom")):
        raise InputError("the profile does not spell the browser steps `open` and `dom`. Add them under [actions].")

    def spelled(step: BrowserStep) -> str:
        return "\n".join(shlex.join(_ADDRESS.sub("URL", word) for word in uncut(argv)) for argv in actions[step])

    template = Template(files("danseo_agents").joinpath("skill.md").read_text("utf-8"))
    return template.substitute(
        id=SKILL_ID, danseo=shlex.join(["danseo", *flags]), open=spelled("open"), dom=spelled("dom")
    )
