"""Words that address the reader, and that no page could therefore prove: frames, requests, answer formats."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from danseo.korean.question.clauses import cut_after, relative_end
from danseo.korean.question.lexicon import ATTRIBUTES
from danseo.korean.words import Role, Span, Word, text_of, word_set

_COUNT = r"(?:(?:\d{1,2}|두|세|네|다섯|여섯|일곱|여덟|아홉|열)(?: ?(?:가지|개)의? ?| (?=조건)))"
# Inside a sentence, 위 and 이상 are as likely to be "on top of" and "or more".
_POINTER = r"(?:(?:다음|아래|상기|(?:^|(?<=[다,] ))(?:위|이상|이러한|이런|이|주어진|제시된))(?:의|[과와] 같은)? ?)"
_CLUES = r"(?:(?:조건|설명|힌트|단서|특징|내용|사항|정보|보기|문제|글)들?)"
_FITS = r"(?:(?:만족|충족|해당|부합|일치|설명)(?:하는|되는|시키는|한)|맞는|알맞은|들어맞는|가리키는|갖춘|가진)"
_RIDDLE = r"(?:설명|문제|질문|힌트|단서|퀴즈)"
_FRAMES = (
    rf"(?:{_POINTER}(?:모든 )?{_COUNT}?{_CLUES}?|^{_COUNT}(?:조건)?|^(?:모든 )?조건들?)(?:[을를에이가과와]|에서)? ?"
    rf"(?:(?:모두|전부|다|동시에)[를에]? )?{_FITS}",
    rf"{_POINTER}{_COUNT}?(?:조건|{_RIDDLE})들?(?:의|으?로|[을를] (?:보고|읽고|바탕으로|참고하여|참고해서?|통해))",
    rf"^[<\[]?{_CLUES}[>\]]?:?$|^(?:다음|아래) 중(?:에서)?",
    r"^(?:내가|제가) 찾는 (?:건|것은)|^(?:혹시 )?(?:기억나|기억하|알아|아세|아시나|아니)(?:요|니|세요)?(?=\?$)",
    rf"^(?:다음|아래|이것|이하)[은는](?= .*{_RIDDLE})",
    rf"(?<=에 )(?:대한|관한) {_RIDDLE}들?(?:이다|다|입니다|이야|임)?(?=[.:]?$)",
    r"(?<=에 )(?:대해서?|대하여|관해서?|관하여)(?:(?=,)| 묻는다)",
    rf"^(?:{_RIDDLE}|조건)들?[은는] (?:다음|아래)[과와] 같(?:다|습니다|아요?)",
    r"(?<=[을를] )[A-Za-z] ?이?라고? ?(?:하자|할 ?때|한다|하고|하면|둔다|두자)|(?<=[을를] )[A-Za-z](?=,)",
)
_FRAME = re.compile(rf"(?<!\S)(?:{'|'.join(_FRAMES)})(?![가-힣])")
# Words with which a question speaks of itself. Each may be content elsewhere, so it takes a whole span of them.
_OF_THE_QUESTION = re.compile(
    rf"(?:다음|아래|위|이런|그런|이러한|여기|이|내|제|모두|모든|전부|다|하나|둘|셋|넷|한|두|세|네|다섯|가지|이름|기억|사실들?"
    rf"|{_CLUES}|{_RIDDLE})(?:[은는이가을를의에]|에서|이?다|입니다)?"
    rf"|{_FITS}|말하는|생각하는|[관대]한|읽고|보고|찾(?:습니다|는다|아요)|안|나요|납니다"
)

_ARITHMETIC = (
    r"(?:합하|더하|곱하|빼|나누|합치|(?:합산|계산|환산|반올림)하)(?:면|라|시오|세요|여|고)"
    r"|(?:합한|더한|곱한|뺀|나눈|합친|(?:합산|계산|환산|버림|반올림)한) (?:값|수|숫자|결과)"
    r"(?:[은는이가을를의에]|에서)?(?![가-힣])"
)
_CALCULATES = re.compile(rf"(?:(?:모두|전부|다|서로|각각) )?(?:{_ARITHMETIC})(?: (?:총|모두))?")
_FORMULA = re.compile(r"(?:[A-Za-z](?![A-Za-z])|[\d\s+*/×÷=(),.^-])+(?:[은는을를의와과]|값[은을]?|합[은을]?|\s)*")
_OF_THE_ANSWER = re.compile(r"(?:(?:단|아주|최종|정확한|중간) )*(?:정?답변?|추론|풀이)(?:[은는이을만]|에는)? ")
_HOW_TO_ANSWER = re.compile(
    r"필요|형[식태]|숫자|정수|한글|영[어문]|단위|소수|표기|자유롭|적[어으는]|[쓰써쓴]|작성|제시"
)

_REQUEST_VERB = re.compile(
    r"찾[아으고는]|알려|알아[봐보내]|알고$|구[하해]|답[하해]|맞[혀히춰추]|고르|골라|적[어으]|쓰[시세라]|써|풀[어으]|보여"
    r"|좀$|해[줘주]|가르쳐|궁금|부탁|(?:답변|대답|확인|검색|조사|정리|비교|추천|설명|요약|생각|계산|작성|제시|나열|표기|출력|말)[하해]"
)
_REQUEST_ENDING = re.compile(
    r"(?:좀|줘|줘요|줄래|줄래요|주라|봐|봐요|보자|하자|시오|세요|니까|[하해어아여봐쳐혀춰써라르쓰]라|해|해요|바람|바랍니다"
    r"|싶다|싶어|싶어요|싶습니다|겠어요|(?:궁금|부탁)\S*)$"
)
_AUXILIARY = re.compile(r"(?:줘|주[세시십실라겠]|줄래|봐|보[세시십자아]|싶|바[람랍]|있[어습는])\S*")
_MANNER = word_set("한번 모두 함께 정확히 정확하게 자세히 간단히 각각 다시 대해 대해서 관해")
_MANNER_END = re.compile(r"(?:그대|전체|형태|연.?월.?일|한글|영어|영문|한국어|순서대)로$")
_PERMISSION = re.compile(r"(?:검색|확인|사용|참고|답|생략|무시)(?:해|하여)도 (?:된다|됩니다|좋다|좋습니다|돼)\.?$")

_SEEKING = re.compile(
    r"(?:(?<=[을를] )찾(?:습니다|아요|고 있\S+)"
    r"|(?<=[이가] )(?:잘 )?(?:기억|생각)이? ?(?:잘 )?(?:나지 않|안 ?[나납])\S*)\W*$"
)
_ONE = re.compile(r"(?:하나|한 (?:명|사람|편|권|곡|곳|개))[을를이가]$")

_ABOUT_ANSWERING = ATTRIBUTES | word_set(
    "다음 아래 위 문제 질문 퀴즈 조건 힌트 단서 설명 답변 최종 숫자 정수 한글 한국어 영어 영문 한자 단어 문장"
    " 문구 글자 줄 표 연 월 일 년 연월일 순서 근거 인용 공개 웹 인터넷 검색 사용 포함 제외 기호 공백 띄어쓰기"
    " 마지막 전체 정확 간단 자세 하나 단답 단답형 것 단"
)
_FORMAT = re.compile(r"형식|형태로|단위로|소수점|반올림|자리까지|줄로|문장으로")
_ANSWER_VERB = re.compile(r"답[하해변]|대답|적[어으]|쓰[시세라]|써|표기")
_LIMITS = re.compile(r"(?:만|중에?서?|으?로)$|제외|빼")
_ENUMERATORS = word_set("첫째 둘째 셋째 넷째 다섯째 여섯째 먼저 우선 다음으로 마지막으로 끝으로")
_LINKS = word_set("또한 또 그리고 그런데 그러나 하지만 한편 단 다만 그렇다면 그럼 이때 이제 참고로 혹시 게다가")


def unframed(words: Span) -> list[list[Word]]:
    """The runs of words that remain around frames such as 다음 조건을 모두 만족하는."""
    if not words:
        return []
    framed = {place for frame in _FRAME.finditer(words[0].sentence) for place in range(*frame.span())}
    return [list(run) for is_frame, run in groupby(words, lambda word: word.start in framed) if not is_frame]


def is_only_framing(words: Span, sought: Collection[str]) -> bool:
    """모두 해당하는, 아래 인물은, 단서는 세 가지다: nothing but the sought kind and talk of the question."""
    rest = [word for word in words if word.noun not in sought]
    return bool(rest) and all(_OF_THE_QUESTION.fullmatch(word.form) for word in rest)


def without_arithmetic(words: Span) -> Span:
    """`words` without a closing 합하면 or 모두 더한 값은. Nothing is left of a formula such as A + B는."""
    text = text_of(words)
    if _FORMULA.fullmatch(text) and re.search(r"[A-Za-z] ?[+*/×÷-] ?\w", text):
        return ()
    for place in range(max(len(words) - 4, 0), len(words)):
        step = _CALCULATES.match(words[place].sentence, words[place].start)
        if step and step.end() >= words[-1].start + len(words[-1].form):
            return words[:place]
    return words


def without_links(words: Span) -> Span:
    """`words` without the conjunctions that tie them to the sentence before."""
    start = next((place for place, word in enumerate(words) if not _is_link(word)), len(words))
    return words[start:]


def is_instruction(sentence: str) -> bool:
    """검색해도 된다, 답은 숫자로 적는다: a statement about how to answer."""
    return bool(_PERMISSION.search(sentence) or (_OF_THE_ANSWER.match(sentence) and _HOW_TO_ANSWER.search(sentence)))


def is_request(words: Span) -> bool:
    """Whether the sentence tells the reader to find, name or work out something."""
    is_searching = len(words) > 1 and words[-2].form == "찾고" and not any(w.role is Role.TOPIC for w in words)
    return bool(is_searching or _REQUEST_ENDING.search(words[-1].form)) and len(without_request(words)) < len(words)


def sought_in_opening(words: Span) -> Span:
    """The 은퇴한 선수 of 은퇴한 선수 한 명을 찾습니다 or 은퇴한 선수 이름이 기억나지 않아요; otherwise nothing.

    Later in a question, such a sentence may tell a plot.
    """
    seeking = _SEEKING.search(words[0].sentence)
    phrase = [word for word in words if seeking and word.end <= seeking.start()]
    if any(word.role in (Role.TOPIC, Role.SUBJECT) for word in phrase[relative_end(phrase) : -1]):
        return ()
    if one := _ONE.search(text_of(phrase)):
        del phrase[-len(one[0].split()) :]
    while phrase and phrase[-1].noun in ATTRIBUTES:
        phrase.pop()
    if not phrase:
        return ()
    head = phrase[-1]
    # Without a particle, the analyser reads 정치인 as "which is politics".
    return [*phrase[:-1], replace(head, role=Role.OBJECT, noun=head.form if head.is_copula else head.noun)]


def without_pointer_to_list(words: Span) -> Span:
    """다음 배우는 누구인가?, above its clues, does not ask for the next actor."""
    return words[1:] if len(words) > 1 and words[0].form in ("다음", "아래") else words


def request_steps(clause: Span) -> list[Span]:
    """What each step of 공고를 찾아서 기간을 알려줘 is about."""
    steps = cut_after(clause, lambda place: _asks_reader(clause[place]) and clause[place].form.endswith("서"))
    return [_without_manner(without_request(step)) for step in steps]


def _without_manner(words: Span) -> Span:
    """`words` without the 표기된 그대로 or 연·월·일로 that stands between a request's object and its verb."""
    end = max((n for n, word in enumerate(words, 1) if word.role in (Role.OBJECT, Role.TOPIC)), default=0)
    manner = words[end:]
    is_plain = not any(word.is_known_name or "SN" in word.tags for word in manner)
    return words[:end] if end and is_plain and _MANNER_END.search(text_of(manner)) else words


