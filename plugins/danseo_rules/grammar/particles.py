"""The case that a noun phrase's particles give it."""

from danseo_rules.grammar.tokens import Tokens, pattern
from danseo_rules.grammar.tree import Case, Phrase

_LINKED = r"(?:어|[어아여]?서) "
# Verbs and nouns that have worn down to postpositions come first, since they begin with a plain particle.
_CASES = [
    (pattern(rf"에 의하 {_LINKED}"), Case.BY),
    (pattern(r"(?:에 (?:의하|대하|관하|따르|걸치)|[을를] (?:통하|위하)|으?로 인하|[와과] 관련 [되하]) ㄴ "), Case.OF),
    (pattern(rf"에 비하 {_LINKED}|보다/J[A-Z]+ "), Case.THAN),
    (
        pattern(rf"(?:에 (?:대하|관하|따르|맞추)|[을를] (?:통하|위하)|으?로 인하) {_LINKED}|때문 에 "),
        Case.OBLIQUE,
    ),
    (
        pattern(
            r"[와과] 같 ㄴ |[을를] (?:비롯하|비롯 하) (?:ㄴ|어) |뿐 (?:만 )?아니 라 "
            r"|및 |겸 |이/VCP 자 |이자/J[A-Z]+ |등/NNB (?![가-힣]+/(?:J|VCP))"
        ),
        Case.AND,
    ),
    (pattern(r"(?:[와과]|이?랑|하고)/J[A-Z]+ (?:함께|같이|더불 어) "), Case.WITH),
    (pattern(r"(?:[와과]|이?랑|하고)/J[A-Z]+ (?=[가-힣]+/(?:V|MA)|\S+/(?:NNG|XR) (?:하|되)/)"), Case.WITH),
    (pattern(r"(?:[와과]|이?랑|하고)/J[A-Z]+ (?!의/JKG)"), Case.AND),
    (pattern(r"(?:에게|한테|으?로|에서)?(?:으?로)?부터/J[A-Z]+ |(?:에서|으?로) 부터 |(?:에게|한테)서 "), Case.FROM),
    (
        pattern(
            r"(?:에서|에|으?로|[와과]) 의/JKG |의/JKG (?!경우/)|(?:중|가운데)/NN[A-Z] (?![가-힣]+/(?:J|VCP))(?=\S)"
        ),
        Case.OF,
    ),
    (pattern(r"(?:때|당시|시절|동안|시대|시기)/NN[A-Z] (?:에 )?(?![가-힣]+/(?:JK[SOG]|VCP))"), Case.WHEN),
    (pattern(r"(?:이/VCP )?이?라고? (?:도 )?(?=부르/|불리/|칭하/|명명/|일컫/)"), Case.AS),
    (pattern(r"(?:에게|한테|께)/J[A-Z]+ "), Case.RECIPIENT),
    (pattern(r"에(?:서|선)/J[A-Z]+ |서/JKB "), Case.IN),
    (pattern(r"[에엔]/J[A-Z]+ "), Case.AT),
    (pattern(r"으?로(?:서|써)?/J[A-Z]+ "), Case.AS),
    (pattern(r"까지/J[A-Z]+ "), Case.UNTIL),
    (pattern(r"\S+/JK[SC] "), Case.SUBJECT),
    (pattern(r"\S+/JKO "), Case.OBJECT),
]
_TOPIC = pattern(r"(?:[은는ᆫ]|이?란)/JX |의 경우 (?:에 )?(?:는 )?")
_PLURAL = pattern(r"(?:들|등|짜리|간|측|님|씨)/(?:XSN|NNB) ")
_PLAIN = pattern(r"(?:도|의|요|[은는이가을를])/J[A-Z]+ |만 에 ")
_ACCORDING_TO = pattern(r"에 (?:따르|의하) 으?면 ")
_EITHER = pattern(r"또는 |혹은 |내지 |이?나/J[A-Z]+ ")
_INSTEAD = pattern(r"[을를] (?:제외 하|빼|대신 하) (?:고|어) ")
_LIMITER = pattern(r"\S+/J[A-Z]+ |(?:만|뿐|씩)/(?:NNB|XSN) |이/VCP 라도 ")


def read_particles(tokens: Tokens, phrase: Phrase) -> bool:
    """Consume the particles at the cursor into `phrase`. True if they end it."""
    ended = tokens.take(_ACCORDING_TO)
    if ended:
        phrase.case, phrase.limiter, phrase.topical = Case.OBLIQUE, "따르면", True
    elif ended := tokens.take(_INSTEAD):
        phrase.limiter = "제외"
    while True:
        case = next((case for forms, case in _CASES if tokens.take(forms)), None) if _may_mark(tokens) else None
        if case:
            phrase.case = case if phrase.case is Case.NONE or case is Case.AND else phrase.case
        elif tokens.take(_TOPIC):
            phrase.topical = True
            phrase.case = Case.TOPIC if phrase.case is Case.NONE else phrase.case
        elif tokens.take(_PLURAL):
            continue
        elif tokens.take(_EITHER):
            phrase.case, phrase.limiter = Case.AND, "또는"
        elif not tokens.take(_PLAIN):
            token = tokens.peek()
            if not (token and tokens.take(_LIMITER)):
                return ended
            phrase.limiter = token.form
        ended = True


def _may_mark(tokens: Tokens) -> bool:
    token = tokens.peek()
    return token is not None and (token.tag[0] in "JM" or token.tag == "NNB" or len(token.form) <= 3)
