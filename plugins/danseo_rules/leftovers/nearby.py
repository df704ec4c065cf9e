"""What stands around a passage and may correct, deny or withdraw it: quotation marks, headings, notes, sentences.

The sentences around a passage are free text, so here, unlike within it, the rules go by cue words.
"""

import re
from collections.abc import Iterator

from danseo.korean.comparison import Fit, compare_values
from danseo.korean.values import find_values
from danseo_rules import lexicon
from danseo_rules.claims import ParsedClaim
from danseo_rules.grammar.parser import letters
from danseo_rules.matching.assertion import is_presupposed
from danseo_rules.matching.match import Leftover, Match
from danseo_rules.page import ParsedPage

_DENIAL = (
    "거짓|허위|가짜|오보|오류|오기|오타|오해|착오|착각|잘못|틀[린렸리]|낭설|헛소문|루머|소문|괴담|속설|와전|"
    "사실무근|날조|"
    "조작|농담|만우절|정정|바로잡|번복|사실[이은과]? ?(?:아[니닌님닙]|다[르른릅]|달[랐라])|근거[가는]? ?없|"
    "부인[했하]|반박|일축|"
    "미신|옳지|판명|적발|들통|알고 보"
)
_WITHDRAWAL = (
    "취소|철회|무산|불발|백지화|박탈|무효|파기|보류|유예|연기[되됐돼됩]|[로가] 연기|순연|미[뤄루뤘]|해제|폐지|"
    "폐기|철거|중단|중지|"
    "반납|(?<!조)회수|환수|포기|뒤집|좌절|무죄|실격|결렬|부결|없던 일|물거품|해지|반려[되됐했]|거둬|거두어"
)
_UNREAL = (
    "가상|가정[하해한]|상상|허구|꿈|시나리오|예시|예문|견본|샘플|(?<![가-힣])모의|초안|미확인|미정|잠정|가안|추정|추측|주장|"
    "의혹|혐의|전설|믿[는었고]"
)
_CHANGE = (
    "변경|바[뀌뀐뀝꿨꾸꿔]|조정|연장|단축|앞당|옮[겼기겨]|이전[했하한]|인상|인하|올[랐렸]|종료|폐[업점관쇄교]|"
    "[퇴사]임|물러|은퇴|제외|한[해하정]|경우|예외"
)
_UNDOES = re.compile(f"{_DENIAL}|{_WITHDRAWAL}")
_DOUBTS = re.compile(f"{_DENIAL}|{_WITHDRAWAL}|{_UNREAL}")
_OUTDATES = re.compile(
    rf"{_CHANGE}|(?:지금|현재|이제|요즘|오늘날|부터)[은는]|더 이상|더는|(?<![하되])였다\.$|까지(?:의|만)"
)
_CORRECTION = re.compile(r"정정|바로잡|\[(?:수정|추가|업데이트|알림|반론)")
_CONTRAST = re.compile(
    r"^\W*(?:그러나|하지만|그런데|그렇지만|다만|단[, ]|적어도|물론|실제로?[는은]|사실은?[ ,]|정작|알고 보|아니|"
    r"라고|라는|고 )"
)
_NEGATION = re.compile(r"않|없|아[니닌님닙]|못[했하한 ]|불가")
_NOTE = re.compile(r"[※*(\[→⇒☞]|주\d?\)")
_INTRODUCES = re.compile(r"다음[은과의 ]|아래|이렇|이런|:$")
_UNSETTLED_HEADING = re.compile(
    rf"{_DENIAL}|{_WITHDRAWAL}|{_UNREAL}|계획|예정|향후|목표|전망|건의|제안|요구|요청|공약|검토|후보|종전|기존|"
    rf"과거|지난|이전|"
    r"[경정상] ?전\b|\(안\)|제외|금지|불가|예외|경우| 시$|팩트|쟁점|질문"
)
_RECORD_HEADING = re.compile("경과|연혁|실적|성과|역사|약력|경력|학력|이력|수상|개요|현황|정보|연표")
_QUOTES = ("“”", "‘’", "「」", "『』")
_QUOTATION_LENGTH = 12
_NEAR, _FAR = 2, 12
_SHOWN = 60


