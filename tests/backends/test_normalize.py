"""From what an agent holds to URL candidates."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, InputError, ProviderError
from support.replies import EMPTY, ERRORS, OTHER_SHAPES, UNDATED_SHAPES, WIRE, A, B, as_text


def normalize(reply, **options):
    danseo = Danseo()
    found = danseo.normalize(reply if isinstance(reply, bytes) else as_text(reply), **options)
    assert danseo.plugin_faults == []
    return found


def row_of(**fields):
    return normalize([{"url": A, **fields}]).results[0]


@pytest.mark.parametrize("name", WIRE)
def test_a_providers_reply_is_recognised_and_keeps_its_raw_fields(name):
    found = normalize(WIRE[name])
    assert (found.backend, found.shape, found.warnings) == (name, name, [])
    assert [(row.url, row.snippet, row.date) for row in found.results] == [
        (url, "요약", "2025-03-04") for url in (A, B)
    ]
    assert json.dumps(found.results[0].raw) in json.dumps(WIRE[name])
    assert normalize(WIRE[name], backend=name) == found


@pytest.mark.parametrize(("name", "shape"), OTHER_SHAPES)
def test_sdk_dumps_and_tool_text_are_read_like_the_wire(name, shape):
    found = normalize(OTHER_SHAPES[name, shape])
    assert found.backend == name
    assert [(row.url, row.title, row.date) for row in found.results] == [(A, "첨성대", "2025-03-04"), (B, "", None)]


@pytest.mark.parametrize(("name", "shape"), UNDATED_SHAPES)
def test_citations_and_undated_tool_text_are_read(name, shape):
    found = normalize(UNDATED_SHAPES[name, shape])
    assert (found.backend, [row.url for row in found.results]) == (name, [A, B])


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: {"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": text}]}},
        lambda text: [{"type": "text", "text": text}],
        lambda text: f"```json\n{text}\n```",
        json.dumps,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp949"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
    ids=["json-rpc", "blocks", "fence", "string", "utf-16", "bom", "cp949", "decomposed"],
)
@pytest.mark.parametrize("reply", [WIRE["naver"], OTHER_SHAPES["exa", "tool"]], ids=["json", "text"])
def test_wrappers_and_encodings_change_nothing(reply, wrap):
    assert normalize(wrap(as_text(reply))) == normalize(reply)


@pytest.mark.parametrize(("name", "reply"), EMPTY)
def test_no_hits_is_a_result(name, reply):
    found = normalize(reply, backend=name)
    assert (found.results, found.shape) == ([], name)


@pytest.mark.parametrize(
    ("name", "reply", "code"),
    [
        *ERRORS,
        (None, {"error": {"message": "Daily quota reached"}, "results": []}, "quota"),
        ("exa", {"message": "Unauthorized"}, "auth"),
        ("exa", "Too Many Requests", "rate-limit"),
        ("exa", "<html><h1>502 Bad Gateway</h1></html>", "unavailable"),
        (None, {"isError": True, "content": [{"type": "text", "text": f"Invalid API key.\n{A}"}]}, "auth"),
    ],
)
def test_an_error_reply_is_an_error_with_its_code(name, reply, code):
    with pytest.raises(ProviderError) as raised:
        normalize(reply, backend=name)
    assert raised.value.code == code


def test_a_key_that_kakao_echoes_is_hidden_even_if_it_is_not_set_here(cli):
    reply = as_text({"errorType": "AccessDeniedError", "message": "appKey(f00dcafe) is unknown"})
    done = cli("research", "normalize-results", "--file", "-", "--json", stdin=reply)
    assert (done.status, done.json["error"]["code"]) == (1, "auth")
    assert "f00dcafe" not in done.stdout


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"unrelated": 1}, "no known result list"),
        (f"자세한 내용은 {A} 참고", "no known result list"),
        (f'<html><body>\n{A}\n<a href="{B}">글</a>', "no known result list"),
        (f'{{"results": [\n{{"url": "{A}"}},\n{{"url": ', "not valid JSON.*line 3"),
        (" \n", "empty"),
        ('{"results": [{"a": ' + "[" * 400 + "]" * 400 + "}]}", "not usable"),
        ('{"a":' * 100_000, "not usable"),
    ],
    ids=["object", "prose", "page", "cut", "blank", "deep-row", "deep"],
)
def test_a_reply_without_a_result_list_is_bad_input(reply, cause):
    with pytest.raises(InputError, match=cause):
        normalize(reply, backend="tavily")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f"{A}\n\n<{B}>\n", [(A, ""), (B, "")]),
        (json.dumps([A, B]), [(A, ""), (B, "")]),
        (f"[[속보] 첨성대]({A}) 그리고 ![그림](https://example.org/c.png)", [(A, "[속보] 첨성대")]),
        (f'- [절]({A}_(경주) "설명")\n- [탑](<{B}>)', [(f"{A}_(%EA%B2%BD%EC%A3%BC)", "절"), (B, "탑")]),
        (f"출처:\n1. 첨성대 - {A}\n[2] {B}", [(A, "첨성대"), (B, "")]),
        (f"- {A}.\n- 불국사 (경주): {B}", [(A, ""), (B, "불국사 (경주)")]),
    ],
)
def test_lists_of_urls_and_markdown_links_are_read(text, rows):
    for backend in (None, "tavily"):
        assert [(row.url, row.title) for row in normalize(text, backend=backend).results] == rows


def test_an_unknown_label_is_read_in_loose_shapes_with_a_warning():
    reply = {
        "query": "첨성대",
        "organic": [{"url": " ", "link": A, "name": "제목", "summary": "요약", "published_at": "2025.3.4."}],
    }
    found = normalize(reply, backend="in-house")
    assert (found.backend, found.shape, found.query) == ("in-house", "loose-rows", "첨성대")
    assert [(row.url, row.title, row.snippet, row.date) for row in found.results] == [(A, "제목", "요약", "2025-03-04")]
    assert "no plugin reads 'in-house'" in found.warnings[0]


def test_the_wrong_backend_is_corrected_with_a_warning():
    found = normalize(WIRE["kakao"], backend="exa")
    assert (len(found.results), found.warnings) == (
        2,
        ["the reply is not in the shape of exa, so it was read as kakao."],
    )


def test_each_dropped_row_has_its_position_and_reason():
    rows = [
        {"url": f"{A}#top"},
        {"title": "주소 없음"},
        {"url": "javascript:alert(1)"},
        7,
        {"url": f"{A}?utm_source=x"},
        {"url": B},
    ]
    found = normalize({"results": rows}, backend="tavily")
    assert [(row.rank, row.url) for row in found.results] == [(1, A), (2, B)]
    assert [(row.rank, row.reason, row.raw) for row in found.dropped] == [
        (2, "missing-or-invalid-url", rows[1]),
        (3, "missing-or-invalid-url", rows[2]),
        (4, "missing-or-invalid-url", {"value": 7}),
        (5, "duplicate-url", rows[4]),
    ]


def test_danseos_own_output_comes_through_unchanged():
    first = normalize(
        {"results": [{"url": A, "title": "&lt;b&gt; &amp;amp;", "date": "2025-03-04"}, {}]}, backend="exa", query="탑"
    )
    assert normalize(first.to_json()) == first


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("&lt;<b>토지</b>&gt; &quot;1부&#34; &#x27;완&apos;", "<토지> \"1부\" '완'"),
        ("영화 <기생충>과 <A Taxi Driver>, <I Am>", "영화 <기생충>과 <A Taxi Driver>, <I Am>"),
        ("&lt;b&gt; 태그", "<b> 태그"),
        ("첫째<br/>둘째\n 셋째&nbsp;", "첫째 둘째 셋째"),
        ("?a=1&copy=2 & R&D;", "?a=1&copy=2 & R&D;"),
    ],
)
def test_markup_goes_and_text_stays(written, plain):
    assert row_of(title=written).title == plain


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2025-03-04T23:59:59-08:00", "2025-03-04"),
        ("Tue, 04 Mar 2025 00:10:00 +0900", "2025-03-04"),
        ("20250304", "2025-03-04"),
        ("2025년 3월 4일", "2025-03-04"),
        ("Mar 4, 2025", "2025-03-04"),
        ("March 2025", None),
        ("2025", None),
        ("2025-02-30", None),
        ("3일 전", None),
    ],
)
def test_a_date_is_the_day_as_written_or_nothing(written, day):
    assert row_of(date=written).date == day


def test_half_an_emoji_and_nan_still_give_valid_json(cli):
    reply = f'[{{"url": "{A}", "title": "탑\\ud83d", "score": NaN}}]'
    done = cli("research", "normalize-results", "--file", "-", "--json", stdin=reply)
    (row,) = json.loads(done.stdout, parse_constant=pytest.fail)["results"]
    assert (row["title"], row["raw"]["score"]) == ("탑?", None)


_NAMES = st.sampled_from([
    "results", "items", "documents", "output", "content", "web", "query", "search", "error", "code", "message", "type",
    "text", "url", "link", "title", "date", "detail", "citations", "errorCode", "errorType", "meta", "highlights",
    "notices", "tag", "schemaVersion", "backend",
])  # fmt: skip
_LEAVES = (
    st.none() | st.booleans() | st.integers() | st.text(max_size=8) | st.sampled_from([A, "text", "search_results"])
)
_JSON = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner, max_size=4))
_PIECES = st.sampled_from(
    ["Title: ", "URL: ", A, "\n", "[", "](", ")", "{", "1. **", "<rss>", "Citations:\n", "f(a=", "'"]
)


@given(st.dictionaries(_NAMES, _JSON, max_size=4) | st.lists(_PIECES | st.text(max_size=3)).map("".join))
def test_no_reply_gives_a_traceback_or_a_plugin_fault(reply):
    danseo = Danseo()
    for backend in (None, *WIRE, "wikipedia"):
        try:
            found = danseo.normalize(as_text(reply), backend=backend)
        except (InputError, ProviderError):
            continue
        assert all(row.url.startswith("http") for row in found.results)
    assert danseo.plugin_faults == []


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_escaped_text_comes_back_as_it_was(text):
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert row_of(title=f"<b>{escaped}</b>").title == unicodedata.normalize("NFC", text)
