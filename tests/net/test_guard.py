"""The address guard, proxies and TLS."""

import datetime as dt
import ssl
import threading
from contextlib import contextmanager

import pytest
import trustme

from danseo import Danseo
from danseo._net.guard import AddressGuard, is_public
from support.net import NOTICE, frame_around, read, redirect, resolve_names
from support.site import Site, serve


@pytest.fixture
def allowing(tmp_path):
    def make(*hosts):
        profile = tmp_path / "team.toml"
        profile.write_text(f"private_hosts = {list(hosts)!r}")
        return Danseo(profile)

    return make


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
        *("::", "::1", "fe80::1", "fec0::1", "fd00::1", "ff0e::1", "::127.0.0.1"),
        *("::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::"),
    ],
)
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["211.1.2.3", "2400:1::1", "::ffff:211.1.2.3", "64:ff9b::211.1.2.3"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "intranet.test"])
def test_loopback_is_refused_however_it_is_spelled(site, monkeypatch, host):
    resolve_names(monkeypatch, intranet=["127.0.0.1"])
    page = read(site.page(NOTICE).replace("127.0.0.1", host), allow_private_network=False)
    assert (page.state, site.requests) == ("refused", [])
    assert "--allow-private-network" in page.reason


@pytest.mark.parametrize("lead_to", [redirect, lambda site, url: site.page(frame_around(url))])
def test_every_hop_is_guarded(site, allowing, lead_to):
    with serve("127.0.0.2") as other:
        page = read(lead_to(site, other.page(NOTICE)), allowing("127.0.0.1"), allow_private_network=False)
    assert (page.state, len(site.requests), other.requests) == ("refused", 1, [])


def test_the_address_connected_to_is_the_one_that_was_checked(site, monkeypatch):
    async def resolve(self, host, port):
        return ["127.0.0.1"]

    monkeypatch.setattr(AddressGuard, "resolve", resolve)
    resolve_names(monkeypatch, moving=[])
    assert read(site.page(NOTICE).replace("127.0.0.1", "moving.test")).state == "ok"


def test_an_open_connection_is_not_handed_to_a_stricter_guard(site):
    def keep_alive(exchange):
        exchange.protocol_version = "HTTP/1.1"
        exchange.reply(NOTICE, headers={"Connection": "keep-alive"})

    url = site.route(keep_alive)
    assert [read(url, allow_private_network=allow).state for allow in (True, False)] == ["ok", "refused"]


def test_other_schemes_and_credentials_are_refused_at_every_hop(site, tmp_path):
    with_password = site.page(NOTICE, path="/inner").replace("//", "//kim:hunter2@")
    for url in (tmp_path.as_uri(), "data:text/html,x", with_password):
        for page in (read(url), read(redirect(site, url))):
            assert page.state == "refused"
            assert "hunter2" not in page.model_dump_json()
    assert "/inner" not in site.paths


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
def test_a_proxy_gets_names_that_only_it_can_resolve(site, monkeypatch, variable):
    resolve_names(monkeypatch, outside=[])
    monkeypatch.setenv(variable, site.origin)
    site.page(NOTICE, path="/a")
    assert read("http://outside.test/a", allow_private_network=False).state == "ok"
    assert site.requests[0].path == "http://outside.test/a"


def test_a_proxy_is_no_way_around_the_guard(site, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.origin)
    assert (read(site.page(NOTICE), allow_private_network=False).state, site.requests) == ("refused", [])


def test_no_proxy_is_obeyed(site, monkeypatch):
    with serve() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.origin)
        monkeypatch.setenv("NO_PROXY", "example.test, 127.0.0.1")
        assert (read(site.page(NOTICE)).state, proxy.requests) == ("ok", [])


def test_an_unusable_proxy_is_named_without_its_password(site, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.origin.replace("http://", "gopher://kim:hunter2@"))
    reason = read(site.page(NOTICE)).reason
    assert "HTTP_PROXY" in reason
    assert "hunter2" not in reason


@pytest.fixture
def authority(tmp_path, monkeypatch):
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return made


@contextmanager
def secure_page(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    with Site("127.0.0.1") as site:
        site.socket = context.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site.page(NOTICE).replace("http://127.0.0.1", "https://secure.test")
        finally:
            site.shutdown()


def test_a_certificate_is_verified_by_name_against_the_named_authority(authority, monkeypatch):
    resolve_names(monkeypatch, secure=["127.0.0.1"])
    with secure_page(authority.issue_cert("secure.test")) as url:
        assert read(url).state == "ok"


@pytest.mark.parametrize(
    ("issue", "cause"),
    [
        (lambda ca: trustme.CA().issue_cert("secure.test"), "SSL_CERT_FILE"),
        (lambda ca: ca.issue_cert("other.test"), "mismatch"),
        (lambda ca: ca.issue_cert("secure.test", not_after=dt.datetime(2020, 1, 1)), "expired"),
    ],
)
def test_a_bad_certificate_names_its_fault(authority, monkeypatch, issue, cause):
    resolve_names(monkeypatch, secure=["127.0.0.1"])
    with secure_page(issue(authority)) as url:
        page = read(url)
    assert (page.state, page.content, page.reason[:4]) == ("error", "", "TLS:")
    assert cause in page.reason


def test_a_server_without_tls_is_a_tls_failure(site, authority):
    assert read(site.page(NOTICE).replace("http:", "https:")).reason.startswith("TLS:")


def test_a_missing_authority_file_is_named(site, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    assert "gone.pem" in read(site.page(NOTICE).replace("http:", "https:")).reason
