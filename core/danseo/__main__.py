"""The `danseo` process."""

import gc
import os
import sys

_ALLOCATIONS_PER_COLLECTION = 50_000


def start() -> int:
    if _needs_utf8_mode():
        # Python fixes the encoding of arguments and file names when it starts. The variable is for child processes.
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], {**os.environ, "PYTHONUTF8": "1"})
    # Imports make many objects and no garbage, and the process's end frees everything. Collecting less often, and
    # not at all on the way out, takes about a tenth off a short command.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    from danseo.cli import main

    status = main()
    gc.freeze()
    return status


def _needs_utf8_mode() -> bool:
    """Whether the locale has no Hangul, or the caller wrote its arguments in UTF-8 whatever the locale."""
    encoding = sys.getfilesystemencoding()
    if encoding == "utf-8" or os.name == "nt" or "utf8" in sys._xoptions:
        return False
    arguments = os.fsencode(" ".join(sys.argv[1:]))
    has_hangul = bool("가".encode(encoding, "ignore"))
    return not has_hangul or (not arguments.isascii() and "\ufffd" not in arguments.decode(errors="replace"))


if __name__ == "__main__":
    sys.exit(start())
