"""`Client.send`, and recording and replaying."""

import gzip
import json
import time
from urllib.parse import quote

import pytest
from warcio.archiveiterator import ArchiveIterator

from danseo import Backend, Danseo, Hit, InputError, ProviderError, Request
from danseo._net.client import Client
from danseo._net.loop import run
from danseo._net.warc import read_notes, recorded_responses
from danseo.hookspecs.backends import Key
from support.net import NOTICE, PLAIN, frame_around, in_turn, read, read_all, redirect, with_plugin

KEY = "k3y/With+signs="


@pytest.fixture
def warc(tmp_path):
    return tmp_path / "run.warc"


def send(client, url, method="GET", timeout_s=9, **parts):
    return run(client.send(Request(url, method, **parts), timeout_s=timeout_s))


def echo(exchange):
    exchange.reply(exchange.body or exchange.path)


def test_send_passes_on_the_request_and_follows_nothing(site):
    url = redirect(site, site.page(NOTICE)).replace("//", "//kim:pw@")
    response = send(Client(), url + "?a=1", "POST", params={"q": "단서"}, headers={"X-Key": "k"}, json={"n": 1})
    (received,) = site.requests
    assert (response.status, json.loads(received.body)) == (302, {"n": 1})
    assert received.path.endswith(f"?a=1&q={quote('단서')}")
    assert (received.headers["X-Key"], received.headers["Authorization"]) == ("k", "Basic a2ltOnB3")


@pytest.mark.parametrize(
    "handler", [lambda exchange: None, lambda exchange: time.sleep(2), in_turn(("{", 200, {"Content-Length": 9}))]
)
def test_no_whole_answer_is_unavailable(site, handler):
    with pytest.raises(ProviderError) as raised:
        send(Client(), site.route(handler), timeout_s=0.3)
    assert (raised.value.code, len(site.requests)) == ("unavailable", 1)


@pytest.mark.parametrize("key", ["secret\nvalue", "secret열쇠"])
def test_a_key_that_cannot_be_sent_is_not_repeated(site, key):
    with pytest.raises(ProviderError, match="header") as raised:
        send(Client(), site.page(""), headers={"X-Key": key})
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("name", ["run.warc", "run.warc.gz"])
def test_a_replay_gives_the_same_pages_without_the_network(site, tmp_path, name):
    site.page("User-agent: *\nDisallow: /closed", headers=PLAIN, path="/robots.txt")
    named = {**PLAIN, "Content-Disposition": "attachment; filename=" + "공고문.txt".encode("cp949").decode("latin-1")}
    urls = [
        redirect(site, site.page(frame_around(site.page(NOTICE)))),
        site.page(gzip.compress(NOTICE.encode()), headers={"Content-Encoding": "gzip"}),
        site.page("<p>똠방각하</p>".encode("cp949"), headers={"Content-Type": "text/html; charset=euc-kr"}),
        site.page("첨부한 공고문이다.", headers=named),
        site.route(in_turn(("", 503), (NOTICE,))),
        site.page("", 429, {"Retry-After": 60}),
        site.page(NOTICE, headers={"Content-Length": 9000}),
        site.page(bytes(20_000)),
        site.route(lambda exchange: time.sleep(4)),
        site.origin + "/closed",
    ]
    options = {"found": True, "timeout_ms": 1500, "max_bytes": 10_000}
    recorded = read_all(urls, Danseo(record=tmp_path / name), **options)
    site.requests.clear()
    replayed = read_all(urls, Danseo(replay=tmp_path / name), **options)
    assert [page.state for page in recorded] == [*["ok"] * 5, "blocked", "truncated", "too-large", "timeout", "refused"]
    assert replayed == recorded
    assert site.requests == []


def test_recording_and_replaying_skip_the_cache(site, warc):
    url, unrecorded = site.route(in_turn((NOTICE,), ("", 404))), site.page(NOTICE)
    read_all([url, unrecorded])
    assert read(url, Danseo(record=warc)).state == "not-found"
    gone, missing = read_all([url, unrecorded], Danseo(replay=warc))
    assert (gone.state, missing.state) == ("not-found", "error")
    assert "holds no such request" in missing.reason


