"""Each check of the conformance kit fails on the fault that it is for."""

from dataclasses import replace

import pytest

from danseo import (
    Backend,
    Command,
    EscalationPolicy,
    Extractor,
    Hit,
    Judge,
    Key,
    Page,
    Renderer,
    Request,
    Response,
    Route,
    RouteProvider,
    Verdict,
)
from danseo.testing import (
    check_backend,
    check_command,
    check_escalation_policy,
    check_extractor,
    check_judge,
    check_renderer,
    check_route_provider,
    situation,
)

URL = "https://example.org/a"


def rows_with(make_hit):
    return lambda payload: None if payload.rows("rows") is None else [make_hit(row) for row in payload.rows("rows")]


SOUND = Backend(
    name="sample",
    normalize=rows_with(lambda row: Hit(url=row.get("url"))),
    request=lambda query, config: Request(config["endpoint"], params={"q": query.text}),
)
REPLIES = [({"rows": [{"url": URL}]}, [URL])]


def test_a_sound_backend_passes_and_a_missed_error_does_not():
    check_backend(SOUND, replies=REPLIES)
    with pytest.raises(AssertionError, match="instead of raising ProviderError"):
        check_backend(SOUND, replies=REPLIES, errors=[({"error": "no"}, "auth")])
    with pytest.raises(AssertionError, match="needs `replies`"):
        check_backend(SOUND)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"normalize": rows_with(lambda row: Hit(url=row.get("link")))}, r"found \[\]"),
        ({"normalize": rows_with(lambda row: Hit(url=row["url"]))}, "raised KeyError"),
        ({"normalize": rows_with(lambda row: Hit(url=row.pop("url", None)))}, "changes the reply"),
        ({"normalize": rows_with(dict)}, "not a Hit"),
        ({"normalize": lambda p: [Hit(url=row.get("url")) for row in p.rows("rows") or ()]}, "return None for it"),
        ({"recognizes": lambda payload: True}, "claims"),
        ({"recognizes": lambda payload: False}, "recognizes none"),
        ({"request": lambda query, config: Request(f"{config['endpoint']}?q={query.text}")}, "garbles the query"),
        ({"request": lambda query, config: Request(URL, params={"q": query.text})}, "elsewhere"),
        ({"keys": [Key("key", "SAMPLE_API_KEY")]}, "does not send its key"),
        ({"filters": ["since"]}, "declares since but does not send it"),
    ],
)
def test_a_faulty_backend_fails(change, fault):
    with pytest.raises(AssertionError, match=fault):
        check_backend(replace(SOUND, **change), replies=REPLIES)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"detect": lambda text: "책" in text}, "detects '정책'"),
        ({"route": lambda request: Route(name="shop", url=f"{URL}?q={request.query}")}, "garbles the query"),
    ],
)
def test_a_faulty_route_provider_fails(fields, fault):
    with pytest.raises(AssertionError, match=fault):
        check_route_provider(RouteProvider(name="sample", **fields), hinted=["책"], not_hinted=["정책"])


@pytest.mark.parametrize(
    ("extract", "fault"),
    [
        (lambda response, _: Page(state="ok", content="다른 글"), "does not find"),
        (lambda response, _: Page(state="ok", content=response.body.decode()), "raised UnicodeDecodeError"),
        (lambda response, _: Page(state="ok", content=response.text), "claims"),
    ],
)
def test_a_faulty_extractor_fails(extract, fault):
    response = Response(URL, "첨성대".encode(), headers={"content-type": "text/plain; charset=utf-8"})
    with pytest.raises(AssertionError, match=fault):
        check_extractor(Extractor(name="sample", extract=extract), pages=[(response, ["첨성대"])], not_mine=[response])


@pytest.mark.parametrize(
    ("quote", "fault"), [("", "gives no quote"), ("부여에 있다", "not in the text"), ("경주에 있다", "not pending")]
)
def test_a_faulty_judge_fails(quote, fault):
    judge = Judge(name="sample", judge=lambda claim, dossier: Verdict(status="supported", quote=quote))
    with pytest.raises(AssertionError, match=fault):
        check_judge(judge, verdicts=[("경주에 있다", "첨성대는 경주에 있다.", "supported")])


@pytest.mark.parametrize(("steps", "fault"), [(("click",), "has the step 'click'"), (("text",), "applies to")])
def test_a_faulty_policy_fails(steps, fault):
    policy = EscalationPolicy(name="sample", applies=lambda _: True, explanation="Always.", steps=steps)
    sample = situation("첨성대", URL)
    with pytest.raises(AssertionError, match=fault):
        check_escalation_policy(policy, applies=[sample], does_not_apply=[sample])


@pytest.mark.parametrize(("asks_guard", "fault"), [(False, "not RefusedError"), (True, "before its script ran")])
def test_a_faulty_renderer_fails(asks_guard, fault):
    async def render(request):
        if asks_guard:
            await request.resolve("127.0.0.1", 80)
        return Response(request.url, b"<body></body>")

    with pytest.raises(AssertionError, match=fault):
        check_renderer(Renderer(name="sample", render=render))


@pytest.mark.parametrize(
    ("target", "fault"), [("no_such_module:run", "ModuleNotFound"), ("json:dumps", "not a Command")]
)
def test_a_faulty_command_fails(target, fault):
    with pytest.raises(AssertionError, match=fault):
        check_command(Command(name="sample", summary="A sample.", target=target))
