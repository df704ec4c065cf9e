"""Whom a connection trusts, and which ciphers it offers."""

import os
import ssl
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import httpx

from danseo._net.failure import FetchError

_CA_FILE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
# As browsers: with RSA key exchange and CBC, and without DHE, which old servers prefer and run with too short a key.
_BROWSER_CIPHERS = "@SECLEVEL=2:ECDHE+AESGCM:ECDHE+CHACHA20:ECDHE+AES:kRSA+AESGCM:kRSA+AES:!aNULL:!AESCCM"
_LEGACY_SERVER_CONNECT = 0x4  # Python names it from 3.12.


def for_services() -> ssl.SSLContext:
    """Python's defaults, since these connections carry keys."""
    return _for_services(*_authorities())


def for_pages(intermediates: tuple[bytes, ...] = ()) -> ssl.SSLContext:
    """`intermediates` are DER certificates that may complete a chain. None of them can end one."""
    return _for_pages(*_authorities(), intermediates)


@cache
def for_plain_http() -> ssl.SSLContext:
    """Loading the authorities is slow, and plain HTTP needs none."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@cache
def for_seeing_certificates() -> ssl.SSLContext:
    """It verifies nothing, so no page may be read through it."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return _like_a_browser(context)


def trusted_roots() -> list[bytes]:
    """As DER."""
    ca_file, ca_folder = _authorities()
    context = _trusting(ca_file, ca_folder)
    # OpenSSL reads a folder's files only as it needs them, and knows them by these hashed names.
    for folder in ca_folder.split(os.pathsep) if ca_folder else ():
        for file in Path(folder).glob("????????.[0-9]"):
            with suppress(OSError):
                context.load_verify_locations(file)
    return context.get_ca_certs(binary_form=True)


def _authorities() -> tuple[str | None, str | None]:
    return next(filter(None, map(os.environ.get, _CA_FILE_VARIABLES)), None), os.environ.get("SSL_CERT_DIR") or None


@cache
def _for_services(ca_file: str | None, ca_folder: str | None) -> ssl.SSLContext:
    return _trusting(ca_file, ca_folder)


@lru_cache(maxsize=32)
def _for_pages(ca_file: str | None, ca_folder: str | None, intermediates: tuple[bytes, ...]) -> ssl.SSLContext:
    context = _like_a_browser(_trusting(ca_file, ca_folder))
    if intermediates:
        # With this flag, which Python sets from 3.13, a chain could end at any certificate that is loaded.
        context.verify_flags &= ~ssl.VERIFY_X509_PARTIAL_CHAIN
        context.load_verify_locations(cadata=b"".join(intermediates))
    return context


def _trusting(ca_file: str | None, ca_folder: str | None) -> ssl.SSLContext:
    if not (ca_file or ca_folder):
        return httpx.create_ssl_context()
    try:
        return ssl.create_default_context(cafile=ca_file, capath=ca_folder)
    except OSError as error:
        variables = ", ".join(_CA_FILE_VARIABLES)
        raise FetchError("error", f"TLS: no certificates can be read from {ca_file}. Check {variables}.") from error


def _like_a_browser(context: ssl.SSLContext) -> ssl.SSLContext:
    context.set_ciphers(_BROWSER_CIPHERS)
    context.options |= _LEGACY_SERVER_CONNECT
    return context
