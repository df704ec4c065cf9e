"""The `danseo` program. A command's module is imported only when it is called."""

import io
import sys
from collections.abc import Sequence

import click

from danseo.cli.groups import root
from danseo.commandkit import App
from danseo.errors import DanseoError, InputError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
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
        return 130
    except OSError as error:
        return _fail(
            app, DanseoError(f"{error.strerror or error}: {error.filename or 'the system refused'}"), arguments
        )
    finally:
        app.end_progress()
    return status if isinstance(status, int) else 0


def _fail(app: App, error: DanseoError, arguments: list[str]) -> int:
    app.end_progress()
    if "--json" in arguments:
        app.write_json({"ok": False, "error": {"code": error.code, "message": str(error)}})
    else:
        click.echo(f"error: {app.redact(str(error))}", err=True)
    return error.exit_code
