"""The command tree."""

from pkgutil import resolve_name
from typing import Any

import click

from danseo.commandkit import App
from danseo.commandkit.app import common_options
from danseo.errors import DanseoError


class LazyGroup(click.Group):
    def __init__(self, *args: Any, targets: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.targets = targets

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.targets)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(self.targets[cmd_name]) if cmd_name in self.targets else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.targets and args[0] not in (choices := self.list_commands(ctx)):
            ctx.fail(f"No such command {args[0]!r}. Choose from: {', '.join(choices)}.")
        return super().resolve_command(ctx, args)


class RootGroup(LazyGroup):
    """The core's commands, and those of the plugins that the chosen profile loads."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["arguments"] = list(args)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.targets, *(name for name in _plugin_commands(ctx) if name not in self.targets)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.targets:
            return super().get_command(ctx, cmd_name)
        command, package = _plugin_commands(ctx)[cmd_name]
        try:
            loaded: click.Command = resolve_name(command.target)
        except Exception as error:
            raise DanseoError(f"the command {cmd_name} of {package} failed to load: {error!r}") from error
        return loaded

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own = [(name, resolve_name(target).get_short_help_str(70)) for name, target in self.targets.items()]
        added = [(name, command.summary) for name, (command, _) in _plugin_commands(ctx).items()]
        for title, rows in (("Commands", own), ("Commands from plugins", added)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def _plugin_commands(ctx: click.Context) -> dict[str, tuple[Any, str]]:
    """Each plugin command with its package. The profile flags may stand anywhere, so they are read ahead."""
    if "plugin_commands" not in ctx.meta:
        probe = click.command(add_help_option=False)(common_options(lambda **_: None))
        flags = probe.make_context(
            "", list(ctx.meta["arguments"]), ctx, ignore_unknown_options=True, allow_extra_args=True
        ).params
        app = ctx.ensure_object(App)
        app.profile, app.enable, app.disable = flags["profile"], flags["enable"], flags["disable"]
        registry = app.danseo.runtime.registry
        commands = registry.of_hook("danseo_commands")
        ctx.meta["plugin_commands"] = {c.name: (c, registry.owner(c).package) for c in commands}
    found: dict[str, tuple[Any, str]] = ctx.meta["plugin_commands"]
    return found


research = LazyGroup(
    "research",
    help="Plan a question, read the pages, and see which conditions they prove.",
    targets={
        "plan": "danseo.cli.plan:plan",
        "search": "danseo.cli.search:search",
        "normalize-results": "danseo.cli.search:normalize_results",
        "enrich-fetch": "danseo.cli.verify:enrich_fetch",
        "browse-plan": "danseo.cli.verify:browse_plan",
        "verify": "danseo.cli.verify:verify",
        "check": "danseo.cli.check:check",
        "run": "danseo.cli.run:run",
    },
)


@click.group(
    cls=RootGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    targets={
        "research": "danseo.cli.groups:research",
        "case": "danseo.cli.case:case",
        "fetch": "danseo.cli.fetch:fetch",
        "extract": "danseo.cli.fetch:extract",
        "fixtures": "danseo.cli.fixtures:fixtures",
        "plugins": "danseo.cli.plugins:plugins",
        "doctor": "danseo.cli.doctor:doctor",
        "keys": "danseo.cli.keys:keys",
        "schema": "danseo.cli.schema:schema",
    },
)
@click.version_option(package_name="danseo")
@common_options
@click.pass_obj
def root(app: App, profile: str | None, enable: tuple[str, ...], disable: tuple[str, ...], as_json: bool) -> None:
    """Korean web research for AI agents: focused queries, original pages, and a ledger of what a quote proves."""
    app.profile, app.enable, app.disable, app.as_json = profile, enable, disable, as_json
