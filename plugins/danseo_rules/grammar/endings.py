"""What follows a verb's stem: auxiliaries that negate or hedge it, and the ending that links it on."""

import re
from typing import NamedTuple

from danseo_rules import lexicon
from danseo_rules.grammar.tokens import Tokens, pattern
from danseo_rules.grammar.tree import Clause, Link, Mood


class _Auxiliary(NamedTuple):
    forms: re.Pattern[str]
    mood: Mood | None = None
    negates: bool = False


_FOCUS = r"(?:[는은도를가이]/J[A-Z]+ )?"
_EVER = rf"ㄴ (?:적|바|일|경험|이력|경력) {_FOCUS}"
_AUXILIARIES = [
    _Auxiliary(pattern(rf"(?:지|진|지는|치) {_FOCUS}(?:않|못하|못 하|아니하|말) "), negates=True),
    _Auxiliary(pattern(rf"{_EVER}없 |ㄴ (?:것|게|건) {_FOCUS}아니 "), negates=True),
    _Auxiliary(pattern(r"ㄴ (?:것|거|상태|상황|중) 이/VCP |기 때문 이/VCP |ㄹ 수 밖에 없 ")),
    _Auxiliary(pattern(rf"ㄹ 수 {_FOCUS}있 "), Mood.ABILITY),
    _Auxiliary(pattern(rf"ㄹ 수 {_FOCUS}없 "), Mood.ABILITY, negates=True),
    _Auxiliary(pattern(r"겠 |ㄹ (?:것|거|예정|계획|방침|전망) 이/VCP |기 로 (?:하|되) |기로 (?:하|되) "), Mood.PLAN),
    _Auxiliary(pattern(r"고 싶 |(?:으?려고?|고자) 하 |ㄹ 뻔 하 "), Mood.PURPOSE),
    _Auxiliary(pattern(r"(?:게|도록) (?:만들|하) "), Mood.CAUSED),
    _Auxiliary(pattern(r"어야 (?:만 )?(?:하|되) "), Mood.DUTY),
    _Auxiliary(pattern(r"(?:[어아]?서 는|으?면) 안 되 "), Mood.DUTY, negates=True),
    _Auxiliary(pattern(r"(?:[ㄴㄹ] (?:듯|척|체) (?:하|싶) |[ㄴㄹ] (?:듯하|듯싶) |[ㄴㄹ] 것 같 )"), Mood.HEARSAY),
    _Auxiliary(pattern(rf"기 (?:도|는|까지|만) 하 |게 {_FOCUS}되 |고 말 |으?시/EP ")),
    _Auxiliary(
        pattern(r"어 (?:오|가|주|내|두|놓|버리|나가|드리)/VX |기 에 이르 |는 데 성공 하 |ㄴ 데 (?:에 )?성공 하 ")
    ),
]
_IS_SO = pattern(r"ㄴ (?:것|거|상태) 이/VCP ")
_ONGOING = pattern(rf"(?:어|고) {_FOCUS}(?:있|계시) ")
_PAST, _PASSIVE, _BEGINS = pattern(rf"었/EP |{_EVER}있 "), pattern("어 지/V[XV] "), pattern("기 시작 (?:하|되) ")

_CONJUNCTIONS = "뒤|후|이후|직후|다음|끝|결과|채|가운데|데|등|반면|한편|만큼|이래|탓|덕분"
_BUT = pattern(r"(?:으?나|지만|다가)/EC ")

