"""The address guard, on what a page loads. The profile lets `localhost` through, and `127.0.0.1` is the closed side."""

import select
import socket

import pytest

from danseo import Danseo, FetchOptions
from danseo._fetch.render import render_pages
from support.dynamic_pages import FILLER
from support.site import article, serve

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

WAYS = ("script", "style", "frame", "fetch", "xhr", "redirected", "socket", "events", "beacon", "worker")


@pytest.fixture
def inside():
    with serve() as server:
        yield server


def allowed(url):
    return url.replace("127.0.0.1", "localhost")


def render(*urls, **options):
    return render_pages(Danseo().runtime, [allowed(url) for url in urls], FetchOptions(**options))


def page_that_loads(site, origin):
    redirect = allowed(site.page("", 302, {"Location": f"{origin}/redirected"}))
    worker = allowed(site.page(f"fetch('{origin}/worker')", headers={"Content-Type": "text/javascript"}))
    markup = f"""<script src="{origin}/script"></script><link rel="stylesheet" href="{origin}/style">
        <iframe src="{origin}/frame"></iframe>
        <script>
          fetch("{origin}/fetch"); fetch("{redirect}");
          const request = new XMLHttpRequest(); request.open("GET", "{origin}/xhr"); request.send();
          new WebSocket("{origin.replace("http", "ws")}/socket"); new EventSource("{origin}/events");
          navigator.sendBeacon("{origin}/beacon"); new Worker("{worker}");
          let ticks = 0; setInterval(() => ticks++ < 24 && document.body.append("."), 50);
        </script>"""
    return site.page(article("여러 길", FILLER, markup))


def test_nothing_that_a_page_loads_reaches_a_private_address(site, inside, browser):
    url = page_that_loads(site, inside.origin)
    assert render(url)[0].state == "ok"
    assert inside.paths == []
    assert browser.tabs() == []

    render(url, allow_private_network=True)
    assert {f"/{way}" for way in WAYS} <= set(inside.paths)


def test_a_page_cannot_lead_the_tab_to_a_private_address(site, inside):
    private = inside.page(article("내부 문서", FILLER))
    outcomes = render(
        site.page("", 302, {"Location": private}),
        site.page(f"<script>location = '{private}'</script>"),
        site.page(f'<meta http-equiv="refresh" content="0; url={private}">'),
    )
    assert all("127.0.0.1 is a private address" in outcome for outcome in outcomes)
    assert inside.paths == []


def test_a_page_sends_no_udp(site):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        markup = f"""<script>new WebTransport("https://{address}/")</script><script>
            const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:{address}"}}]}});
            peer.createDataChannel(""); peer.setLocalDescription();
        </script>"""
        assert render(site.page(article("통화", FILLER, markup)))[0].state == "ok"
        assert select.select([listener], [], [], 0)[0] == []


def test_a_closed_port_is_named_as_the_cause():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "cannot connect to localhost" in render(f"http://127.0.0.1:{closed.getsockname()[1]}/")[0]
