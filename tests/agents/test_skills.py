import json
import os
import re
import shlex
import tomllib
import unicodedata
from pathlib import Path

import pytest

from support.casework import DIRECTOR, HARBOUR
from support.site import article

SKILL = "danseo-korean-research/SKILL.md"


@pytest.fixture
def jaw(user_folder):
    (user_folder / ".cli-jaw").mkdir(parents=True)
    return user_folder / ".cli-jaw"


def actions(outcome):
    return [file["action"] for file in outcome.json["files"]]


def test_installing_keeps_the_users_entries_and_can_be_run_twice(cli, jaw, home):
    theirs = {"servers": {"notes": {"command": "메모"}, "danseo": {"command": "old", "env": {"A": "1"}}}, "other": 1}
    (jaw / "mcp.json").write_text(json.dumps(theirs, ensure_ascii=False), encoding="utf-8-sig")
    (jaw / "mcp.json").chmod(0o600)
    install = ("skills", "install", "--host", "cli-jaw", "--mcp", "--json")

    assert actions(cli(*install)) == ["created", "updated"]
    assert actions(cli(*install)) == ["unchanged", "unchanged"]
    config = json.loads((jaw / "mcp.json").read_text("utf-8"))
    ours = config["servers"].pop("danseo")
    assert config == {"servers": {"notes": {"command": "메모"}}, "other": 1}
    assert (ours["args"][-3:], ours["env"]) == (["mcp", "--profile", "cli-jaw"], {"A": "1", "DANSEO_HOME": str(home)})
    assert os.name == "nt" or (jaw / "mcp.json").stat().st_mode & 0o777 == 0o600


