"""A command that the user wrote as one string."""

import os
import re
import shlex

_WINDOWS_PATH = re.compile(r"""(?<![^\s"'=])(?:[A-Za-z]:|\.\.?|\\\\[\w.-]+)\\""")


def split_command(command: str) -> list[str]:
    """Its words, as a POSIX shell splits them. On Windows, or beside a Windows path, a backslash escapes nothing.

    Raises `ValueError` if a quotation mark is not closed.
    """
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt" or _WINDOWS_PATH.search(command):
        lexer.escape = ""
    return list(lexer)
