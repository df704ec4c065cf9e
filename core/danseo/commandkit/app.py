"""The object that a command is handed, and the decorator that hands it."""

from __future__ import annotations

import functools
import json
import logging
import re
import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import click

from danseo._logging import log
from danseo.api import Danseo
from danseo.errors import InputError
from danseo.models.base import Model

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from tqdm import tqdm

# Page text must not drive the terminal or reorder what it shows.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

_RUNTIME_FLAGS = ("today", "corpus", "record", "replay")


@dataclass
class App:
    profile: str | None = None
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    as_json: bool = False
    runtime_flags: dict[str, Any] = field(default_factory=dict)
    _bar: tqdm[Any] | None = None
    _warned: set[str] = field(default_factory=set)

    @functools.cached_property
    def danseo(self) -> Danseo:
        return Danseo(
            self.profile, enable=self.enable, disable=self.disable, progress=self.progress, **self.runtime_flags
        )

    def show(self, result: Model | Mapping[str, Any] | list[Any], for_people: Callable[[], str]) -> None:
        """Print a result: as JSON with `--json`, and otherwise what `for_people` returns.

        The result's `warnings` and the faults of plugins go into the JSON, or else to stderr.
        """
        data = result.to_json() if isinstance(result, Model) else result
        warnings = [*([] if isinstance(data, list) else data.get("warnings", [])), *self.danseo.plugin_faults]
        if self.as_json and not isinstance(data, list):
            self.write_json({**data, "warnings": warnings} if warnings else data)
            return
        if self.as_json:
            self.write_json(data)
        else:
            self.write(_CONTROL.sub("", for_people()))
        self.warn(*warnings)

    def show_row(self, result: Model | Mapping[str, Any]) -> None:
        """Print one line of JSON Lines."""
        self.write_json(result.to_json() if isinstance(result, Model) else result, indent=None)
        self.warn(*self.danseo.plugin_faults)

    def write_json(self, data: object, indent: int | None = 2) -> None:
        text = self.redact(json.dumps(data, ensure_ascii=False, indent=indent))
        self.end_progress()
        sys.stdout.flush()
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()

    def write(self, text: str) -> None:
        self.end_progress()
        click.echo(self.redact(text))

    def warn(self, *warnings: str) -> None:
        for warning in warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                click.echo(f"warning: {self.redact(_CONTROL.sub('', warning))}", err=True)

    def redact(self, text: str) -> str:
        return self.danseo.redact(text) if "danseo" in vars(self) else text

    def progress(self, stage: str, done: int, total: int) -> None:
        """Show progress on stderr, if that is a terminal."""
        if not sys.stderr.isatty():
            return
        from tqdm import tqdm

        if self._bar is None or self._bar.desc != stage:
            self.end_progress()
            self._bar = tqdm(desc=stage, total=total, leave=False, delay=0.3)
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


class _LogToStderr(logging.Handler):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app

    def emit(self, record: logging.LogRecord) -> None:
        click.echo(f"{record.name}: {self._app.redact(_CONTROL.sub('', self.format(record)))}", err=True)


def _be_verbose(context: click.Context, _: click.Parameter, is_on: bool) -> None:
    if is_on and not any(isinstance(handler, _LogToStderr) for handler in log.handlers):
        handler, level = _LogToStderr(context.ensure_object(App)), log.level
        log.addHandler(handler)
        log.setLevel(logging.DEBUG)
        context.find_root().call_on_close(lambda: log.removeHandler(handler))
        context.find_root().call_on_close(lambda: log.setLevel(level))


def common_options(function: Callable[..., Any]) -> Callable[..., Any]:
    # A plugin's command may have a --verbose of its own.
    if not any("--verbose" in parameter.opts for parameter in getattr(function, "__click_params__", ())):
        about = "Log each request, each stage's time and a plugin's traceback on stderr."
        verbose = click.option("--verbose", is_flag=True, expose_value=False, callback=_be_verbose, help=about)
        function = verbose(function)
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text."),
        click.option("--no-plugin", "disable", multiple=True, metavar="NAME", help="Do not load this plugin."),
        click.option("--plugin", "enable", multiple=True, metavar="NAME", help="Load a plugin the profile leaves out."),
        click.option("--profile", metavar="NAME|FILE", help="The plugin set; by default DANSEO_PROFILE or standalone."),
    ):
        function = option(function)
    return function


def command(name: str, **attributes: Any) -> Callable[[Callable[..., None]], click.Command]:
    """Like `click.command`, with the common flags. The function's first argument is the `App`.

    Options called `today`, `corpus`, `record` or `replay` configure `app.danseo` and do not reach the function.
    """

    def decorate(function: Callable[..., None]) -> click.Command:
        @common_options
        @functools.wraps(function)
        def call(
            *, profile: str | None, enable: tuple[str, ...], disable: tuple[str, ...], as_json: bool, **flags: Any
        ) -> None:
            app = click.get_current_context().ensure_object(App)
            app.profile = profile or app.profile
            app.enable, app.disable = (*app.enable, *enable), (*app.disable, *disable)
            app.as_json = app.as_json or as_json
            app.runtime_flags = {flag: flags.pop(flag) for flag in _RUNTIME_FLAGS if flag in flags}
            if judges := flags.pop("judges_on", ()):
                app.runtime_flags["judges"] = judges
            # An unset shell variable must not turn an offline run into one on the web.
            if blank := [flag for flag, value in app.runtime_flags.items() if value == ""]:
                raise InputError(f"--{blank[0]} is empty. Give a path, or leave the flag out.")
            if any(app.runtime_flags.values()):
                # Looking up a plugin's command has built a Danseo without them.
                vars(app).pop("danseo", None)
            function(app, **flags)

        made: click.Command = click.command(name, **attributes)(call)
        # The command's own flags read better above the common ones.
        made.params.sort(key=lambda parameter: parameter.name in ("profile", "enable", "disable", "as_json", "verbose"))
        return made

    return decorate