def test_cli_jaw_gets_a_real_folder_and_a_one_line_description(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CLI_JAW_HOME", str(tmp_path / "jaw"))
    skill, linked = tmp_path / "jaw/skills" / SKILL, tmp_path / "elsewhere"
    linked.mkdir()
    skill.parent.parent.mkdir(parents=True)
    skill.parent.symlink_to(linked)

    cli("skills", "install", "--host", "cli-jaw")
    assert (skill.parent.is_symlink(), list(linked.iterdir())) == (False, [])
    assert re.match(r"---\nname: danseo-korean-research\ndescription: [A-Z][^\n:]{40,}\n", skill.read_text("utf-8"))


def test_a_dry_run_writes_nothing(cli, user_folder):
    outcome = cli("skills", "install", "--host", "cli-jaw", "--mcp", "--dry-run", "--json")
    assert (actions(outcome), user_folder.exists()) == (["created", "created"], False)


@pytest.mark.parametrize("broken", ['{"servers": ', "[]", '{"servers": []}'])
def test_a_broken_config_stops_everything_and_is_left_alone(cli, jaw, broken):
    (jaw / "mcp.json").write_text(broken)
    assert cli("skills", "install", "--host", "cli-jaw", "--mcp").status == 2
    assert [(path.name, path.read_text()) for path in jaw.iterdir()] == [("mcp.json", broken)]


def test_another_agents_config_gets_the_usual_key(cli, tmp_path):
    assert cli("skills", "install", "--host", "agbrowse", "--mcp").status == 2
    cli("skills", "install", "--target", tmp_path / "skills", "--mcp-config", tmp_path / ".mcp.json")
    assert list(json.loads((tmp_path / ".mcp.json").read_text())["mcpServers"]) == ["danseo"]


def test_cli_jaw_can_read_the_triggers_and_keywords(cli, tmp_path):
    """It takes what stands under `metadata:` as JSON, and drops all of it if that fails."""
    cli("skills", "install", "--target", tmp_path)
    front_matter = (tmp_path / SKILL).read_text("utf-8").split("\n---\n")[0]
    metadata = json.loads(front_matter.partition("\nmetadata:\n")[2])
    assert {"찾아봐", "fact check"} <= set(metadata["triggers"])
    assert {"네이버", "Korean"} <= set(metadata["keywords"])


def test_claude_code_keeps_its_projects_as_they_are_spelled(cli, user_folder):
    theirs = {"projects": {unicodedata.normalize("NFD", "/문서"): {"history": ["\ud83d"]}}}
    user_folder.mkdir()
    (user_folder / ".claude.json").write_text(json.dumps(theirs))
    cli("skills", "install", "--host", "claude-code", "--mcp")

    config = json.loads((user_folder / ".claude.json").read_text("utf-8"))
    assert config.pop("mcpServers")["danseo"]["args"] == ["mcp"]
    assert config == theirs
    assert (user_folder / ".claude/skills" / SKILL).is_file()


@pytest.mark.parametrize(
    "servers", ["", '[mcp_servers.notes]\ncommand = "메모"\n', "[mcp_servers.danseo]\nenabled = true\n"]
)
def test_codex_keeps_its_settings_and_comments(cli, user_folder, tmp_path, monkeypatch, servers):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    theirs = f'# 내 설정\nmodel = "m"\n{servers}\n[tui]\ntheme = "dark"  # 밤\n'
    (tmp_path / "config.toml").write_text(theirs, encoding="utf-8")
    install = ("skills", "install", "--host", "codex", "--mcp", "--json")
    assert actions(cli(*install)) == ["created", "updated"]
    assert actions(cli(*install)) == ["unchanged", "unchanged"]

    text = (tmp_path / "config.toml").read_text("utf-8")
    assert set(theirs.splitlines()) <= set(text.splitlines())
    assert tomllib.loads(text)["mcp_servers"]["danseo"]["args"] == ["mcp"]
    assert tomllib.loads(text)["tui"] == {"theme": "dark"}
    assert (user_folder / ".agents/skills" / SKILL).is_file()


def test_every_command_in_the_skill_runs(cli, corpus, tmp_path):
    """The host's own commands are not Danseo's to run: what they would pipe in is handed over instead."""
    cli("skills", "install", "--host", "cli-jaw", "--target", tmp_path)
    words = {
        "QUESTION": "2019년에 개봉한 영화를 만든 감독의 고향은?",
        "ROW": "2019년에 개봉했다",
        "OTHER_ROW": "메가폰을 잡은 사람이 있다",
        "ASK": "고향",
        "QUERY": "2019년 개봉",
        "CASE": "k1",
        "WORDS": "고향",
        "URL": HARBOUR.url,
        "FILE": "-",
        "PAGE": "p1",
    }
    script = "".join(re.findall(r"```sh\n(.*?)```", (tmp_path / SKILL).read_text("utf-8"), re.DOTALL))
    # These pages are offline, so the pipe that the skill gives in place of --tab is run.
    (pipe,) = re.findall(r"`(.*get-dom --max-chars 10000000 \| .*)`", (tmp_path / SKILL).read_text("utf-8"))
    assert "case add CASE --tab\n" in script
    script = re.sub(r".* --tab\n", f"{pipe}\n", script)
    steps = re.search(r" <<'END'\n(.*?)END", script, re.DOTALL)
    commands = [shlex.split(line.rpartition("| ")[2]) for line in script.replace(steps[0], "").splitlines()]
    ours = [argv for argv in commands if Path(argv[0]).stem == "danseo"]
    assert [argv[:3] for argv in commands if argv not in ours] == [["cli-jaw", "browser", "navigate"]]

    for argv in ours:
        stdin = steps[1].replace("URL", DIRECTOR.url) if "apply" in argv else article("표", "본문이 있는 문서이다.")
        on_corpus = ["--corpus", corpus] if "open" in argv else []
        outcome = cli(*(words.get(word, word) for word in argv[1:]), *on_corpus, stdin=stdin)
        assert outcome.status == 0, (argv, outcome.stderr)
    assert cli("case", "show", "k1", "--json").json["summary"]["supported"] == ["c1", "c2"]
