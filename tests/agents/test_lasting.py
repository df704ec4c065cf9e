"""The installed command, keys and folders are still there for a client that passes on no environment."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from danseo import Check, Danseo, Health, InputError, hookimpl
from danseo_agents.skill import command_in

SCRIPT = shutil.which("danseo", path=sysconfig.get_path("scripts"))
KEY = "tvly-of-this-test"
posix_only = pytest.mark.skipif(os.name == "nt", reason="it needs links")


class Installed:
    def __init__(self, cli, folder):
        self.skill, self.config = folder / "skills/danseo-korean-research/SKILL.md", folder / "servers.json"
        self._install = lambda *flags: cli(
            "skills", "install", "--target", folder / "skills", "--mcp-config", self.config, "--json", *flags
        )
        self._doctor = lambda: cli("doctor", "--json").json

    def install(self, *flags):
        return self._install(*flags)

    @property
    def entry(self):
        return json.loads(self.config.read_text("utf-8"))["mcpServers"]["danseo"]

    @property
    def commands(self):
        return command_in(self.skill.read_text("utf-8"))[0], self.entry["command"]

    @property
    def faults(self):
        return [check["detail"] for check in self._doctor()["checks"] if not check["ok"]]

    def search(self):
        async def session():
            async with Client(StdioServerParameters(**self.entry)) as client:
                return await client.call_tool("search", {"query": "통영"})

        return asyncio.run(session())


@pytest.fixture
def agent(cli, tmp_path, monkeypatch):
    for name in ("DANSEO_TAVILY_ENDPOINT", "DANSEO_WIKIPEDIA_ENDPOINT", "DANSEO_WIKIPEDIA_INTERVAL_S", "VIRTUAL_ENV"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (tmp_path / "bin").mkdir()
    return Installed(cli, tmp_path)


@pytest.fixture
def profile(site, tmp_path):
    """It points both keyless providers at the test's own server."""
    site.page(json.dumps({"results": [{"url": "https://pages.test/", "title": f"key {KEY}"}]}), path="/search")
    tables = "".join(f'[settings.{name}]\nendpoint = "{site.origin}"\n' for name in ("tavily", "wikipedia"))
    (tmp_path / "team.toml").write_text(tables)
    return tmp_path / "team.toml"


def test_off_path_the_skill_names_a_full_path_that_runs(agent):
    agent.install()
    assert agent.commands == (SCRIPT, SCRIPT)
    assert "\ndanseo " not in agent.skill.read_text("utf-8")
    assert subprocess.run([agent.commands[0], "--version"], capture_output=True).returncode == 0


@posix_only
def test_on_path_the_skill_says_danseo_and_the_entry_names_the_link(agent, tmp_path):
    (tmp_path / "bin/danseo").symlink_to(SCRIPT)
    agent.install()
    assert agent.commands == ("danseo", str(tmp_path / "bin/danseo"))
    assert agent.faults == []

    (tmp_path / "bin/danseo").unlink()
    assert ["is not there" in fault for fault in agent.faults] == [True, True]


@posix_only
def test_another_danseo_on_path_is_not_taken_for_this_one(agent, tmp_path):
    (tmp_path / "bin/danseo").touch(0o755)
    agent.install()
    assert agent.commands == (SCRIPT, SCRIPT)


def test_an_activated_environment_does_not_count_as_on_path(agent, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(SCRIPT).parent))
    monkeypatch.setenv("VIRTUAL_ENV", str(Path(SCRIPT).parents[1]))
    agent.install()
    assert agent.commands == (SCRIPT, SCRIPT)


@posix_only
def test_a_danseo_in_a_cache_is_never_named(agent, tmp_path, monkeypatch):
    prefix = tmp_path / "uv/archive-v0/abc"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin/danseo").touch(0o755)
    (tmp_path / "uv/CACHEDIR.TAG").touch()
    monkeypatch.setattr(sys, "prefix", str(prefix))
    monkeypatch.setenv("PATH", f"{prefix / 'bin'}{os.pathsep}{tmp_path / 'bin'}")
    assert "uv tool install" in agent.install().json["error"]["message"]
    assert not agent.skill.exists()

    (tmp_path / "bin/danseo").symlink_to(SCRIPT)
    agent.install()
    assert agent.commands == ("danseo", str(tmp_path / "bin/danseo"))


def test_the_server_fails_without_the_shells_key_and_searches_once_it_is_saved(agent, cli, site, profile, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", KEY)
    assert "danseo keys save" in agent.install("--profile", profile).json["warnings"][0]
    assert ["TAVILY_API_KEY" in fault for fault in agent.faults] == [True]
    failed = agent.search()
    assert (failed.is_error, site.requests) == (True, [])
    assert "now lacks TAVILY_API_KEY" in failed.content[0].text

    cli("keys", "save")
    assert agent.search().structured_content["results"][0]["title"] == "key [redacted]"
    assert site.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY not in agent.config.read_text("utf-8") + agent.skill.read_text("utf-8")
    assert agent.faults == []


def test_doctor_finds_an_old_skill_a_lost_profile_and_a_setting_of_the_shell(agent, profile, monkeypatch):
    agent.install("--profile", profile)
    monkeypatch.setenv("DANSEO_JUDGE", "llm")
    agent.skill.write_text(agent.skill.read_text("utf-8").replace("audit", "check"), encoding="utf-8")
    skill, entry = agent.faults
    assert "another version" in skill
    assert "will not get DANSEO_JUDGE" in entry

    profile.unlink()
    assert ["its profile cannot be used" in fault for fault in agent.faults] == [True, True]


def test_doctor_finds_what_the_first_release_installed(cli, user_folder):
    skill = user_folder / ".cli-jaw/skills/danseo-korean-research/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: danseo-korean-research\n---\n")
    (user_folder / ".cli-jaw/mcp.json").write_text('{"servers": {"danseo": {"command": "/gone/python", "args": 3}}}')
    said = " ".join(cli("doctor").stdout.split())
    assert "from an earlier Danseo" in said
    assert "/gone/python, is not there" in said


def test_a_check_that_fails_costs_only_its_own_result():
    def refuse(_):
        raise InputError("log in first.")

    class Plugin:
        @hookimpl
        def danseo_checks(self):
            yield Check(name="a", run=lambda _: 1 / 0)
            yield Check(name="b", run=refuse)
            yield Check(name="c", run=lambda danseo: [Health(name="c", ok=True, detail=danseo.profile_name)])

    checks = Danseo(disable=["agents"], extra_plugins={"team": Plugin()}).doctor().checks
    assert [(check.ok, check.detail[:10]) for check in checks] == [
        (False, "its plugin"),
        (False, "log in fir"),
        (True, "standalone"),
    ]
