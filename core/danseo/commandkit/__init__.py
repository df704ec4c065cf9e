"""For writing commands, the core's and a plugin's alike: the common flags, and output for people and programs."""

from danseo.commandkit.app import App, command
from danseo.commandkit.options import (
    DATE,
    corpus_option,
    fetch_options,
    judge_option,
    judges_on_option,
    tab_option,
    today_option,
)
from danseo.commandkit.words import split_command

__all__ = [
    "DATE",
    "App",
    "command",
    "corpus_option",
    "fetch_options",
    "judge_option",
    "judges_on_option",
    "split_command",
    "tab_option",
    "today_option",
]
