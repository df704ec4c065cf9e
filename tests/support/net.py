"""Reading pages from loopback servers, with plugins made up on the spot."""

import socket
from types import SimpleNamespace

from danseo import Danseo, Extractor, FetchOptions, Page, hookimpl
from danseo._fetch.read import read_pages
from support.site import article

FACT = "햇살도서관은 2031년 4월 2일에 문을 열었다."
NOTICE = article("개관 안내", FACT)
PLAIN = {"Content-Type": "text/plain; charset=utf-8"}


def read_all(urls, danseo=None, *, found=False, **options):
    options = FetchOptions(**{"allow_private_network": True, **options})
    return read_pages((danseo or Danseo()).runtime, urls, options, found=found)


def read(url, danseo=None, **options):
    return read_all([url], danseo, **options)[0]


def in_turn(*replies):
    """A route that gives these replies, each `(body, status, headers)`, and the last one from then on."""
    left = list(replies)
    return lambda exchange: exchange.reply(*(left.pop(0) if len(left) > 1 else left[0]))


def redirect(site, target, path=None, **headers):
    return site.page("", 302, {"Location": target, **headers}, path)


def frame_around(url):
    return f'<html><head><title>틀</title></head><frameset><frame src="{url}"></frameset></html>'


def with_plugin(*, extractors=(), backends=(), **arguments):
    plugin = SimpleNamespace(danseo_extractors=hookimpl(lambda: extractors), danseo_backends=hookimpl(lambda: backends))
    return Danseo(extra_plugins={"sample": plugin}, **arguments)


def extractor_saying(**fields):
    return Extractor(name="says", priority=1000, extract=lambda response, below: Page(**fields))


def resolve_names(monkeypatch, **addresses):
    """Give made-up names their addresses. A name with none does not exist."""
    real = socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        name = host.decode() if isinstance(host, bytes) else host
        found = addresses.get(name.removesuffix(".test"), [name])
        if not found:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [entry for address in found for entry in real(address, *arguments, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)


def with_profile(folder, text):
    (folder / "team.toml").write_text(text, "utf-8")
    return Danseo(folder / "team.toml")
