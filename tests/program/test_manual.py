"""The manual's examples run, its commands and flags exist, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


def without_times(text):
    return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "TIME", text)


def test_the_readme_shows_what_its_first_command_prints(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    arguments = shlex.split(blocks("README.md", "sh")[0].partition("bin/danseo ")[2])
    assert without_times(cli(*arguments).stdout) == without_times(blocks("README.md", "text")[0])


def test_both_readmes_and_ci_have_the_same_commands():
    assert blocks("README.ko.md", "sh") == blocks("README.md", "sh")
    assert (ROOT / ".ci/run").read_text().endswith(blocks("README.md", "sh")[1])


@pytest.mark.skipif(os.name == "nt", reason="the example is for a POSIX shell")
def test_the_steps_of_the_command_line_page(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["sh", "-e", "-c", blocks("docs/cli.md", "sh")[0]]
    subprocess.run(script, cwd=tmp_path, env={**os.environ, "PATH": path}, check=True)
    assert '"status": "complete"' in (tmp_path / "report.json").read_text("utf-8")


def test_the_python_example():
    namespace = {}
    exec(blocks("docs/api.md", "python")[0], namespace)
    assert namespace["report"].summary.ready


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_flag_that_a_page_shows_exists(cli, page):
    text = "".join(blocks(page, "(?:sh|console)"))
    for command, rest in re.findall(r"(?:^|\$ |bin/|\| )danseo ((?:[a-z-]+\b ?){1,2})([^#|\n]*)", text, re.MULTILINE):
        words = [word for word in command.split() if not word.startswith("-")]
        usage = cli(*words, "--help")
        assert usage.status == 0, command
        for flag in re.findall(r"(?<!\S)--[a-z-]+", re.sub(r"'[^']*'", "", f"{command}{rest}")):
            assert flag in usage.stdout, f"{command} {flag}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8", "replace")
        headings = [re.sub(r"[^\w -]", "", line).strip().lower() for line in re.findall(r"^#+ (.*)", text, re.M)]
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings], f"{target}#{anchor}"


@pytest.mark.skipif(os.name == "nt", reason="the example is for a POSIX shell")
def test_the_case_of_the_manual_completes(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["sh", "-e", "-c", blocks("docs/cases.md", "sh")[0]]
    done = subprocess.run(script, cwd=tmp_path, env={**os.environ, "PATH": path}, check=True, capture_output=True)
    assert "> answer: 126" in done.stdout.decode()
    assert "complete (judged)" in done.stdout.decode()
