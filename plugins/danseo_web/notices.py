"""The words in which a site says that it will not, or cannot, show a page."""

import re
from typing import NamedTuple

from danseo.models.page import PageState


class Notice(NamedTuple):
    state: PageState
    reason: str
    pattern: re.Pattern[str]
    within: int
    """How many sentences into a page it may stand. Real notices, too, end by asking for a login."""


def _any(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


# A Korean notice addresses the visitor (습니다, 세요), where a report about one does not.
_DONE = r" ?(?:되었|됐|되어 ?있|되고 ?있|하였|했|하고 ?있)?(?:습니다|됩니다|합니다)"
_BARRED = rf"[이가을를은는]? ?(?:일시적으로 |잠시 )?(?:차단|제한|거부){_DONE}"
_THING = r"(?:페이지|게시[물글]|글|문서|기사|파일|주소|URL|[콘컨]텐츠|포스트|블로그|카페|상품|게시판)"

_BLOCKED = _any(
    rf"(?:접속|서비스 이용|요청|IP|아이피){_BARRED}",
    rf"(?:^|(?:페이지|사이트|의해|따라|으로)\S* (?:대한 )?)접근{_BARRED}",
    r"^접[근속] ?(?:차단|거부|제한)(?: 안내)?$|접근 ?권한이 없습니다|유해 ?정보 ?\(?사이트\)?에 대한 차단 안내",
    r"비정상적인? (?:접근|접속|움직임|요청|트래픽|검색).{0,40}니다|(?:방화벽|보안 ?정책).{0,40}차단.{0,12}니다",
    r"자동 ?입력 ?방지.{0,30}(?:세요|니다)|(?:로봇이 아[닙님닌]|사람인지 확인).{0,20}[다요오]|보안 ?확인을 완료",
    r"봇(?:\(bot\))? ?(?:여부|이 아[님닌]|인지).{0,5}확인.{0,30}니다|보안 ?문자를 입력",
    r"접속 ?대기 ?중|접속자가 많아",
    r"^(?:403\W*)?(?:access denied|forbidden)\W*$|^(?:429\W*)?too many requests|you don't have permission to access",
    r"^just a moment|^attention required|checking your browser|pardon our interruption|detected unusual traffic",
    r"(?:verify(?:ing)?|confirm) (?:that )?you(?: are|'re) (?:a )?(?:human|not a)|are you a robot",
    r"complete the (?:following )?(?:challenge|captcha|security check)",
    r"you(?: have been|'ve been| are) blocked|requested url was rejected|^request (?:blocked|rejected)",
    r"request.{0,60}(?:firewall|security polic).{0,30}blocked|access to this page has been denied",
)
_NOT_FOUND = _any(
    rf"{_THING}(?:\(.\))?[을를이가은는]? ?(?:더 이상 |현재 )?찾(?:을 ?수 ?가? ?없|지 못했)(?:습니다|어요|음|$)",
    rf"{_THING}.{{0,20}}(?:삭제|변경|이동)되.{{0,20}}찾을 수 없습니다",
    rf"{_THING}[이가은는]? ?(?:더 이상 )?(?:존재하지 ?않(?:습니다|아요|거나)|삭제되었(?:습니다|거나))",
    rf"(?:존재하지 ?않는|삭제된|없는|삭제되었거나.{{0,20}}) ?{_THING} ?(?:입니다|이거나|이에요|예요)",
    rf"(?:해당|요청하신|찾으시는) {_THING}[이가] 없습니다|^페이지가 없습니다|주소가 잘못 ?입력",
    r"^(?:(?:http |error )?404\W*(?:error\W*)?)?(?:page |file )?not found\W*$|^(?:error )?404(?: error| 에러| 오류)?$",
    r"(?:page|url) .{0,40}(?:(?:could|can) ?n?o?'?t be found|does ?n.t exist|was not found)",
)
_LOGIN = _any(
    r"로그인이? ?필요(?:합니다|해요|한 .{0,12}입니다)|로그인을? ?(?:해 ?주[세십]|하세요|하지 않았습니다)",
    r"로그인을? ?(?:후|하신 후|하셔야|해야)에? ?.{0,15}(?:이용|사용|열람|확인|볼|보실|읽).{0,15}(?:니다|요)",
    r"(?:회원|멤버|구독자)(?:님|에게)?만 .{0,20}(?:볼|보실|읽|열람|공개).{0,20}(?:니다|요)",
    r"(?:비공개|비밀|보호되어 있는) ?(?:글|게시[물글]|포스트|블로그) ?입니다|(?:글을 읽을|읽기|열람) ?권한이 없습니다",
    r"(?:please|must|need to) (?:log|sign) ?in|(?:log|sign) ?in (?:to (?:continue|view|read)|required)",
)
_ERROR = _any(
    rf"(?:오류|에러)가 발생{_DONE}|(?:서비스|시스템|서버|사이트|홈페이지) ?점검 ?중(?:입니다|$)",
    r"잘못된 (?:접근|요청|경로)입니다",
    r"^(?:50\d\W*)?(?:internal server error|service (?:temporarily )?unavailable|bad gateway)\W*$",
)
_NOTICES = [
    Notice("blocked", "the site blocks this client", _BLOCKED, 3),
    Notice("not-found", "the site says that there is no such page", _NOT_FOUND, 2),
    Notice("login", "the page asks for a login", _LOGIN, 1),
    Notice("error", "the site shows an error or maintenance page", _ERROR, 1),
]
_MENTION = _any(
    r"“[^“”]*”", r"‘[^‘’]*’", r'"[^"]*"', r"(?<!\w)'[^']*'", r"「[^「」]*」", r"^.*[다요]\.? ?(?:라는|라고|라며)"
)

NO_RESULTS = _any(r"검색 ?(?:된 )?결과[가를] (?:없|찾을 수 없)|no results (?:were )?found")
"""What a search page says in place of its list. That is its content."""

WAITING = _any(
    r"(?:로딩|불러오는|불러오고|읽는|이동|처리) ?(?:중|있)|잠시만 기다려|(?:페이지|사이트|자동으)로 이동합니다",
    r"^loading|redirecting|please wait|(?:enable|requires?|without) javascript",
    r"(?:javascript|자바 ?스크립트).{0,40}(?:활성화|허용|필요합|사용할 수|사용하도록|지원하지)",
    r"javascript.{0,40}(?:enable|required|disabled)",
    r"(?:프레임|frames).{0,20}(?:지원|support)",
    r"지원(?:하지|되지) 않는 브라우저|브라우저를 (?:업데이트|업그레이드)",
)
"""What a page says while its content is on the way."""


def notice_in(text: str, sentences_before: int = 0) -> Notice | None:
    said = _MENTION.sub("", text)
    return next(
        (notice for notice in _NOTICES if sentences_before < notice.within and notice.pattern.search(said)), None
    )