_ENDINGS = [
    (pattern(r"기 때문 (?:에 )?|기 에 |기에 |\S+/ETN 에 따르 어 "), Link.SUBORDINATE, None),
    (
        pattern(rf"ㄴ (?:{_CONJUNCTIONS}) (?:에 |로 )?(?:는 )?|ㄹ (?:정도 로|만큼) |고 나 (?:서|어서) "),
        Link.SUBORDINATE,
        None,
    ),
    (pattern(r"ㄹ 뿐 (?:만 )?아니 라 |\S+/ETN 과 (?:동시 에 |함께 )?"), Link.AND, None),
    (
        pattern(r"[ㄴㄹ] (?:때|당시|무렵|동안|중|도중) (?:에 |까지 )?(?:는 )?(?![가-힣]+/(?:J|VCP))"),
        Link.SUBORDINATE,
        None,
    ),
    (pattern(r"(?:음|ᄆ|ᆷ)/ETN (?:이|을)/J[A-Z]+ "), Link.QUOTE, None),
    (pattern(r"[ㄴㄹ] (?:경우|때) (?:에 )?만 |어야 (?:만 )?"), Link.SUBORDINATE, Mood.SOLE_CONDITION),
    (pattern(r"[ㄴㄹ] 경우 (?:에 )?(?:는 )?"), Link.SUBORDINATE, Mood.CONDITION),
    (pattern(r"기 위하 (?:어|어서|아서|ㄴ) (?:는 )?|기/ETN "), Link.SUBORDINATE, Mood.PURPOSE),
    (pattern(r"\S*[다라자냐](?:는|던|ᆫ)/ETM |\S*[단란]/ETM "), Link.ADNOMINAL, Mood.HEARSAY),
    (pattern(r"으?려(?:는|던)/ETM "), Link.ADNOMINAL, Mood.PURPOSE),
    (pattern(r"ㄹ/ETM "), Link.ADNOMINAL, Mood.PLAN),
    (pattern(r"\S+/ETM "), Link.ADNOMINAL, None),
    (
        pattern(
            r"\S*[다라자냐](?:고|며|면서)/E[CF] |\S+/E[CF] (?:\S+/S[A-Z]+ )*(?:이 )?(?:라고|고|라며|며)/[JE][A-Z]+ "
        ),
        Link.QUOTE,
        None,
    ),
    (
        pattern(r"(?:\S*면|\S*더라도|[어아여]도|[어아]?라도|거든|\S*든지?|거나|\S*수록)/E[CF] "),
        Link.SUBORDINATE,
        Mood.CONDITION,
    ),
    (pattern(r"(?:으?려고?|고자|도록|으?러|게끔)/E[CF] "), Link.SUBORDINATE, Mood.PURPOSE),
    (pattern(r"(?:고|으?며|으?면서|어|[어아여]?서|고서|게|되)/E[CF] "), Link.AND, None),
    (_BUT, Link.BUT, None),
    (pattern(r"(?:[는ᆫㄴ]?다|[습ᄇᆸㅂ]니다|[어아에예여]요)/E[CF] |\S+/ETN (?![가-힣]+/J)"), Link.FINAL, None),
    (pattern(r"(?:[는은ᆫ]데|자|자마자|으?므로|으?니|으?니까|라서?)/EC "), Link.SUBORDINATE, None),
    (pattern(r"\S+/E[A-Z]+ "), Link.SUBORDINATE, Mood.UNKNOWN),
]


def read_ending(tokens: Tokens, clause: Clause) -> None:
    """Consume a predicate's tail into `clause`."""
    while True:
        if tokens.take(_PAST):
            clause.past, clause.tense = True, "past"
        elif (
            clause.verb
            and not clause.stative
            and tokens.sees(_IS_SO)
            and (form := tokens.peek())
            and form.spelling != "는"
        ):
            clause.tense = "past"
            tokens.take(_IS_SO)
        elif tokens.take(_ONGOING):
            clause.tense = "ongoing"
        elif tokens.take(_PASSIVE):
            clause.passive = not clause.stative
        elif tokens.take(_BEGINS):
            clause.edge = "from"
        elif auxiliary := next((each for each in _AUXILIARIES if tokens.take(each.forms)), None):
            clause.negated ^= auxiliary.negates
            clause.moods.update([auxiliary.mood] if auxiliary.mood else [])
        else:
            break
    if clause.past and not clause.negated and not tokens.sees(_BUT):
        # 이길 수 있었다 tells of a win, unless a "but" follows.
        clause.moods.discard(Mood.ABILITY)
    _read_link(tokens, clause)


def _read_link(tokens: Tokens, clause: Clause) -> None:
    ending = tokens.peek()
    clause.link, mood = next(((link, mood) for forms, link, mood in _ENDINGS if tokens.take(forms)), (Link.AND, None))
    clause.moods.update([mood] if mood else [])
    if ending and ending.form == "ㄴ" and (clause.link is Link.ADNOMINAL or ending.spelling != "는"):
        is_state = clause.stative or clause.has_verb(lexicon.LOCATING) or ending.spelling == "는"
        clause.tense = "past" if ending.spelling == "던" else clause.tense or ("present" if is_state else "past")
    elif clause.stative or (clause.link is Link.FINAL and ending and ending.tag != "ETN"):
        clause.tense = clause.tense or "present"
