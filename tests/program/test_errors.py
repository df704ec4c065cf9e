import pytest

from support.cli import run_process
from support.research import write_json


@pytest.mark.parametrize(
    ("arguments", "causes"),
    [
        (["research", "plan", "--query", " "], ["empty"]),
        (["research", "run", "--query", "", "--corpus", "demo"], ["empty"]),
        (["research", "run"], ["--query", "--replay"]),
        (["research", "plan", "--query", "산은?", "--profile", "nope"], ["nope", "standalone", "cli-jaw"]),
        (["research", "plan", "--query", "산은?", "--no-plugin", "nope"], ["nope", "rules"]),
        (["research", "plan", "--query", "산은?", "--today", "03/04/2026"], ["03/04/2026", "year first"]),
        (["research", "verify", "--plan", "missing.json", "--results", "-"], ["missing.json", "No such file"]),
        (["research", "verify", "--plan", "broken.json", "--results", "-"], ["broken.json", "not valid JSON"]),
        (["research", "verify", "--plan", "other.json", "--results", "-"], ["other.json", "constraints"]),
        (["research", "verify", "--plan", "plan.json", "--results", "other.json"], ["other.json"]),
        (["research", "verify", "--plan", "twins.json", "--results", "-"], ["twins.json", "c1"]),
        (["research", "verify", "--plan", "plan.json"], ["--results"]),
        (["research", "verify", "--plan", "huge.json", "--results", "-"], ["50 MB"]),
        (["research", "check", "--batch", "huge.json"], ["50 MB"]),
        (["research", "check", "--claim", "산이다"], ["--file"]),
        (["research", "nope"], ["nope", "verify"]),
        (["fetch", "no url"], ["not a URL"]),
        (["fixtures", "run", "nowhere"], ["nowhere"]),
        (["eval", "other.json"], ["line 1", "problem"]),
        (["eval", "empty", "--corpus", "demo"], ["empty", "no question"]),
        (["eval", "plan.json", "--agent", ""], ["--agent"]),
        (["eval", "plan.json", "--jobs", "9" * 30], ["--jobs"]),
        (["eval", "plan.json", "--corpus", "demo", "--backend", "\udcff"], ["--corpus"]),
        (["research", "run", "--query", "산은?", "--corpus", ""], ["--corpus is empty"]),
        (["research", "run", "--query", "산은?", "--corpus", "~no-such-user/pages"], ["does not exist"]),
        (["research", "search", "--query", "산", "--corpus", "demo", "--count", "9" * 30], ["--count"]),
        (["research", "verify", "--plan", "-", "--results", "-"], ["only once"]),
        (["research", "verify", "--plan", "plan.json", "--timeout-ms", "9" * 400], ["--timeout-ms"]),
        (["research", "normalize-results", "--file", "other.json", "--url", "\udcff"], ["not a web address"]),
        (["doctor", "--profile", "deep.toml"], ["deep.toml", "not valid TOML"]),
        (["doctor", "--profile", "~no-such-user/team.toml"], ["no profile"]),
        (["doctor", "--profile", "n" * 300], ["too long"]),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(cli, tmp_path, monkeypatch, arguments, causes):
    monkeypatch.chdir(tmp_path)
    constraint = {"id": "c1", "text": "산이다"}
    write_json(tmp_path / "plan.json", {"problem": "산은?", "constraints": [constraint]})
    write_json(tmp_path / "twins.json", {"problem": "산은?", "constraints": [constraint, constraint]})
    write_json(tmp_path / "other.json", {"unrelated": 1})
    (tmp_path / "broken.json").write_text('{"problem": ')
    (tmp_path / "deep.toml").write_text("a = " + "[" * 5000)
    (tmp_path / "empty").touch()
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(50_000_001)

    for_people, for_programs = cli(*arguments), cli(*arguments, "--json")
    assert (for_people.status, for_people.stdout, for_programs.status) == (2, "", 2)
    assert for_programs.json["ok"] is False
    for cause in causes:
        assert cause in for_people.stderr
        assert cause in for_programs.json["error"]["message"]


def test_output_survives_a_terminal_that_lacks_a_character():
    arguments = ["research", "check", "--claim", "후기 😀", "--file", "-"]
    flags = {"stdin": "후기 😀 좋았다.".encode(), "env": {"PYTHONIOENCODING": "cp949"}}
    assert run_process(*arguments, "--json", **flags).json["quote"] == "후기 😀 좋았다."
    assert run_process(*arguments, **flags).status == 0


def test_a_meta_tag_that_a_json_file_quotes_does_not_choose_its_encoding(cli, tmp_path):
    page = write_json(tmp_path / "dom.json", {"html": "<meta charset='euc-kr'><p>똠방각하는 드라마이다.</p>"})
    outcome = cli("research", "check", "--claim", "드라마이다", "--file", page, "--json")
    assert outcome.json["quote"] == "똠방각하는 드라마이다."