def test_requests_are_told_apart_by_body_and_then_by_order(site, warc):
    url, counter = site.route(echo), site.route(in_turn(("1",), ("2",)))
    recording = Client(record=warc)
    for query in ("가", "나"):
        send(recording, url, "POST", json={"q": query})
        send(recording, counter)
    replay = Client(replay=warc)
    assert [json.loads(send(replay, url, "POST", json={"q": query}).body)["q"] for query in "나가"] == ["나", "가"]
    assert [send(replay, counter).body for _ in range(3)] == [b"1", b"2", b"2"]


def test_no_secret_is_recorded_and_none_is_needed_to_replay(site, warc, monkeypatch):
    def reflect(exchange):
        reply = {"url": "https://example.test/found", "echo": [KEY, exchange.path, exchange.body.decode()]}
        exchange.reply(json.dumps(reply), headers={"Set-Cookie": "session=hunter2", "Link": exchange.path})

    def request(query, config):
        key = config["key"]
        url = f"{config['endpoint']}?k={quote(key, safe='')}"
        return Request(url, "POST", params={"key": key}, headers={"X-Token": "hunter2"}, json={"keys": [key]})

    backend = Backend(
        name="sample",
        endpoint=site.route(reflect).replace("//", "//kim:hunter2@"),
        keys=[Key("key", "SAMPLE_API_KEY")],
        request=request,
        normalize=lambda payload: [Hit(url=json.loads(payload.text)["url"])],
    )
    monkeypatch.setenv("SAMPLE_API_KEY", KEY)
    recorded = with_plugin(backends=[backend], record=warc).search("단서", backends=["sample"])
    assert KEY.encode() in site.requests[0].body
    assert b"k3y" not in warc.read_bytes()
    assert b"hunter2" not in warc.read_bytes()
    monkeypatch.delenv("SAMPLE_API_KEY")
    replayed = with_plugin(backends=[backend], replay=warc).search("단서", backends=["sample"])
    assert (replayed.results, len(site.requests)) == (recorded.results, 1)


def test_a_recording_gives_back_its_note_and_responses(site, warc):
    client = Client(record=warc)
    assert read_notes(warc) == []
    client.note({"question": "어느 도서관인가?"})
    url = site.page(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"})
    send(client, url, "POST", params={"n": 1}, json={"q": "단서"})
    ((request, response),) = recorded_responses(warc)
    assert read_notes(warc)[-1] == {"question": "어느 도서관인가?"}
    assert (request, response.body) == (Request(url + "?n=1", "POST", json={"q": "단서"}), b"{}")
    with warc.open("rb") as file:
        kinds = [record.rec_type for record in ArchiveIterator(file, check_digests="raise")]
    assert kinds == ["warcinfo", "metadata", "request", "response"]


@pytest.mark.parametrize("name", ["run.warc", "run.warc.gz"])
def test_a_damaged_recording_is_refused_or_gives_only_true_answers(site, tmp_path, name):
    path = tmp_path / name
    send(Client(record=path), site.page(NOTICE))
    whole, refused = path.read_bytes(), 0
    cuts = range(0, len(whole), 7)
    for damaged in (*(whole[:cut] for cut in cuts), *(whole[:cut] + b"\xff" + whole[cut + 1 :] for cut in cuts)):
        path.write_bytes(damaged)
        try:
            assert [response.text for _, response in recorded_responses(path)] in ([], [NOTICE])
        except InputError:
            refused += 1
    assert refused > len(cuts)


@pytest.mark.parametrize("content", [None, b"", b'{"results": []}', b"\x1f\x8b\x08broken"])
def test_a_file_that_is_no_recording_is_bad_input(warc, content):
    if content is not None:
        warc.write_bytes(content)
    with pytest.raises(InputError, match="--record"):
        Client(replay=warc)


def test_a_recording_is_not_overwritten_by_its_own_replay(warc):
    Client(record=warc).note({"kept": True})
    with pytest.raises(InputError, match="not both"):
        Client(record=warc, replay=warc)
    assert read_notes(warc)[-1] == {"kept": True}


def test_a_path_that_cannot_be_written_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot record"):
        Client(record=tmp_path / "missing" / "run.warc")
