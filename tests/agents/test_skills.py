import json
import os
import re
import shlex

import pytest

from support.casework import MEDALS, page, work_on
from support.site import article

SKILL = "danseo-korean-research/SKILL.md"


@pytest.fixture
def jaw(user_folder):
    (user_folder / ".cli-jaw").mkdir(parents=True)
    return user_folder / ".cli-jaw"


def actions(outcome):
    return [file["action"] for file in outcome.json["files"]]


def test_installing_keeps_the_users_entries_and_can_be_run_twice(cli, jaw):
    theirs = {"servers": {"notes": {"command": "메모"}, "danseo": {"command": "old", "env": {"A": "1"}}}, "other": 1}
    (jaw / "mcp.json").write_text(json.dumps(theirs, ensure_ascii=False), encoding="utf-8-sig")
    (jaw / "mcp.json").chmod(0o600)
    install = ("skills", "install", "--host", "cli-jaw", "--mcp", "--json")

    assert actions(cli(*install)) == ["created", "updated"]
    assert actions(cli(*install)) == ["unchanged", "unchanged"]
    config = json.loads((jaw / "mcp.json").read_text("utf-8"))
    ours = config["servers"].pop("danseo")
    assert config == {"servers": {"notes": {"command": "메모"}}, "other": 1}
    assert (ours["args"][-3:], ours["env"]) == (["mcp", "--profile", "cli-jaw"], {"A": "1"})
    assert os.name == "nt" or (jaw / "mcp.json").stat().st_mode & 0o777 == 0o600


def test_cli_jaw_gets_a_real_folder_and_a_one_line_description(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CLI_JAW_HOME", str(tmp_path / "jaw"))
    skill, linked = tmp_path / "jaw/skills" / SKILL, tmp_path / "elsewhere"
    linked.mkdir()
    skill.parent.parent.mkdir(parents=True)
    skill.parent.symlink_to(linked)

    cli("skills", "install", "--host", "cli-jaw")
    assert (skill.parent.is_symlink(), list(linked.iterdir())) == (False, [])
    assert re.match(
        r"---\nname: danseo-korean-research\ndescription: [A-Z][^\n:]{40,}\n---\n", skill.read_text("utf-8")
    )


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


def test_every_command_in_the_skill_runs(cli, corpus, tmp_path):
    """The host's own commands are not Danseo's to run: what they would pipe in is handed over instead."""
    cli("skills", "install", "--host", "cli-jaw", "--target", tmp_path)
    conditions = ["가람에서 열렸다", "카누에 나갔다", "여름이었고 더웠다", "비가 왔다"]
    case = work_on(conditions, "금은 몇 개인가?", page("기록", MEDALS), on_corpus=corpus).case
    (tmp_path / "reply.json").write_text('{"results": []}')
    words = {
        "QUESTION": "가람과 나래의 금메달은?",
        "ITEMS": "가람,나래",
        "CASE": case,
        "QUERY": "영화",
        "TEXT": "카누",
        "FILE": tmp_path / "reply.json",
        "URL": "https://pages.test/",
        "PAGE": "p1",
        "ENTRY": "p1",
        "ROW": "c1",
        "OTHER_ROW": "c2",
        "JOINED_ROW": "c3",
        "HARD_ROW": "c4",
        "WHY": "없다",
        "WRONG": "나래",
        "SPAN": "여름이었고",
        "OTHER_SPAN": "더웠다",
        "SLOT": "year",
        "VALUE": "1984",
        "REF": "p1:t1:r1",
        "ANSWER": "6",
        "ANSWER_REF": "p1:t1:r1",
        "RESULT": "6",
        "EXPR": "sum(p1:t1, 금, 연도 == year)",
    }
    blocks = re.findall(r"```sh\n(.*?)```", (tmp_path / SKILL).read_text("utf-8"), re.DOTALL)
    commands = [shlex.split(line.rpartition("| ")[2], comments=True) for line in "".join(blocks).splitlines()]
    assert [argv[:3] for argv in commands if argv[0] != "danseo"] == [["cli-jaw", "browser", "navigate"]]

    for argv in (argv for argv in commands if argv[0] == "danseo"):
        outcome = cli(*(words.get(word, word) for word in argv[1:]), stdin=article("표", "본문이 있는 문서이다."))
        assert outcome.status == 0, (argv, outcome.stderr)
    assert "# Case" in outcome.stdout
