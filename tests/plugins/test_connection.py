"""A plugin's several requests, with the manual's sample backend and a server on loopback."""

import json
import logging
import re
import time
import uuid
from pathlib import Path
from types import ModuleType, SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from danseo import Backend, Danseo, Hit, Key, Page, ProviderError, Request, Setting, hookimpl
from danseo.testing import check_backend
from support.net import in_turn, with_plugin

SECRET = "archive-secret+0123456789"
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def sample():
    page = (Path(__file__).parents[2] / "docs/hooks.md").read_text("utf-8")
    module = ModuleType("archive")
    exec(
        next(block for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "/token" in block), vars(module)
    )
    return module


@pytest.fixture
def archive(site, monkeypatch):
    """Three pages of two rows, for whoever has the token."""
    site.token, site.delay_s = f"token-{uuid.uuid4()}", 0

    def token(exchange):
        is_known = parse_qs(exchange.body.decode()).get("client_secret") == [SECRET]
        exchange.reply(json.dumps({"access_token": site.token}), 200 if is_known else 401, JSON)

    def search(exchange):
        time.sleep(site.delay_s)
        page = int(parse_qs(urlsplit(exchange.path).query)["page"][0])
        rows = [{"url": f"https://a.test/{page}{n}", "title": site.token, "epoch": 1709305200} for n in "ab"]
        status = 200 if exchange.headers["Authorization"] == f"Bearer {site.token}" else 401
        exchange.reply(json.dumps({"rows": rows, "next": page + 1 if page < 3 else None}), status, JSON)

    site.route(token, "/token")
    site.route(search, "/search")
    monkeypatch.setenv("ARCHIVE_SECRET", SECRET)
    monkeypatch.setenv("DANSEO_ARCHIVE_ENDPOINT", site.origin)
    return site


def using(sample, **options):
    return Danseo(extra_plugins={"archive": sample}, **options)


def test_a_token_and_as_many_pages_as_are_needed(sample, archive):
    found = using(sample).search("보조금", count=3)
    assert [result.url[-2:] for result in found.results] == ["1a", "1b", "2a"]
    assert (found.results[0].date, found.backends[0].requests) == ("2024-03-02", 2)
    assert archive.paths == ["/token", "/search", "/search"]


def test_no_token_or_key_is_shown_logged_or_recorded_and_a_replay_sends_nothing(
    sample, archive, tmp_path, caplog, monkeypatch
):
    caplog.set_level(logging.DEBUG, "danseo")
    checked = using(sample, record=tmp_path / "a.warc").try_backend("archive", "보조금")
    written = json.dumps(checked.to_json()) + caplog.text + (tmp_path / "a.warc").read_text("utf-8")
    assert checked.earlier[0].request.body["client_secret"] == "[redacted]"
    assert f"POST {archive.origin}/token: HTTP 200" in caplog.text
    assert archive.token not in written
    assert "0123456789" not in written

    archive.requests.clear()
    monkeypatch.delenv("ARCHIVE_SECRET")
    assert (
        using(sample, replay=tmp_path / "a.warc").search("보조금", backends=["archive"]).results
        == checked.results.results
    )
    assert archive.requests == []


def test_the_requests_share_one_deadline_and_the_hits_so_far_are_kept(sample, archive, monkeypatch):
    using(sample).search("준비", count=1)
    monkeypatch.setenv("DANSEO_ARCHIVE_TIMEOUT_S", "2.5")
    archive.delay_s = 1.3
    found = using(sample).search("보조금")
    assert len(found.results) == 2
    assert "archive stopped after 2 results: no complete answer" in found.warnings[0]


def test_the_requests_share_a_runs_budget(sample, archive):
    cases = using(sample).cases
    update = cases.search(cases.open("2019년에 개봉한 영화는?", max_searches=2).case, "영화", max_results=0)
    assert (archive.paths.count("/search"), update.searches.used) == (2, 2)