def nearby_leftovers(match: Match, page: ParsedPage, claim: ParsedClaim) -> Iterator[Leftover]:
    """A cue that the claim has too is no objection."""
    index, claimed = match.index, claim.text
    today = page.date or claim.today
    days = [term.date.first for term in match.statement.terms if term.date and term.date.first]
    is_untensed = match.clause is None or match.clause.tense != "past"
    if today and is_untensed and match.statement.clause.past and any(day > today for day in days):
        yield Leftover(page.text(index)[:_SHOWN], "which is dated in the future")
    if page.is_title(index):
        yield Leftover(page.text(index), "which is only the page's title")
    if cue := _cue(_DOUBTS, _own_text(match, page), claimed):
        yield Leftover(cue, "which casts doubt on the passage")
    if opening := _open_quotation(match, page):
        yield Leftover(opening[:_SHOWN], "a quotation, which the page need not vouch for")
    yield from _headings(match, page, claimed)
    for other in page.before(index, _NEAR):
        text = page.text(other)
        is_frame = page.passages[other].kind != "row" and (_INTRODUCES.search(text) or not page.names)
        if is_frame and (_cue(_DOUBTS, text, claimed) or (_INTRODUCES.search(text) and _NEGATION.search(text))):
            yield Leftover(text[:_SHOWN], "which comes before it and may disown it")
    for distance, other in enumerate(page.after(index, _FAR), 1):
        if _takes_back(match, page, other, claimed, distance):
            yield Leftover(page.text(other)[:_SHOWN], "which follows and may correct or limit it")


def _cue(cues: re.Pattern[str], text: str, claimed: str) -> str | None:
    return next((found[0] for found in cues.finditer(text) if found[0][:2] not in claimed), None)


def _own_text(match: Match, page: ParsedPage) -> str:
    """The passage from the matched clause on."""
    terms = match.clause.terms if match.clause else []
    return page.text(match.index)[min((term.start for term in terms), default=0) :]


def _open_quotation(match: Match, page: ParsedPage) -> str | None:
    """The start of a quotation that the predicate stands in."""
    index, clause = match.index, match.clause
    own = page.text(index)[: match.hits[match.statement.anchor].term.start] if clause else ""
    earlier = page.before(index, _QUOTATION_LENGTH)[::-1]
    text = " ".join([*map(page.text, earlier), own])
    starts = [text.rfind(pair[0]) for pair in _QUOTES if text.rfind(pair[0]) > text.rfind(pair[1])]
    block = " ".join(
        [*(page.text(each) for each in earlier if page.passages[each].block == page.passages[index].block), own]
    )
    starts += [text.rfind(mark) for mark in "\"'" if len(re.findall(rf"{mark}(?!\d\d[.년])", block)) % 2]
    return text[min(starts) :] + page.text(index)[len(own) :] if starts else None


def _headings(match: Match, page: ParsedPage, claimed: str) -> Iterator[Leftover]:
    """A note without a tense takes it from its heading, which must then be one of records."""
    is_note = (
        match.clause is not None
        and match.clause.tense is None
        and not match.clause.has_verb(lexicon.CHANGES)
        and not is_presupposed(match)
        and match.statement.clause.tense == "past"
    )
    headings = page.headings(match.index)
    for heading in headings:
        is_name = letters(heading) in page.names
        is_unknown = is_note and not _RECORD_HEADING.search(heading)
        if not is_name and (is_unknown or _cue(_UNSETTLED_HEADING, heading, claimed)):
            yield Leftover(heading[:_SHOWN], "a heading under which it need not be a fact")
    if is_note and not headings and not any(hit.term.date for hit in match.hits.values()):
        yield Leftover(page.text(match.index)[:_SHOWN], "a note that does not say whether it happened")


def _takes_back(match: Match, page: ParsedPage, other: int, claimed: str, distance: int) -> bool:
    passage, own, text = page.passages[other], page.passages[match.index], page.text(other)
    if _cue(_CORRECTION, text[:_SHOWN], claimed):
        return True
    is_lasting = match.statement.clause.tense != "past"
    is_note = bool(_NOTE.match(passage.text)) and not passage.text.startswith("* ")
    if not is_note and (distance > _NEAR or passage.kind in ("row", "heading")):
        return False
    values = [term.value for term in match.statement.terms if term.value]
    stated = find_values(text, page.date) if values else []
    rivals = [each for each in stated if any(compare_values(value, each) is Fit.EXCLUDES for value in values)]
    if is_note and passage.heading == own.heading:
        return bool(
            _cue(_DOUBTS, text, claimed)
            or _cue(_OUTDATES, text, claimed)
            or _CONTRAST.match(text)
            or (distance == 1 and (rivals or _NEGATION.search(text)))
        )
    shares_words = any(len(term.text) > 1 and term.text in page.letters[other] for term in match.statement.terms)
    is_close = shares_words or (distance == 1 and len(text) <= _SHOWN)
    if page.names and not (is_close and passage.block == own.block):
        return False
    # A long article goes on to other matters with 그러나, so there the sentence must also speak of this one.
    if _CONTRAST.match(text) and (shares_words or not page.names or _NEGATION.search(text)):
        return True
    is_denied = _NEGATION.search(text) and not page.names and passage.kind == "sentence"
    is_changed = any(text.startswith(("로 ", "으로 "), value.end) for value in rivals)
    if is_denied or is_changed or _cue(_UNDOES if page.names else _DOUBTS, text, claimed):
        return True
    return is_lasting and bool(_cue(_OUTDATES, text, claimed) and (shares_words or not page.names))
