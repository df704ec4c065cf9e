import json
import os
import shlex
import sys

import pytest

import support
from danseo.errors import BrowserError
from danseo_browser.codex import find_codex, locate
from support.chromium import PIXEL_RATIO
from support.dynamic_pages import FILLER

MAP = f"""<title>지도</title><body style="height: 3000px"><p>{FILLER}</p>
<canvas id="pin" style="position: absolute; left: 500px; top: 700px; width: 20px; height: 20px; background: red">
</canvas><script>
  scrollTo(0, 400);
  onclick = ondblclick = (event) => navigator.sendBeacon(`/${{event.type}}/${{event.target.id}}`);
</script>"""


@pytest.fixture
def install_codex(tmp_path, monkeypatch):
    def install(script):
        program = tmp_path / "codex"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


@pytest.fixture
def codex_log(install_codex, tmp_path, monkeypatch):
    install_codex(f'exec {shlex.join([sys.executable, f"{support.__path__[0]}/stand_in_codex.py"])} "$@"')
    monkeypatch.setenv("CODEX_LOG", str(tmp_path / "call.json"))
    return tmp_path / "call.json"


@pytest.fixture
def clicks(browser, cli, site):
    cli("new-tab", site.page(MAP))
    return lambda: sorted(path for path in site.paths if "click" in path)


@pytest.mark.browser
def test_the_click_lands_on_the_target_of_a_scrolled_dense_screen(codex_log, clicks, cli):
    result = cli("vision-click", '빨간 "핀"', "$(date)", "--provider", "codex", "--json").json
    assert (result["clicked"], result["dpr"]) == ({"x": 510, "y": 310}, PIXEL_RATIO)
    assert clicks() == ["/click/pin"]
    call = json.loads(codex_log.read_text())
    assert call["sandbox"] == "read-only"
    assert '"빨간 \\"핀\\" $(date)"' in call["prompt"]
    assert call["schema"]["required"] == list(call["schema"]["properties"])


@pytest.mark.browser
def test_double(codex_log, clicks, cli):
    assert cli("vision-click", "빨간 핀", "--double").status == 0
    assert clicks() == ["/click/pin", "/click/pin", "/dblclick/pin"]


@pytest.mark.browser
@pytest.mark.parametrize(
    ("reply", "cause"),
    [({"found": False}, "not in view"), ({"confidence": 0.74}, "confidence"), ({"x": 9000}, "outside")],
)
def test_a_doubtful_reply_clicks_nothing(codex_log, clicks, cli, monkeypatch, reply, cause):
    monkeypatch.setenv("CODEX_REPLY", json.dumps(reply))
    outcome = cli("vision-click", "빨간 핀", "--json")
    assert (outcome.status, outcome.json["error"]["code"]) == (1, "not-found")
    assert cause in outcome.json["error"]["message"]
    assert clicks() == []


@pytest.mark.browser
def test_a_page_that_moves_after_the_screenshot_is_not_clicked(codex_log, browser, cli, site):
    moved = site.route(lambda exchange: exchange.reply("", 200 if codex_log.exists() else 404))
    mover = f"<script>setInterval(async () => (await fetch('{moved}')).ok && scrollTo(0, 0), 20)</script>"
    cli("new-tab", site.page(MAP + mover))
    assert "moved" in cli("vision-click", "빨간 핀").stderr
    assert not any("click" in path for path in site.paths)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'not logged in' >&2; exit 3", "status 3: not logged in"),
        (
            """echo 'Reading prompt from stdin...' >&2; echo '{"type": "error", "message": "Reconnecting... 1/5"}'
            echo '{"type": "turn.failed", "error": {"message": "usage limit reached"}}'; exit 1""",
            "^codex failed: usage limit reached$",
        ),
        ("""echo notice >&2; echo '{"type": "error", "message": "no such model"}'; exit 1""", "1: no such model$"),
        ("echo 'plain words'", "did not reply"),
        (
            """echo '{"item": {"type": "agent_message", "text": "{\\"found\\": true, \\"x\\": NaN}"}}'""",
            "did not reply",
        ),
    ],
)
def test_a_failing_codex_is_reported(install_codex, script, cause):
    install_codex(script)
    with pytest.raises(BrowserError, match=cause):
        locate(find_codex(), "핀", b"", (1, 1))


def test_a_codex_that_keeps_retrying_gives_its_reason(install_codex, monkeypatch):
    monkeypatch.setattr("danseo_browser.codex._TIMEOUT_S", 1)
    install_codex("""echo '{"type": "error", "message": "401 Unauthorized"}'; exec sleep 9""")
    with pytest.raises(BrowserError, match=r"within 1 s\. 401 Unauthorized"):
        locate(find_codex(), "핀", b"", (1, 1))


def test_without_codex_the_error_says_how_to_get_it(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    outcome = cli("vision-click", "핀")
    assert outcome.status == 1
    assert "@openai/codex" in outcome.stderr


@pytest.mark.parametrize("arguments", [[], [" "], ["핀", "--provider", "other"]])
def test_bad_usage(cli, arguments):
    assert cli("vision-click", *arguments).status == 2
