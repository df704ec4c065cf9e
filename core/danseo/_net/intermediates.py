"""Finding the certificates that a server omits, at the address that its own certificate names."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import httpx
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509 import verification
from cryptography.x509.oid import AuthorityInformationAccessOID

from danseo._net import tls
from danseo._net.guard import AddressGuard
from danseo._net.transport import transport_for
from danseo.urls import web_url

_LONGEST_CHAIN = 3
_ADDRESSES_TRIED = 2
_MALFORMED = (
    ValueError, TypeError, KeyError, UnsupportedAlgorithm, x509.InvalidVersion, x509.DuplicateExtension,
    x509.UnsupportedGeneralNameType,
)  # fmt: skip

Download = Callable[[str], Awaitable[bytes]]
"""The body at a URL, or no bytes."""


async def missing_intermediates(url: httpx.URL, guard: AddressGuard, download: Download) -> tuple[bytes, ...]:
    """The certificates, as DER, that lead from the server's own to a trusted root; or none, if there is no such way."""
    chain = _certificates_in(await _presented_at(url, guard))
    roots = await asyncio.to_thread(tls.trusted_roots)
    with suppress(*_MALFORMED):
        while 0 < len(chain) <= _LONGEST_CHAIN and (issuer := await _issuer_of(chain[-1], download)):
            chain.append(issuer)
            if proven := _proven_links(url.raw_host.decode(), chain, roots):
                return proven
    return ()


class _SeenError(Exception):
    """Ends a connection after its handshake, before anything is sent."""


async def _presented_at(url: httpx.URL, guard: AddressGuard) -> bytes:
    context, presented = tls.for_seeing_certificates(), b""

    async def watch(event: str, details: dict[str, Any]) -> None:
        nonlocal presented
        if event.endswith(".start_tls.complete"):
            stream = details["return_value"]
            # The other handshake is that with a proxy.
            if (connection := stream.get_extra_info("ssl_object")).context is context:
                presented = connection.getpeercert(True) or b""
                await stream.aclose()
                raise _SeenError

    transport = await transport_for(url, guard, context)
    with suppress(_SeenError, httpx.TransportError, OSError):
        request = httpx.Request("HEAD", url.join("/"), extensions={"trace": watch})
        await (await transport.handle_async_request(request)).aclose()
    return presented


async def _issuer_of(certificate: x509.Certificate, download: Download) -> x509.Certificate | None:
    for address in list(_issuer_addresses(certificate))[:_ADDRESSES_TRIED]:
        for candidate in _certificates_in(await download(address)):
            # One that names itself as its issuer would be taken for a root, whoever signed it.
            if candidate.subject == certificate.issuer and candidate.subject != candidate.issuer:
                return candidate
    return None


def _issuer_addresses(certificate: x509.Certificate) -> Iterator[str]:
    with suppress(x509.ExtensionNotFound, *_MALFORMED):
        for access in certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value:
            is_issuer = access.access_method == AuthorityInformationAccessOID.CA_ISSUERS
            if is_issuer and (address := web_url(str(access.access_location.value))):
                yield address


def _certificates_in(data: bytes) -> list[x509.Certificate]:
    """Authorities publish DER, PEM or PKCS #7."""
    with suppress(*_MALFORMED):
        return (
            x509.load_pem_x509_certificates(data) if b"-----BEGIN" in data else [x509.load_der_x509_certificate(data)]
        )
    with suppress(*_MALFORMED):
        return pkcs7.load_der_pkcs7_certificates(data)
    return []


def _proven_links(host: str, chain: Sequence[x509.Certificate], roots: Sequence[bytes]) -> tuple[bytes, ...]:
    """The whole path is validated. A signature alone would let anyone's site certificate pass for an authority's."""
    issuer = chain[-1].issuer.public_bytes()
    if not (anchors := [root for der in roots if issuer in der for root in _certificates_in(der)]):
        return ()
    # The handshake that follows checks the other extensions, and is the judge of what older authorities leave out.
    any_extensions, either = verification.ExtensionPolicy.permit_all(), verification.Criticality.AGNOSTIC
    policy = verification.PolicyBuilder().store(verification.Store(anchors))
    policy = policy.extension_policies(
        ca_policy=any_extensions.require_present(x509.BasicConstraints, either, None),
        ee_policy=any_extensions.require_present(x509.SubjectAlternativeName, either, None),
    )
    try:
        path = policy.build_server_verifier(_subject(host)).verify(chain[0], list(chain[1:]))
    except verification.VerificationError:
        return ()
    return tuple(link.public_bytes(Encoding.DER) for link in path[1:-1])


def _subject(host: str) -> x509.DNSName | x509.IPAddress:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.removesuffix("."))
