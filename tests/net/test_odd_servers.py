"""Servers that a browser reads and a strict client does not."""

import datetime as dt
import ssl
import threading
from contextlib import contextmanager

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, pkcs7
from hypothesis import given
from hypothesis import strategies as st

from danseo import Danseo, FetchOptions, SearchResults
from danseo._net.lenient import mended_head
from support.net import FACT, NOTICE, read, redirect, resolve_names, with_profile
from support.site import Site


@pytest.mark.parametrize(
    "line",
    [b"Cache Control: no", b"Pragma : no-cache", b"no colon", b": empty", b"X: a\0b", "이름: 값".encode("cp949")],
)
def test_a_malformed_header_line_costs_no_page(site, line):
    head = b"HTTP/1.1 103 Hints\r\n%s\r\n\r\nHTTP/1.1 200 OK\r\n%s\r\n" % (line, line)
    reply = head + b"Content-Type : text/html;\r\n charset=euc-kr\r\n\r\n" + NOTICE.encode("cp949")
    page = read(site.route(lambda exchange: [exchange.wfile.write(reply[n : n + 7]) for n in range(0, len(reply), 7)]))
    assert (page.state, FACT in page.content) == ("ok", True)


@given(st.lists(st.binary(max_size=12), max_size=6))
def test_whatever_its_lines_a_mended_head_keeps_the_good_ones_and_ends_once(lines):
    head = mended_head(b"\r\n".join([b"HTTP/1.1 200 OK", b"A: 1", b"Z: 0", *lines, b"B: 2"]))
    assert head.startswith(b"HTTP/1.1 200 OK\r\nA: 1\r\n")
    assert (head.count(b"\r\n\r\n"), b"\r\nB: 2\r\n" in head, b"\0" in head) == (1, True, False)


