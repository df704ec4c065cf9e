"""What the rules know of words. A native verb stands in its dictionary form, a verb in 하다 as its noun."""

from collections import defaultdict
from importlib.resources import files

from danseo.korean.question.lexicon import BROAD_KINDS
from danseo_rules.grammar.tree import Mood


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIVE_PREFIXES = "비불미무부"


def _lines(name: str) -> list[str]:
    lines = files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _provers() -> dict[str, frozenset[str]]:
    provers: defaultdict[str, set[str]] = defaultdict(set)
    for entry in _lines("synonyms.txt"):
        same, _, narrower = entry.partition(">")
        for word in same.split():
            provers[word].update(same.split(), narrower.split())
    return {word: frozenset(words) for word, words in provers.items()}


_PROVERS = _provers()
_PAIRS = [pair.split() for pair in _lines("opposites.txt")]


def provers(word: str) -> frozenset[str]:
    """The words that prove this one, with itself."""
    return _PROVERS.get(word) or frozenset({word})


def opposites(word: str) -> set[str]:
    same = {each for each in provers(word) if word in provers(each)}
    found = {each for pair in _PAIRS for one, other in (pair, pair[::-1]) if one in same for each in provers(other)}
    if len(word) > 2 and word[0] in NEGATIVE_PREFIXES:
        found.add(word[1:])
    return found | {prefix + word for prefix in NEGATIVE_PREFIXES if len(word) > 1}


FILLERS = _words(
    "또 또한 그리고 함께 같이 바로 특히 이미 결국 한편 당시 현재 지금 오늘날 나중 한때 이번 지난 오는 총 무려 약 "
    "각 각각 그 이 저 어느 한 어떤 해당 등 및 들 자신 자신들 자기 매우 아주 이러 이런 그런 이날 때 실제 씨 데 수 "
    "바 직접"
)
"""Words that a text loses nothing without."""
GRAMMATICAL = _words("경험 이력 경력 하나 일종 그것 이것 그녀 그들 이들 이곳 그곳 우리 하기 되기 하지 되지")
"""Nouns that serve as endings or pronouns: 산 경험이 있다."""
PADDING = _words(
    "소속 시 경우 상황 상태 정도 관련 내용 자체 부분 규모 수준 과정 기간 측면 분야 사실 모습 중 내 간 동안 주로 "
    "모두 점 일 입장 차원 방식 형태 기준 측"
)
"""Words that round off a claim's noun phrase, and that a page need not repeat."""

HEDGES = {
    **dict.fromkeys(_words("예정 계획 전망 예상 방침 구상 가능성 예정일 예정지 예정작"), Mood.PLAN),
    **dict.fromkeys(_words("목표 목적 희망 추진 검토 시도 준비 신청 지망 지망생 기대"), Mood.PURPOSE),
    **dict.fromkeys(_words("소문 루머 주장 의혹 추정 추측 혐의 설"), Mood.HEARSAY),
    **dict.fromkeys(_words("후보 후보자 후보작 후보지 노미네이트"), Mood.CANDIDACY),
    **dict.fromkeys(_words("여부"), Mood.QUESTION),
    **dict.fromkeys(
        _words("취소 무산 불발 실패 탈락 철회 보류 연기 거부 미정 불가 없음 대신 제외 좌절 포기"), Mood.UNDONE
    ),
}
"""Nouns that take back what stands before them: 개봉 예정, 수상 후보."""

UNDOING = _words("취소 무산 철회 번복 박탈 부인 거짓 사실무근 오보 허위 오해")
VOUCHING = _words("밝히다 확인 나타나다 드러나다 조사 집계 유명 부르다 기록 발표 강조 설명")
"""Verbs that present their complement as fact."""

PASSIVE_VERBS = {
    "이루어지다": "이루다",
    "이뤄지다": "이루다",
    "주어지다": "주다",
    "실리다": "싣다",
    "만들어지다": "만들다",
    "세워지다": "세우다",
    "열리다": "열다",
    "불리다": "부르다",
    "팔리다": "팔다",
    "뽑히다": "뽑다",
    "바뀌다": "바꾸다",
    "쓰이다": "쓰다",
    "잡히다": "잡다",
}
EITHER_VOICE = _words(
    "개봉 개원 개교 개장 개관 개통 개항 개막 폐막 폐교 폐업 해체 해산 출범 창단 창립 설립 창건 결성 시작 종료 "
    "방영 방송 종영 출시 발매 출간 완공 준공 착공 이전 통과 증가 감소 상승 하락 발생 탄생 위치 소재 운행 승격 "
    "시행 통합 합병 상장 당선 촬영 발효 연재 소속 있다 나오다 부르다"
)
"""Verbs whose subject may be what the action is done to: 영화가 개봉했다, 영화를 개봉했다."""

