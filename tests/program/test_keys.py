"""The keys file, and a backend that has lost its key."""

import json
import os

import pytest

KEY = "exa-key-of-this-test"
SEARCH = ("research", "search", "--query", "통영", "--json")


@pytest.fixture(autouse=True)
def providers(site, monkeypatch):
    site.page(json.dumps({"results": [{"url": "https://pages.test/", "title": f"key {KEY}"}]}), path="/search")
    for name in ("EXA", "TAVILY", "WIKIPEDIA"):
        monkeypatch.setenv(f"DANSEO_{name}_ENDPOINT", site.origin)


@pytest.fixture
def write_keys(home):
    def write(text, encoding="utf-8", mode=0o600):
        home.mkdir(exist_ok=True)
        (home / "keys.toml").write_bytes(text.encode(encoding))
        (home / "keys.toml").chmod(mode)

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_saved_key_is_sent_and_redacted(cli, site, write_keys, tmp_path, encoding):
    write_keys(f'# 회사 계정의 열쇠\r\nEXA_API_KEY = " {KEY} "\r\n', encoding)
    outcome = cli(*SEARCH, "--verbose")
    assert [request.headers["x-api-key"] for request in site.requests] == [KEY]
    assert outcome.json["results"][0]["title"] == "key [redacted]"
    assert KEY not in outcome.stdout + outcome.stderr


def test_the_environment_overrides_the_file(cli, site, write_keys, monkeypatch):
    write_keys(f'EXA_API_KEY = "{KEY}"')
    monkeypatch.setenv("EXA_API_KEY", "from-the-shell")
    cli(*SEARCH)
    assert site.requests[0].headers["x-api-key"] == "from-the-shell"
    assert cli("keys", "list", "--json").json["keys"] == [{"name": "EXA_API_KEY", "state": "saved, but overridden"}]


def test_the_llm_judge_takes_its_key_from_the_file(cli, site, monkeypatch):
    monkeypatch.setenv("DANSEO_LLM_API_KEY", KEY)
    cli("keys", "save")
    monkeypatch.delenv("DANSEO_LLM_API_KEY")
    monkeypatch.setenv("DANSEO_LLM_ENDPOINT", site.origin)
    monkeypatch.setenv("DANSEO_LLM_MODEL", "m")
    site.page(json.dumps({"error": {"message": f"wrong key {KEY}"}}), 401, path="/chat/completions")
    check = ("research", "check", "--claim", "통영에서 찍었다", "--file", "-", "--judge", "llm")
    outcome = cli(*check, stdin="촬영지는 통영이다.")
    assert site.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY not in outcome.stdout + outcome.stderr


@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        pytest.param(
            f'EXA_API_KEY = "{KEY}"', 0o644, "chmod 600", marks=pytest.mark.skipif(os.name == "nt", reason="no modes")
        ),
        (f"export EXA_API_KEY={KEY}", 0o600, "not valid TOML (at line 1"),
        (f"[{KEY}]\n[{KEY}]\n", 0o600, "not valid TOML (at line 2"),
        (f'[exa]\nkey = "{KEY}"', 0o600, "has a table"),
    ],
)
def test_a_file_that_cannot_be_used_stops_a_search_but_no_offline_work(cli, site, home, write_keys, text, mode, cause):
    write_keys(text, mode=mode)
    for outcome in (cli(*SEARCH), cli("doctor", "--json"), cli("keys", "save", "A_KEY", "--json", stdin="abcdefg")):
        assert cause in outcome.json["error"]["message"]
        assert KEY not in outcome.stdout
    assert (site.requests, (home / "keys.toml").read_text()) == ([], text)
    assert cli(*SEARCH, "--corpus", "demo").status == 0


def test_saving_keeps_other_lines_and_replaces_a_key_under_another_name(cli, home, write_keys):
    write_keys('# 메모\nEXA_API_KEY = "exa"\nBRAVE_API_KEY = "old"\n', "utf-16")
    outcome = cli("keys", "save", "BRAVE_SEARCH_API_KEY", stdin=f"{KEY}\r\n")
    assert (home / "keys.toml").read_text("utf-8") == f'# 메모\nEXA_API_KEY = "exa"\nBRAVE_SEARCH_API_KEY = "{KEY}"\n'
    assert os.name == "nt" or (home / "keys.toml").stat().st_mode & 0o777 == 0o600
    assert KEY not in outcome.stdout


@pytest.mark.parametrize("arguments", [["save"], ["save", KEY], ["save", "EXA_API_KEY"], ["forget", KEY]])
def test_a_wrong_call_saves_nothing_and_shows_no_key(cli, home, arguments):
    outcome = cli("keys", *arguments)
    assert (outcome.status, (home / "keys.toml").exists(), KEY in outcome.stderr) == (2, False, False)


@pytest.mark.parametrize("name", ["exa", "tavily"])
def test_a_lost_key_is_an_error_until_it_is_forgotten(cli, site, monkeypatch, name):
    with monkeypatch.context() as shell:
        shell.setenv(f"{name.upper()}_API_KEY", KEY)
        assert cli(*SEARCH).json["backend"] == name
    assert (cli(*SEARCH).json["error"]["code"], len(site.requests)) == ("auth", 1)
    states = {backend["name"]: backend["state"] for backend in cli("doctor", "--json").json["backends"]}
    assert states[name] == "not-set-up"

    cli("keys", "forget", name)
    assert cli(*SEARCH).json["backend"] == "tavily+wikipedia"


def test_a_misspelt_name_is_pointed_out(cli):
    assert "no loaded backend reads EXA_KEY" in cli("keys", "save", "EXA_KEY", stdin=KEY).stderr


def test_a_deleted_keys_file_is_a_lost_key(cli, home, site):
    cli("keys", "save", "EXA_API_KEY", stdin=KEY)
    (home / "keys.toml").unlink()
    assert (cli(*SEARCH).json["error"]["code"], site.requests) == ("auth", [])


def test_trying_a_key_once_sets_nothing_up(cli, monkeypatch):
    with monkeypatch.context() as shell:
        shell.setenv("EXA_API_KEY", KEY)
        cli(*SEARCH, "--backend", "exa")
    assert cli(*SEARCH).json["backend"] == "tavily+wikipedia"
