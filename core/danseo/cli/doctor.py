"""`danseo doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from danseo.commandkit import App, command
from danseo.commandkit.layout import readable_url, wrapped
from danseo.errors import InputError

if TYPE_CHECKING:
    from danseo.models.live_check import LiveCheck, Probe
    from danseo.models.plugins import Diagnosis


@command("doctor")
@click.option("--live", is_flag=True, help="Search once with each backend, and read a few well-known sites.")
@click.option("--site", "sites", multiple=True, metavar="URL", help="With --live, read this page instead of those.")
@click.option("--allow-private-network", is_flag=True, help="With --live, allow private and loopback addresses.")
@click.option("--record", type=click.Path(dir_okay=False), help="With --live, save the traffic as WARC, without keys.")
def doctor(app: App, live: bool, sites: tuple[str, ...], allow_private_network: bool) -> None:
    """Say which backends have keys, and whether a browser and the judges are set up. Only --live sends requests."""
    if live:
        from danseo.models.page import FetchOptions

        check = app.danseo.check_live(sites, FetchOptions(allow_private_network=allow_private_network))
        app.show(check, lambda: _describe_live(check, app.runtime_flags["record"]))
    elif sites or allow_private_network or app.runtime_flags["record"]:
        raise InputError("--site, --allow-private-network and --record are for a live check. Add --live.")
    else:
        diagnosis = app.danseo.doctor()
        app.show(diagnosis, lambda: _describe(diagnosis))


def _describe_live(check: LiveCheck, recording: str | None) -> str:
    probes = [*check.backends, *check.sites]
    tally = f"{sum(probe.works for probe in probes)} of {len(probes)} work."
    if recording:
        tally += f" To report a fault, send {recording}: it has this report and the traffic, without keys or cookies."
    elif not all(probe.works for probe in probes):
        tally += " To report a fault, run this again with --record FILE and send that file."
    backends, sites = (list(map(_probe_lines, group)) or ["  none"] for group in (check.backends, check.sites))
    agent = f"User-Agent: {check.user_agent}"
    return "\n".join([check.software, agent, "", "Backends:", *backends, "", "Sites:", *sites, "", wrapped(tally, "")])


def _probe_lines(probe: Probe) -> str:
    return f"  {'works' if probe.works else 'FAILS'}  {readable_url(probe.name)}\n{wrapped(probe.detail, ' ' * 9)}"


def _describe(diagnosis: Diagnosis) -> str:
    width = max((len(backend.name) for backend in diagnosis.backends), default=0)
    backends = [
        wrapped(" ".join(backend.advice), f"  {backend.name:{width}}  {backend.state.replace('-', ' '):10}  ").rstrip()
        for backend in diagnosis.backends
    ]
    used = ", ".join(backend.name for backend in diagnosis.backends if backend.used)
    browser = diagnosis.browser
    return "\n".join(
        [
            f"Profile: {diagnosis.profile}",
            f"State:   {diagnosis.home}",
            wrapped(f"{'ready' if browser.ready else 'none'}: {browser.detail}", "Browser: "),
            "",
            "Backends:",
            *backends,
            "",
            f"A query goes to: {used}." if used else "No backend gets a query. Set one up, or use --corpus.",
            *_judge_lines(diagnosis),
            *_check_lines(diagnosis),
        ]
    )


def _judge_lines(diagnosis: Diagnosis) -> list[str]:
    width = max((len(judge.name) for judge in diagnosis.judges), default=0)
    lines = []
    for judge in diagnosis.judges:
        state = f"{'on' if judge.on else 'off':3}  {'ready' if judge.ready else 'not set up':10}"
        lines.append(wrapped(judge.detail, f"  {judge.name:{width}}  {state}  ").rstrip())
    return ["", "Judges (turn one on with --judge NAME or DANSEO_JUDGE):", *lines] if lines else []


def _check_lines(diagnosis: Diagnosis) -> list[str]:
    lines = [f"  {'ok' if c.ok else 'FAULT':5}  {c.name}\n{wrapped(c.detail, ' ' * 9)}" for c in diagnosis.checks]
    return ["", "Checks:", *lines] if lines else []
