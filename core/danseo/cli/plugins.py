"""`danseo plugins` and `danseo plugins check`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

from danseo.cli.search import describe
from danseo.commandkit import App, command, corpus_option
from danseo.commandkit.layout import columns, readable_url, wrapped

if TYPE_CHECKING:
    from collections.abc import Iterator

    from danseo.models.plugins import BackendCheck, PluginList, Reply, SentRequest

_REPLY_CHARS = 1500


@command("check")
@click.argument("name")
@click.option("--query", required=True, help="What to search for.")
@corpus_option
def check(app: App, name: str, query: str) -> None:
    """Try one backend, and show the request, the reply and the normalised rows."""
    checked = app.danseo.try_backend(name, query)
    code, message = checked.report.error_code, checked.report.error_message
    failure = {"error": {"code": code, "message": message}} if code else {}
    app.show(
        {"ok": not code, **failure, **checked.to_json(), "warnings": checked.results.warnings},
        lambda: _for_people(checked),
    )
    if code:
        raise click.exceptions.Exit(1)


@command("plugins", cls=click.Group, invoke_without_command=True, commands=[check])
def plugins(app: App) -> None:
    """List the plugins, their packages and their faults."""
    if click.get_current_context().invoked_subcommand is None:
        listed = app.danseo.plugins()
        app.show(listed, lambda: _plugin_list(listed))


def _plugin_list(listed: PluginList) -> str:
    heads = columns((plugin.name, plugin.state, plugin.package) for plugin in listed.plugins).splitlines()
    lines = [f"Profile: {listed.profile}", ""]
    for head, plugin in zip(heads, listed.plugins, strict=True):
        lines.append(head)
        lines += [
            wrapped(", ".join(names), f"    {kind.replace('_', ' ')}: ") for kind, names in plugin.provides.items()
        ]
        lines += [wrapped(fault, "    fault: ") for fault in plugin.faults]
    return "\n".join(lines)


def _exchange(request: SentRequest | None, reply: Reply | None) -> Iterator[str]:
    if request:
        lines = [f"{request.method} {readable_url(request.url)}", *map(": ".join, request.headers.items())]
        yield "\n".join(lines if request.body is None else [*lines, json.dumps(request.body, ensure_ascii=False)])
    if reply:
        left_out = len(reply.body) - _REPLY_CHARS
        rest = f"\n… {left_out:,} more characters; --json has them all." if left_out > 0 else ""
        yield f"HTTP {reply.status} {reply.content_type}\n{reply.body[:_REPLY_CHARS].strip()}{rest}"


def _for_people(checked: BackendCheck) -> str:
    parts = [part for each in checked.earlier for part in _exchange(each.request, each.reply)]
    parts += _exchange(checked.request, checked.reply)
    report = checked.report
    parts.append(
        f"Failed ({report.error_code}): {report.error_message}" if report.error_code else describe(checked.results)
    )
    return "\n\n".join(parts)
