"""Telling content from the pages that stand in for it.

The phrases of a block or an error also occur in articles, so they count only where little else is said.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from danseo.models.page import PageState
from danseo_web.signs import Signs


class Reading(NamedTuple):
    """What is left of a page without its chrome."""

    title: str
    lines: Sequence[str]
    """Without headings."""
    headings: Sequence[str]
    is_dated: bool
    has_table: bool
    asks_password: bool
    has_images: bool


class Outcome(NamedTuple):
    state: PageState
    reason: str | None = None
    follow: str | None = None


# Korean notices address the visitor (습니다, 세요), where reports about them do not.
_DONE = r"(?:되었|됐|되어 ?있|되고 ?있|하였|했|하고 ?있)?(?:습니다|됩니다|합니다)"
_THING = r"(?:페이지|게시[물글]|글|문서|기사|파일|주소|URL|콘텐츠|컨텐츠|포스트|블로그|카페|상품|게시판)"
_NOTICES: list[tuple[PageState, str, str]] = [
    (
        "blocked",
        "the site blocks this client",
        rf"(?:접속|서비스 이용|요청|IP|아이피)[이가을를은는]? ?(?:일시적으로 |잠시 )?(?:차단|제한|거부) ?{_DONE}"
        rf"|(?:^|(?:페이지|사이트|의해|따라|의)\S* )접근[이을] ?(?:일시적으로 )?(?:차단|제한|거부) ?{_DONE}"
        r"|비정상적인 (?:접근|접속|움직임|요청|트래픽|검색).{0,30}니다|(?:방화벽|보안 ?정책).{0,40}차단.{0,12}니다"
        r"|자동 ?입력 ?방지.{0,30}(?:세요|니다)|(?:로봇이 아[닙님닌]|사람인지 확인).{0,20}[다요오]|보안 ?확인을 완료"
        r"|접속 ?대기 ?중|접속자가 많아|유해 ?정보 ?\(?사이트\)?에 대한 차단 안내|접근 ?권한이 없습니다|^접[근속] ?(?:차단|거부|제한)(?: 안내)?$"
        r"|^(?:403\W*)?(?:access denied|forbidden)\W*$|^(?:429\W*)?too many requests|^just a moment|^attention required"
        r"|you (?:have been|are) blocked|(?:verify(?:ing)?|confirm) (?:that )?you(?: are|'re) (?:a )?(?:human|not a)"
        r"|checking your browser|detected unusual traffic|requested url was rejected|^request (?:blocked|rejected)"
        r"|you don't have permission to access|are you a robot|pardon our interruption",
    ),
    (
        "not-found",
        "the site says that there is no such page",
        rf"{_THING}(?:\(.\))?[을를이가은는]? ?(?:더 이상 )?(?:찾을 수 ?가? ?없(?:습니다|어요|음|$)|찾지 못했(?:습니다|어요)|존재하지 ?않(?:습니다|아요|거나))"
        rf"|(?:존재하지 ?않는|삭제된|없는|삭제되었거나.{{0,20}}) ?{_THING} ?(?:입니다|이거나|이에요|예요)|{_THING}[이가] 삭제되었(?:습니다|거나)"
        rf"|(?:해당|요청하신) {_THING}[이가] 없습니다|^페이지가 없습니다|주소가 잘못 ?입력"
        r"|^(?:(?:http |error )?404\W*)?(?:page |file )?not found\W*$|^404(?: error)?$|page .{0,40}(?:(?:could ?n.t|not|cannot) be found|does ?n.t exist|does not exist|was not found)",
    ),
    (
        "login",
        "the page asks for a login",
        r"로그인(?:이|을)? ?(?:필요(?:합니다|해요|한 .{0,12}입니다)|(?:후|하신 후|하셔야|해야)에? ?.{0,15}(?:이용|사용|열람|확인|볼|보실|읽).{0,15}[다요])"
        r"|로그인(?:을)? ?(?:해 ?주[세십]|하세요|하지 않았습니다)|(?:회원|멤버|구독자)(?:만|에게만|님만) .{0,20}(?:볼|보실|읽|열람|공개).{0,15}[다요]"
        r"|(?:비공개|비밀|보호되어 있는) ?(?:글|게시[물글]|포스트|블로그)입니다|(?:글을 읽을|읽기|열람) ?권한이 없습니다"
        r"|(?:please|must|need to) (?:log|sign) ?in|(?:log|sign) ?in (?:to (?:continue|view|read)|required)",
    ),
    (
        "error",
        "the site shows an error or maintenance page",
        rf"(?:오류|에러|장애)가 발생 ?{_DONE}|(?:서비스|시스템|서버|사이트|홈페이지) ?점검 ?중(?:입니다|$)|잘못된 (?:접근|요청|경로)입니다"
        r"|^(?:50\d\W*)?(?:internal server error|service (?:temporarily )?unavailable|bad gateway)\W*$",
    ),
]  # fmt: skip
_PATTERNS = [(state, reason, re.compile(pattern, re.IGNORECASE)) for state, reason, pattern in _NOTICES]
_QUOTED = re.compile(r"""“[^“”]*”|‘[^‘’]*’|"[^"]*"|(?<!\w)'[^']*'|「[^「」]*」""")
_WAITING = re.compile(
    r"(?:로딩|불러오는|불러오고|읽는|이동|처리) ?(?:중|있)|잠시만 기다려|이동합니다|^loading|redirecting|please wait"
    r"|(?:javascript|자바 ?스크립트).{0,40}(?:활성화|허용|필요|사용|지원|enable|required|disabled)|(?:enable|requires?|without) javascript"
    r"|(?:프레임|frames).{0,20}(?:지원|support)",
    re.IGNORECASE,
)
_LOGIN_TITLE = re.compile(r"로그인|log ?in|sign ?in|계정|본인 ?인증", re.IGNORECASE)
_SENTENCE = re.compile(r"[가-힣][다요음함임됨][.!?]|[가-힣]다$|[a-z][.!?](?:\s|$)")
_REPORT = re.compile(r"(?<!니)다\.(?:\s|$)")
_LONGEST_NOTICE = 700
_LONGEST_DATED_NOTICE = 100
_LONGEST_SHELL = 200
_NOTICE_STARTS_WITHIN = 200


