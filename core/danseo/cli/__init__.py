"""The `danseo` program. A command's module is imported only when it is called."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from danseo.cli.groups import root
from danseo.commandkit import App
from danseo.errors import DanseoError, InputError
from danseo.runtime import default_home

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    app = App()
    try:
        status = root.main(arguments, "danseo", standalone_mode=False, obj=app)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        hint = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
        return _fail(app, InputError(error.format_message() + hint), arguments)
    except DanseoError as error:
        return _fail(app, error, arguments)
    except click.Abort:
        if argv is None:
            # A normal exit would wait for every thread, and so for the very request that the user gave up on.
            os._exit(_INTERRUPTED)
        return _INTERRUPTED
    except OSError as error:
        return _fail(app, _explained(error), arguments)
    finally:
        app.end_progress()
    return status if isinstance(status, int) else 0


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8", errors="replace"))  # noqa: PTH123, SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            # A program at the other end of a pipe expects UTF-8, while a terminal shows only its own encoding.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _explained(error: OSError) -> DanseoError:
    if not error.filename:
        return DanseoError(f"{error.strerror or error}.")
    path, home = Path(os.fsdecode(error.filename)), default_home()
    is_state = path.is_relative_to(home) or home.is_relative_to(path)
    way_out = "Set DANSEO_HOME to a writable folder" if is_state else "Give another path"
    return InputError(f"cannot use {path}: {error.strerror}. {way_out}.")


def _fail(app: App, error: DanseoError, arguments: list[str]) -> int:
    app.end_progress()
    if "--json" in arguments:
        with suppress(OSError):  # The failure may be that of stdout itself.
            app.write_json({"ok": False, "error": {"code": error.code, "message": str(error)}})
            return error.exit_code
    click.echo(f"error: {app.redact(str(error))}", err=True)
    return error.exit_code