class Certificate:
    def __init__(self, name, issuer=None, *, issuer_at=None, key=None):
        self.key = key or ec.generate_private_key(ec.SECP256R1())
        self.name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
        issuer, now, is_site = issuer or self, dt.datetime.now(dt.UTC), name.endswith(".test")
        usage = [True, False, is_site, False, False, not is_site, not is_site, False, False]
        extensions = [
            (x509.BasicConstraints(not is_site, None), True),
            (x509.KeyUsage(*usage), True),
            (x509.SubjectKeyIdentifier.from_public_key(self.key.public_key()), False),
            (x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer.key.public_key()), False),
        ]
        if is_site:
            extensions.append((x509.SubjectAlternativeName([x509.DNSName(name)]), False))
        if issuer_at:
            where = x509.UniformResourceIdentifier(issuer_at)
            access = x509.AccessDescription(x509.oid.AuthorityInformationAccessOID.CA_ISSUERS, where)
            extensions.append((x509.AuthorityInformationAccess([access]), False))
        day = dt.timedelta(days=1)
        builder = x509.CertificateBuilder(
            issuer.name, self.name, self.key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        for extension, is_critical in extensions:
            builder = builder.add_extension(extension, is_critical)
        self.signed = builder.sign(issuer.key, hashes.SHA256())
        self.der, self.pem = self.signed.public_bytes(Encoding.DER), self.signed.public_bytes(Encoding.PEM)


@pytest.fixture
def root(tmp_path, monkeypatch):
    made = Certificate("Root")
    (tmp_path / "roots.pem").write_bytes(made.pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    resolve_names(monkeypatch, city=["127.0.0.1"])
    return made


@pytest.fixture
def serving(tmp_path):
    """A site that presents only this certificate, and the URL of a page on it."""

    @contextmanager
    def serve(certificate, ciphers=None):
        key = certificate.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        (tmp_path / "site.pem").write_bytes(key + certificate.pem)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(tmp_path / "site.pem")
        if ciphers:
            context.set_ciphers(ciphers)
            context.maximum_version = ssl.TLSVersion.TLSv1_2
        with Site("127.0.0.1") as site:
            site.socket = context.wrap_socket(site.socket, server_side=True)
            threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield site, site.page(NOTICE).replace("http://127.0.0.1", "https://city.test")
            finally:
                site.shutdown()

    return serve


@pytest.mark.parametrize("ciphers", ["AES128-GCM-SHA256", "AES256-SHA", "ECDHE-RSA-AES128-SHA"])
def test_old_ciphers_are_read_and_still_verified(root, serving, ciphers):
    key = rsa.generate_private_key(65537, 2048)
    for issuer, state in ((root, "ok"), (Certificate("Other"), "error")):
        with serving(Certificate("city.test", issuer, key=key), ciphers) as (_, url):
            assert read(url).state == state


@pytest.mark.parametrize(
    "published",
    [lambda c: c.der, lambda c: c.pem, lambda c: pkcs7.serialize_certificates([c.signed], Encoding.DER)],
    ids=["der", "pem", "pkcs7"],
)
def test_missing_intermediates_are_fetched_once(root, serving, site, published):
    upper = Certificate("Upper", root)
    lower = Certificate("Lower", upper, issuer_at=redirect(site, site.page(published(upper))))
    with serving(Certificate("city.test", lower, issuer_at=site.page(published(lower)))) as (city, url):
        assert [read(url, fresh=True).state for _ in range(2)] == ["ok", "ok"]
    assert ([exchange.command for exchange in city.requests], len(site.requests)) == (["GET", "GET"], 3)


@pytest.mark.parametrize("kind", ["self-signed", "under an unknown root", "under the root's name", "no certificate"])
def test_an_issuer_that_no_root_signed_is_never_trusted(root, serving, site, kind):
    above = {"under an unknown root": Certificate("Other"), "under the root's name": Certificate("Root")}.get(kind)
    issuer = Certificate("Issuer", above, issuer_at=above and site.page(above.der))
    address = site.page(NOTICE if kind == "no certificate" else issuer.der)
    with serving(Certificate("city.test", issuer, issuer_at=address)) as (city, url):
        pages = [read(url) for _ in range(2)]
    assert [(page.state, page.reason[:4]) for page in pages] == [("error", "TLS:")] * 2
    assert site.requests
    assert city.requests == []


def test_a_fetched_intermediate_excuses_no_other_fault(root, serving, site):
    issuer = Certificate("Issuer", root)
    with serving(Certificate("other.test", issuer, issuer_at=site.page(issuer.der))) as (_, url):
        assert read(url).reason.startswith("TLS:")


def test_a_sites_own_certificate_cannot_vouch_for_an_issuer(root, serving, site):
    # OpenSSL ignores case in names, so it would take the issuer for a self-signed root.
    own = Certificate("other.test", root)
    issuer = Certificate("OTHER.TEST", own, issuer_at=site.page(own.der), key=own.key)
    with serving(Certificate("city.test", issuer, issuer_at=site.page(issuer.der))) as (city, url):
        assert (read(url).state, city.requests, len(site.requests)) == ("error", [], 2)


def test_the_certificate_is_fetched_under_the_guard(root, serving, site, tmp_path):
    issuer = Certificate("Issuer", root)
    with serving(Certificate("city.test", issuer, issuer_at=site.page(issuer.der))) as (_, url):
        page = read(url, with_profile(tmp_path, 'private_hosts = ["city.test"]'), allow_private_network=False)
    assert (page.state, page.reason[:4], site.requests) == ("error", "TLS:", [])


def test_a_page_that_fails_on_the_wire_gets_a_browser_action(site):
    urls = [site.page(NOTICE).replace("http:", "https:"), site.route(lambda exchange: exchange.wfile.write(b"??\n\n"))]
    danseo, results = Danseo(), SearchResults(results=[{"url": url} for url in urls])
    report = danseo.verify(danseo.plan(FACT), [results], options=FetchOptions(allow_private_network=True))
    assert [candidate.fetch.state for candidate in report.candidates] == ["error", "error"]
    assert [action.url for action in report.escalation.actions] == urls
