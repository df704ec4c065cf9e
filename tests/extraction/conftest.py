import pytest

from danseo import Danseo, Response


@pytest.fixture
def danseo():
    return Danseo()


@pytest.fixture
def read(danseo):
    """Extract a body. No reader may raise on the way, which the pipeline would only record."""

    def extract(body, url="https://example.org/post/1", content_type="text/html; charset=utf-8", status=200):
        data = body.encode() if isinstance(body, str) else body
        page = danseo.extract(Response(url, data, status, {"content-type": content_type}))
        assert not [fault for fault in danseo.plugin_faults if "xtractor '" in fault]
        return page

    return extract


@pytest.fixture
def lines(read):
    """The lines of a body's content."""
    return lambda *args, **kwargs: [line for line in read(*args, **kwargs).content.split("\n") if line]
