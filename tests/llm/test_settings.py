"""The settings, and what `danseo doctor` says of them."""

import sys

import pytest

from support.models import reply_of

URL = "endpoint = 'http://model.test/v1'"


@pytest.fixture(autouse=True)
def only_claude_is_installed(tmp_path, monkeypatch):
    (tmp_path / ("claude.cmd" if sys.platform == "win32" else "claude")).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


def profile_with(tmp_path, settings):
    path = tmp_path / "team.toml"
    path.write_text(f"judges = ['llm']\n[settings.llm]\n{settings}\n")
    return path


def health(cli, *flags):
    return next(judge for judge in cli("doctor", "--json", *flags).json["judges"] if judge["name"] == "llm")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("", "DANSEO_LLM_ENDPOINT and DANSEO_LLM_MODEL"),
        (URL, "DANSEO_LLM_MODEL"),
        ("endpoint = 'localhost:8080'\nmodel = 'm'", "http or https URL as DANSEO_LLM_ENDPOINT"),
        (f"{URL}\ncommand = 'claude'", "both `endpoint` and `command`"),
        ("command = 'claude'\ntimeout_s = nan", "DANSEO_LLM_TIMEOUT_S"),
        ("command = 'codex'", "finds no program codex"),
        ("command = 'claude -p'", "could run tools"),
        ("command = '\"claude'", "quotation marks"),
        ("command = [1]", "a program and its arguments"),
        ("modle = 'm'", "no setting `modle`"),
        ("api_key = 'sk-0123456789'", "to the variable DANSEO_LLM_API_KEY"),
    ],
)
def test_a_wrong_setting_is_named(cli, tmp_path, settings, cause):
    profile = profile_with(tmp_path, settings)
    outcome = cli("research", "check", "--claim", "문을 열었다", "--file", "-", "--profile", profile, stdin="개관했다.")
    assert outcome.status == 2
    assert cause in " ".join(outcome.stderr.split())
    assert "sk-0123456789" not in outcome.stderr
    judge = health(cli, "--profile", profile)
    assert (judge["on"], judge["ready"], cause in judge["detail"]) == (True, False, True)


def test_a_variable_overrides_the_profiles_way_to_a_model(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("DANSEO_LLM_COMMAND", "claude")
    judge = health(cli, "--profile", profile_with(tmp_path, f"{URL}\nmodel = 'small'"))
    assert judge["detail"] == "claude without tools, with its default model"


def test_a_command_may_be_a_list(ask, tmp_path):
    script = tmp_path / "model.py"
    script.write_text(f"print({reply_of(('contradicted', 1))!r})")
    profile = profile_with(tmp_path, f"command = ['{sys.executable}', '{script}']")
    assert ask(["문을 열었다"], ["문을 열지 못했다."], profile).verdicts[0].status == "contradicted"


def test_doctor_offers_an_installed_cli(cli):
    shown = " ".join(cli("doctor").stdout.split())
    assert "llm off not set up" in shown
    assert "set DANSEO_LLM_COMMAND=claude" in shown
    assert "DANSEO_LLM_COMMAND=codex" not in shown


def test_doctor_sends_no_request(cli, endpoint, monkeypatch):
    server = endpoint("")
    monkeypatch.setenv("DANSEO_JUDGE", "llm,lmm")
    detail = f"small at 127.0.0.1:{server.server_port}, without a key"
    assert health(cli) == {"name": "llm", "on": True, "ready": True, "detail": detail}
    assert "'lmm'" in cli("doctor", "--json").json["warnings"][0]
    assert not server.requests