def without_request(words: Span) -> Span:
    """`words` without a closing 찾아봐, 알려 주세요 or 답하시오."""
    end = len(words)
    while end and _AUXILIARY.fullmatch(words[end - 1].form):
        end -= 1
    if not (end and _REQUEST_VERB.match(words[end - 1].form)):
        return words
    while end and (_asks_reader(words[end - 1]) or words[end - 1].form in _MANNER):
        end -= 1
    return words[:end]


def is_about_answering(words: Span, asked: str) -> bool:
    """Whether a request only says how to answer what was `asked`. One with nouns of its own may hold a condition."""
    rest = without_request(words)
    if asked and any(_FORMAT.search(word.form) for word in rest[-3:]):
        return True
    is_limited = any(word.is_name or word.has_number or _LIMITS.search(word.form) or word.is_verb for word in rest)
    if asked and not is_limited and _ANSWER_VERB.match(words[-1].form):
        return True
    nouns = re.findall(r"\w+", " ".join(word.noun for word in rest if word.role not in (Role.DETERMINER, Role.ADVERB)))
    return all(noun in _ABOUT_ANSWERING or noun in asked for noun in nouns)


def _asks_reader(word: Word) -> bool:
    return bool(_REQUEST_VERB.match(word.form))


def _is_link(word: Word) -> bool:
    return word.form in _LINKS or (word.has_comma and word.form in _ENUMERATORS)
