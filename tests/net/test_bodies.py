"""Compression, size, and what the status and headers say of a page."""

import asyncio
import gzip
import tracemalloc
import zlib
from urllib.parse import quote, quote_plus

import httpx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from danseo import Danseo, Extractor, InputError, Response
from danseo._net.body import read_body
from support.net import FACT, NOTICE, PLAIN, extractor_saying, read, with_plugin
from support.site import article

PACKINGS = [
    ("gzip", gzip.compress),
    ("GZIP", lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:])),
    ("gzip", lambda data: gzip.compress(data) + b"\r\n\0\0"),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("utf-8", bytes),
]


@given(st.binary(max_size=300), st.sampled_from(PACKINGS), st.integers(1, 40))
def test_a_body_unpacks_however_it_is_chunked(data, packing, size):
    label, pack = packing
    packed = pack(data)

    async def chunks():
        for start in range(0, len(packed), size):
            yield packed[start : start + size]

    response = httpx.Response(200, headers={"content-encoding": label}, content=chunks())
    assert asyncio.run(read_body(response, 1000)) == (data, False)


def test_a_bomb_is_refused_without_being_unpacked(site):
    url = site.page(gzip.compress(bytes(60_000_000), 6), headers={"Content-Encoding": "gzip"})
    read(site.page(NOTICE))
    tracemalloc.start()
    page = read(url, max_bytes=1_000_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert page.state == "too-large"
    assert peak < 10_000_000


def test_an_endless_body_is_too_large(site):
    def endless(exchange):
        exchange.begin()
        while True:
            exchange.wfile.write(bytes(10_000))

    assert read(site.route(endless), max_bytes=50_000).state == "too-large"


@pytest.mark.parametrize(("spare", "state"), [(0, "ok"), (-1, "too-large")])
def test_the_size_limit_is_exact(site, spare, state):
    body = (NOTICE + " " * 500).encode()
    urls = site.page(body), site.page(gzip.compress(body), headers={"Content-Encoding": "gzip"})
    assert [read(url, max_bytes=len(body) + spare).state for url in urls] == [state, state]


@pytest.mark.parametrize(
    ("body", "headers", "state"),
    [
        (NOTICE, {"Content-Length": 9000}, "truncated"),
        (gzip.compress(NOTICE.encode())[:-9], {"Content-Encoding": "gzip"}, "truncated"),
        (b"\x1f\x8bnot gzip at all", {"Content-Encoding": "gzip"}, "error"),
        (b"\x0b\x02", {"Content-Encoding": "br"}, "unsupported"),
    ],
)
def test_a_damaged_body_is_never_ok(site, body, headers, state):
    assert read(site.page(body, headers=headers)).state == state


def test_a_cut_off_shell_gives_no_evidence():
    danseo = with_plugin(extractors=[extractor_saying(state="shell", content="메뉴")])
    page = danseo.extract(Response("", b"x", truncated=True))
    assert (page.state, page.content) == ("truncated", "")


@pytest.mark.parametrize(
    ("status", "said", "state"),
    [
        (401, "ok", "login"),
        (403, "ok", "blocked"),
        (404, "ok", "not-found"),
        (410, "truncated", "not-found"),
        (500, "ok", "error"),
        (304, "ok", "error"),
        (404, "shell", "not-found"),
        (403, "login", "login"),
        (503, "blocked", "blocked"),
        (429, "not-found", "blocked"),
        (206, "ok", "truncated"),
    ],
)
def test_the_status_overrules_all_but_a_diagnosis(status, said, state):
    danseo = with_plugin(extractors=[extractor_saying(state=said, content=FACT)])
    assert danseo.extract(Response("", b"x", status)).state == state


@pytest.mark.parametrize(
    "parameters",
    [
        f'filename="{quote("모집 공고.txt")}"',
        f"filename={quote_plus('모집 공고.txt')};",
        f'filename="{quote("모집 공고.txt", encoding="cp949")}"',
        'filename="' + "모집 공고.txt".encode().decode("latin-1") + '"',
        "filename=" + "모집 공고.txt".encode("cp949").decode("latin-1"),
        f"filename*=UTF-8''{quote('모집 공고.txt')}; filename=notice.txt",
        f"filename=../{quote('모집 공고.txt')}",
    ],
)
def test_a_file_name_is_the_title_of_last_resort(site, parameters):
    headers = {**PLAIN, "Content-Disposition": f"attachment; {parameters}"}
    assert read(site.page(FACT, headers=headers)).title == "모집 공고.txt"


@given(st.lists(st.sampled_from([*"=;'\"%9 *0", "filename", "filename*", "idna", "Mon, 1 Jan 2031 "])).map("".join))
@example("a; filename*=x; filename*0=y")
@example("a; filename*=idna''%FF")
@example("9" * 400)
def test_no_header_breaks_its_parser(value):
    response = Response("", b"", 429, {"content-disposition": value, "retry-after": value})
    assert response.filename != ""
    assert (response.retry_after or 0) >= 0


@pytest.mark.parametrize(
    ("encoding", "content_type", "head"),
    [
        ("cp949", "text/html; charset=euc-kr", ""),
        ("cp949", "text/html", '<meta charset="euc-kr">'),
        ("cp949", "text/html", ""),
        ("utf-8", "text/html; charset=utf-88", ""),
    ],
)
def test_korean_text_survives_its_label(site, encoding, content_type, head):
    body = f"{head}<p>똠방각하 540쪽</p>".encode(encoding)
    assert read(site.page(body, headers={"Content-Type": content_type})).content == "똠방각하 540쪽"


def raising(error):
    def extract(response, below):
        raise error

    return extract


@pytest.mark.parametrize("extract", [raising(KeyError("x")), raising(InputError("x")), lambda response, below: "text"])
def test_a_failing_extractor_costs_only_itself(extract):
    danseo = with_plugin(extractors=[Extractor(name="broken", priority=1000, extract=extract)])
    assert FACT in danseo.extract(Response("", NOTICE.encode())).content
    assert any("'broken'" in fault for fault in danseo.plugin_faults)


def test_an_extractor_can_hand_a_narrowed_response_to_those_below():
    def extract(response, below):
        return below(Response(response.url, article("다른 글", FACT).encode()))

    danseo = with_plugin(extractors=[Extractor(name="narrow", priority=1000, extract=extract)])
    assert danseo.extract(Response("", b"x")).title == "다른 글"


def test_bytes_that_nobody_reads_are_unsupported():
    assert Danseo().extract(Response("", bytes(range(256)))).state == "unsupported"