MAKING = _words("설립 창립 창건 창단 결성 출시 발매 출간 방영 방송 촬영 연재")
"""Those of them whose active subject is more often the maker than the thing made."""
LOCATING = _words("있다 위치 소재 자리 딸리다 속하다 걸치다 인접")

BEING = _words(
    "지내다 역임 맡다 재직 활동 취임 당선 임명 선임 선출 부임 지정 승격 선정 오르다 기록 차지 해당 삼다 분류"
)
"""Verbs that say their subject is, or came to be, their complement."""
DOING = _words("하다 진행 실시 시행 들어가다 이루다 벌이다 펼치다 나서다 성공 완료 마치다 치르다")
"""Verbs that say only that their noun took place."""
EXISTING = _words("있다 존재 위치 소재 자리 나오다")
WEAK_VERBS = (
    _words(
        "받다 따다 획득 거치다 가지다 나다 내다 맡다 지내다 역임 일 활동 이루다 기록 넘다 만들다 해당 달하다 이르다 "
        "걸리다"
    )
    | DOING
    | EXISTING
)
"""Verbs that leave the meaning to their noun: 요청을 받아 is 요청으로."""
AMOUNTING = (
    _words(
        "기록 넘다 넘기다 넘어서다 돌파 달하다 이르다 도달 달성 해당 차지 오르다 거두다 올리다 획득 따다 넣다 동원 "
        "집계 모으다 자랑 걸리다 소요 있다 존재 가지다 갖다 보유 갖추다 구성 이루어지다 운영 재학 근무 거주 살다 수록 "
        "머물다 랭크 그치다"
    )
    | DOING
    | BEING
)
"""Verbs that add nothing to a value. 1위를 했다 is 1위를 차지했다, but not 1위를 놓쳤다."""
LOSING = _words("실패 놓치다 잃다 상실 빼앗기다 내주다 반납 매각 처분 폐쇄 폐지 철거 없애다 없어지다 사라지다")
"""Verbs after which their noun is no longer, or never was, so: 공장을 매각했다, 우승에 실패했다."""
DIFFERENCES = _words("증가 감소 상승 하락 인상 인하 추가 차이 증원 감원 확대 축소 연장 단축")
"""Nouns that make a change of the amount before them."""
WITHOUT_BEING = _words(
    "위장 변장 가장 오인 착각 사칭 출연 분하다 둘러싸이다 덮이다 이어지다 연결 향하다 가다 떠나다 이동 보내다 흐르다 "
    "거론 내정 추천 지명 각색 번안 리메이크"
)
"""Verbs whose 로 marks a guise, a prospect or a direction, and not what their subject is: 의사로 위장했다."""
APPOINTING = _words("임명 선임 선출 선정 지정 발탁 영입 위촉")
BESIDE = _words("근처 인근 부근 근교 건너편 부속 부설")
"""Nouns that turn a name into another thing's: 부산 근처 is not 부산."""
TURNS = _words("처음 최초 마지막")
"""Nouns that only say when, and so give a weak verb no meaning: 처음 나왔다 is not 처음 매진됐다."""
BEGINNINGS = _words(
    "태어나다 출생 탄생 입학 입사 입대 입단 입문 데뷔 설립 창립 창건 창단 결성 개교 시작 착공 취임 출발"
)
"""What follows one of these may be years later."""
LATER = _words("후 뒤 이후 직후 훗날 이듬해 말년")
TIMES = _words("전 이전 과거 예전 원래 당초 기존 올해 작년 지난해 내년 어제 내일")
AT_FIRST = _words("당초 애초 원래 본래")
ORIGINATING = _words("있다 위치 소재 자리 만들다 제작 제정 설립 창립 결성 태어나다 출생 걸치다")
"""한국에서 만든 영화 is a 한국 영화, but 한국에서 개봉한 영화 need not be."""
AFFILIATIONS = _words("출신 태생 소속 산하")
"""Nouns that describe whatever noun follows them: 대구 출신 가수."""
RELATIVES = _words(
    "아버지 어머니 부친 모친 부모 아들 딸 형 누나 오빠 언니 동생 남동생 여동생 남편 아내 부인 할아버지 할머니 "
    "조부 손자 손녀 삼촌 조카 장남 차남 친구 스승 제자 측근 후임 전임 속편 후속작 후속편 전작 전편 원작 리메이크 "
    "리메이크작 자회사 모회사 계열사 경쟁사"
)
"""Nouns for someone or something else that is tied to the one spoken of."""
TITLE_ENDINGS = ("장", "관", "의원", "대표", "교수", "감독", "선수", "총리", "대통령", "후보", "작가", "박사")
"""How the titles end that follow a name."""
KINDS = BROAD_KINDS | _words("것 곳 사람 인물 작품 때 해 날 시기 시점 장소 연도 판 초판")
"""Nouns that stand in for an entity without saying anything of it."""
