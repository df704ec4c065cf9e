"""Boards that give a file only to the session that opened its notice."""

import pytest

from danseo import Danseo, FetchOptions, SearchResults
from support.net import NOTICE, PLAIN, frame_around, read, redirect, resolve_names
from support.research import QUESTION, RELEASED, film
from support.site import article

LOCAL = FetchOptions(allow_private_network=True)


class Board:
    def __init__(self, site):
        self.site, self.opened = site, 0
        self.files = [site.route(self._download) for _ in range(2)]
        self.frame = site.route(self._notice)
        self.url = site.page(frame_around(self.frame), headers={"Set-Cookie": "WMONID=w"})

    def _notice(self, exchange):
        self.opened += 1
        links = "".join(f'<p><a href="{url}">소금길 {url[-1]}.pdf</a></p>' for url in self.files)
        exchange.reply(article("소금길", film("소금길"), links), headers={"Set-Cookie": f"JSESSIONID={self.opened}"})

    def _download(self, exchange):
        is_in_session = exchange.headers["Cookie"] == f"WMONID=w; JSESSIONID={self.opened}"
        is_allowed = is_in_session and exchange.headers["Referer"] == self.frame
        exchange.reply(film("소금길", RELEASED) if is_allowed else "잘못된 접근입니다.", headers=PLAIN)


@pytest.fixture
def board(site):
    return Board(site)


def verify(url):
    danseo = Danseo()
    return danseo.verify(danseo.plan(QUESTION), [SearchResults(results=[{"url": url}])], options=LOCAL)


def test_attachments_are_fetched_in_the_session_of_their_notice(board):
    assert (verify(board.url).summary.supported, board.opened) == (["c1"], 1)


def test_a_cached_notice_is_opened_again_once_and_an_answer_from_outside_is_not_reused(board):
    assert "잘못된" in read(board.files[0], found=True).content
    read(board.url, found=True)
    assert [RELEASED in candidate.fetch.text_excerpt for candidate in verify(board.url).candidates[1:]] == [True, True]
    assert board.opened == 2
    verify(board.url)
    assert board.opened == 2


def test_a_file_that_is_named_after_its_notice_was_read_gets_the_session(board):
    read(board.url)
    page = read(board.files[0])
    assert RELEASED in page.content
    assert [attempt.url for attempt in page.attempts] == [board.url, board.frame, board.files[0]]


def test_a_case_remembers_the_notice_when_the_cache_does_not(board, home):
    case = Danseo().cases.open(QUESTION).case
    Danseo().cases.add_urls(case, [board.url], LOCAL)
    next(home.glob("page-cache*")).unlink()
    assert Danseo().cases.add_urls(case, board.files, LOCAL).summary.supported == ["c1"]


@pytest.mark.parametrize(
    ("attribute", "host", "is_sent"),
    [
        ("", "files.city.go.kr", False),
        ("; Domain=city.go.kr", "files.city.go.kr", True),
        ("; Domain=city.go.kr", "other.go.kr", False),
        ("; Domain=go.kr", "other.go.kr", False),
    ],
)
def test_a_cookie_stays_within_its_own_domain(site, monkeypatch, attribute, host, is_sent):
    resolve_names(monkeypatch, **dict.fromkeys(["city.go.kr", host], ("127.0.0.1",)))
    target = site.page(NOTICE).replace("127.0.0.1", host)
    read(redirect(site, target, **{"Set-Cookie": f"id=1{attribute}"}).replace("127.0.0.1", "city.go.kr"))
    assert site.requests[-1].headers["Cookie"] == ("id=1" if is_sent else None)
