"""Spelling a command for the user's shell, so that each argument stays one word of plain text."""

import os
import re
import shlex
import sys
from collections.abc import Iterable

from danseo.errors import InputError

# shlex would quote every Korean word. zsh expands a leading `=`.
_PLAIN_IN_POSIX = re.compile(r"(?!=)[\w@%+=:,./-]+")
# PowerShell splits `-a.b` and `-a:b`, and reads a comma as an array.
_PLAIN_IN_POWERSHELL = re.compile(r"\w[\w+=:./-]*|--?[A-Za-z][\w-]*|-")
# It also takes typographic quotation marks for plain ones.
_ACTIVE_IN_DOUBLE_QUOTES = re.compile('[$`"\u201c-\u201e]')
_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")


def command_line(argv: Iterable[str]) -> str:
    """For PowerShell on Windows, and for a POSIX shell elsewhere and in Git Bash. `DANSEO_SHELL` overrides that."""
    line = " ".join(map(quoted, argv))
    # To PowerShell, a line that begins with a quoted word is a string and no command.
    return f"& {line}" if _is_powershell() and line.startswith(("'", '"')) else line


def quoted(word: str) -> str:
    """One argument of a `command_line`."""
    if not _is_powershell():
        return word if _PLAIN_IN_POSIX.fullmatch(word) else _posix_quoted(word)
    if _PLAIN_IN_POWERSHELL.fullmatch(word):
        return word
    # Double quotes where they will do, since cmd.exe knows no others.
    if not _ACTIVE_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"


def _posix_quoted(word: str) -> str:
    spelled = shlex.quote(word)
    return f"'{word}'" if spelled == word else spelled


def _is_powershell() -> bool:
    default = "powershell" if sys.platform == "win32" and not os.environ.get("MSYSTEM") else "posix"
    shell = os.environ.get("DANSEO_SHELL", "").strip().lower() or default
    if shell not in ("posix", "powershell"):
        raise InputError(f"DANSEO_SHELL is {shell!r}. Set it to posix or powershell.")
    return shell == "powershell"
