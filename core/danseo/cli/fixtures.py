"""`danseo fixtures`."""

import json
from pathlib import Path

import click

from danseo.commandkit import App, command
from danseo.commandkit.layout import columns
from danseo.errors import InputError
from danseo.testing.fixtures import FixtureResult, fixture_files, fixture_from_recording, run_fixture

_HEADER = ["fixture", "query", "URL", "original", "state", "reason", "ledger", "lost at", "gate"]
_LEGEND = """query: focused query made. URL: URL candidate kept. original: original fetched or explicitly required.
state: constraint state visible. reason: escalation reason visible."""


@click.group()
def fixtures() -> None:
    """Run offline test cases, or make one from a recording."""


@command("run")
@click.argument("path", type=click.Path(path_type=Path), default="fixtures")
def run(app: App, path: Path) -> None:
    """Run a fixture, or a folder of them, with no network. Exit 1 if one fails."""
    files = fixture_files(path)
    results = []
    for file in files:
        results.append(run_fixture(file, app.danseo))
        app.progress("fixtures", len(results), len(files))
    failed = sum(bool(result.faults) for result in results)
    rows = [result.to_json() for result in results]
    report = {"ok": not failed, "passed": len(results) - failed, "failed": failed, "fixtures": rows}
    app.show(report, lambda: _table(results, path if path.is_dir() else path.parent))
    if failed:
        raise click.exceptions.Exit(1)


@command("new")
@click.argument("recording", type=click.Path(path_type=Path))
@click.argument("file", type=click.Path(path_type=Path))
def new(app: App, recording: Path, file: Path) -> None:
    """Turn a recording of `research run --record` into the fixture FILE."""
    if file.exists():
        raise InputError(f"{file} exists. Give another name, or remove it.")
    fixture = fixture_from_recording(recording, app.danseo).model_dump(mode="json", exclude_defaults=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(fixture, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
    app.show({"ok": True, "file": str(file)}, lambda: f"Wrote {file}. It expects what the run gave; correct that.")


fixtures.add_command(run)
fixtures.add_command(new)


def _table(results: list[FixtureResult], folder: Path) -> str:
    names = [Path(result.file).relative_to(folder).with_suffix("").as_posix() for result in results]
    rows = [
        [
            name,
            *("yes" if held else "NO" for _, held in result.measures),
            result.status.removesuffix("-evidence"),
            result.trajectory.lost_at.stage if result.trajectory.lost_at else "-",
            "FAIL" if result.faults else "pass",
        ]
        for name, result in zip(names, results, strict=True)
    ]
    faults = [f"{name}: {fault}" for name, result in zip(names, results, strict=True) for fault in result.faults]
    failed = sum(bool(result.faults) for result in results)
    total = f"{len(results) - failed} of {len(results)} fixtures pass."
    return "\n\n".join(filter(None, [columns([_HEADER, *rows]), _LEGEND, "\n".join(faults), total]))