def judge_state(reading: Reading, signs: Signs) -> Outcome:
    size = sum(map(len, reading.lines))
    if signs.frameset and size < _LONGEST_NOTICE:
        return Outcome("shell", "the content is in a frame", signs.frameset)
    if size > 2 * _LONGEST_NOTICE:
        return Outcome("ok")
    said = [line for line in reading.lines if line != reading.title and not _WAITING.search(line)]
    has_sentence = any(_SENTENCE.search(line) for line in said)
    is_thin = size < _LONGEST_SHELL and not has_sentence and not reading.has_table
    notice = _notice(reading, signs.alerts if not said else [], size)
    if (
        reading.asks_password
        and _LOGIN_TITLE.search(" ".join([reading.title, *reading.headings[:2]]))
        and not reading.is_dated
    ):
        return Outcome("login", "the page is a login form")
    if notice:
        return notice
    if signs.refresh and size < _LONGEST_SHELL:
        return Outcome("shell", "the page forwards to another", signs.refresh)
    return _without_text(reading, signs, bool(said)) if is_thin else Outcome("ok")


def _notice(reading: Reading, alerts: Sequence[str], size: int) -> Outcome | None:
    if size > (_LONGEST_DATED_NOTICE if reading.is_dated else _LONGEST_NOTICE) or any(
        map(_REPORT.search, reading.lines)
    ):
        return None
    opening = "\n".join(reading.lines)[:_NOTICE_STARTS_WITHIN].split("\n")
    for line in (reading.title, *reading.headings[:3], *opening, *alerts):
        for state, reason, pattern in _PATTERNS:
            if pattern.search(_QUOTED.sub("", line)):
                return Outcome(state, f"{reason}: {line[:100]}")
    return None


def _without_text(reading: Reading, signs: Signs, has_words: bool) -> Outcome:
    """A page with a few words at most, which may still be all that it has to say."""
    if reading.asks_password:
        return Outcome("login", "the page is a login form")
    if signs.has_challenge and not has_words:
        return Outcome("blocked", "the site shows a bot check or a waiting queue")
    is_waiting = any(map(_WAITING.search, [*reading.lines, signs.noscript]))
    if signs.has_scripts and signs.has_empty_mount:
        return Outcome("shell", "a script fills the page")
    if signs.iframe:
        return Outcome("shell", "the content is in a frame", signs.iframe)
    if signs.location and not has_words:
        return Outcome("shell", "a script forwards to another page", signs.location)
    if has_words and not (is_waiting and signs.has_scripts):
        return Outcome("ok")
    if signs.has_scripts or is_waiting:
        return Outcome("shell", "a script fills the page")
    return Outcome("empty", "the page has images but no text" if reading.has_images else "the page has no text")