def test_a_refused_secret_is_an_auth_error(sample, archive, monkeypatch):
    monkeypatch.setenv("ARCHIVE_SECRET", "another-secret")
    with pytest.raises(ProviderError, match="Check ARCHIVE_SECRET"):
        using(sample).search("보조금")


def test_the_kit_checks_a_search(sample):
    replies = [{"access_token": "t"}, {"rows": [{"url": "https://a.test/1", "title": "", "epoch": 0}], "next": None}]
    check_backend(sample.archive, searches=[(replies, ["https://a.test/1"])])
    with pytest.raises(AssertionError, match="found"):
        check_backend(sample.archive, searches=[(replies, [])])


def test_lookup_and_open_get_their_settings_if_they_ask(monkeypatch):
    monkeypatch.setenv("DANSEO_SHELF_ROOM", "별관")
    backend = Backend(
        name="shelf",
        settings=[Setting("room")],
        lookup=lambda query, connection: [Hit(url="note:1", title=connection.settings["room"])],
        open=lambda url, connection: Page(state="ok", content=connection.settings["room"]),
    )
    danseo = with_plugin(backends=[backend])
    assert (danseo.search("식당", backends=["shelf"]).results[0].title, danseo.fetch("note:1").content) == (
        "별관",
        "별관",
    )


def test_any_plugin_can_connect_and_is_retried_but_not_offline(site, monkeypatch):
    monkeypatch.setenv("TEAM_KEY", "team-key-0123456789")
    request = Request(
        site.route(in_turn(("", 503, {}), ('{"session": "abcdef-123"}', 200, {}))), secret_fields=["session"]
    )
    danseo = Danseo(offline=True)
    connect = danseo.plugin_context("team").connect
    with pytest.raises(ProviderError, match="offline"):
        connect().send(request)
    connection = connect(keys=[Key("key", "TEAM_KEY")], even_offline=True)
    assert (connection.send(request).status, len(site.requests)) == (200, 2)
    assert danseo.redact(f"{connection.settings['key']} abcdef-123") == "[redacted] [redacted]"


@pytest.mark.parametrize(
    ("given", "day"),
    [
        (1709305200, "2024-03-02"),
        ("1709305200000", "2024-03-02"),
        (1709305200.5, "2024-03-02"),
        ("20240302", "2024-03-02"),
    ],
)
def test_an_epoch_is_a_day_in_korea(given, day):
    backend = Backend(name="shelf", lookup=lambda query: [Hit(url="https://a.test/", date=given)])
    assert with_plugin(backends=[backend]).search("식당", backends=["shelf"]).results[0].date == day


def test_a_plugins_traceback_is_logged_without_its_key(caplog, monkeypatch):
    monkeypatch.setenv("SHELF_KEY", "shelf-key-0123456789")
    backend = Backend(name="shelf", keys=[Key("key", "SHELF_KEY")], lookup=lambda query, c: {}[c.settings["key"]])
    caplog.set_level(logging.DEBUG, "danseo")
    with pytest.raises(ProviderError):
        Danseo(extra_plugins={"shelf": SimpleNamespace(danseo_backends=hookimpl(lambda: [backend]))}).search("식당")
    assert "Traceback" in caplog.text
    assert "KeyError: '[redacted]'" in caplog.text


@pytest.mark.parametrize("place", [0, 2])
def test_verbose_logs_requests_and_stages_on_stderr_for_that_call_alone(cli, site, place):
    url = site.page("<p>본관 식당은 오전 11시 30분에 연다.</p>")
    arguments = ["fetch", url, "--allow-private-network", "--fresh", "--json"]
    outcome = cli(*arguments[:place], "--verbose", *arguments[place:])
    assert outcome.json["state"] == "ok"
    assert outcome.stderr.count(f"danseo: GET {url}: HTTP 200") == 1
    assert "extract took" in outcome.stderr
    assert cli(*arguments).stderr == ""
