"""`danseo doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo.commandkit import App, command
from danseo.commandkit.layout import wrapped

if TYPE_CHECKING:
    from danseo.models.plugins import Diagnosis


@command("doctor")
def doctor(app: App) -> None:
    """Say which backends have keys, and whether a browser and the judges are set up. It sends no request."""
    diagnosis = app.danseo.doctor()
    app.show(diagnosis, lambda: _describe(diagnosis))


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
        ]
    )


def _judge_lines(diagnosis: Diagnosis) -> list[str]:
    width = max((len(judge.name) for judge in diagnosis.judges), default=0)
    lines = []
    for judge in diagnosis.judges:
        state = f"{'on' if judge.on else 'off':3}  {'ready' if judge.ready else 'not set up':10}"
        lines.append(wrapped(judge.detail, f"  {judge.name:{width}}  {state}  ").rstrip())
    return ["", "Judges (turn one on with --judge NAME or DANSEO_JUDGE):", *lines] if lines else []
