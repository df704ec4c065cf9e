"""`danseo doctor` and `danseo plugins check`."""

from support.providers import KEYS

EXA_KEY = KEYS["exa"]["EXA_API_KEY"]


def test_doctor_says_what_each_backend_lacks_without_a_query(providers, cli):
    providers.set_keys("exa", "naver")
    done = cli("doctor", "--json")
    backends = {backend["name"]: backend for backend in done.json["backends"]}
    assert [name for name, backend in backends.items() if backend["used"]] == ["exa"]
    assert [name for name, backend in backends.items() if backend["hasKey"]] == ["exa", "naver"]
    assert (backends["brave"]["state"], backends["brave"]["advice"]) == ("not-set-up", ["Set BRAVE_API_KEY."])
    assert backends["tavily"]["state"] == "keyless"
    assert "terms" in " ".join(backends["naver"]["advice"])
    assert EXA_KEY not in done.stdout
    assert providers.site.requests == []


def test_doctor_names_the_keyless_backends_and_a_missing_browser(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("CHROME_BINARY_PATH", str(tmp_path / "no-chrome"))
    shown = " ".join(cli("doctor").stdout.split())
    assert "A query goes to: tavily, wikipedia." in shown
    assert "Browser: none" in shown
    assert "browser-serp not set up It needs a browser." in shown
    assert "Install Chrome or Chromium" in shown


def test_doctor_under_a_profile_without_a_browser(cli):
    browser = cli("doctor", "--profile", "cli-jaw", "--json").json["browser"]
    assert not browser["ready"]
    assert "no loaded plugin renders" in browser["detail"]


def test_check_shows_the_request_the_reply_and_the_rows(providers, cli):
    providers.set_keys("exa")
    done = cli("plugins", "check", "exa", "--query", "첨성대")
    assert done.status == 0
    for part in (f"POST {providers.site.origin}/exa/search", "x-api-key: [redacted]", "HTTP 200", "1. exa 제목 1"):
        assert part in done.stdout


def test_check_shows_a_failing_reply_once_and_without_the_key(providers, cli):
    providers.set_keys("exa")
    providers.fail("exa", f"down for {EXA_KEY}", 503)
    done = cli("plugins", "check", "exa", "--query", "첨성대", "--json")
    assert (done.status, done.json["ok"], done.json["error"]["code"]) == (1, False, "unavailable")
    assert (done.json["reply"]["status"], done.json["reply"]["body"]) == (503, "down for [redacted]")
    assert len(providers.site.requests) == 1


def test_check_of_an_unknown_backend_lists_the_choices(cli):
    done = cli("plugins", "check", "altavista", "--query", "첨성대")
    assert (done.status, "wikipedia" in done.stderr) == (2, True)
