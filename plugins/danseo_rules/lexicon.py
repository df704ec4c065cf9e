"""What the rules know of words. A native verb stands in its dictionary form, a verb in 하다 as its noun."""

from collections import defaultdict
from importlib.resources import files

from danseo.korean.question.lexicon import BROAD_KINDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _lines(name: str) -> list[str]:
    lines = files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _read_synonyms() -> dict[str, frozenset[str]]:
    provers: defaultdict[str, set[str]] = defaultdict(set)
    for entry in _lines("synonyms.txt"):
        same, _, narrower = entry.partition(">")
        for word in same.split():
            provers[word].update(same.split(), narrower.split())
    return {word: frozenset(words) for word, words in provers.items()}


_PROVERS = _read_synonyms()
_PAIRS = [pair.split() for pair in _lines("opposites.txt")]


def provers(word: str) -> frozenset[str]:
    """The words that prove this one, with itself."""
    return _PROVERS.get(word) or frozenset({word})


def opposites(word: str) -> set[str]:
    same = {each for each in provers(word) if word in provers(each)}
    found = {each for pair in _PAIRS for one, other in (pair, pair[::-1]) if one in same for each in provers(other)}
    return found | {prefix + word for prefix in "비불미무부" if len(word) > 1}


FILLERS = _words(
    "또 또한 그리고 함께 같이 바로 특히 이미 결국 한편 현재 지금 오늘날 이번 지난 오는 총 무려 약 그 이 저 어느 "
    "한 해당 등 및 들 자신 자신들 자기 매우 아주 이러 이런 그런 이날 실제 씨 직접"
)
"""Words that a text loses nothing without."""
GRAMMATICAL = _words("경험 이력 경력 하나 일종 그것 이것 그녀 그들 이들 이곳 그곳 우리 하기 되기 하지 되지")
"""Nouns that serve as endings or pronouns: 산 경험이 있다."""
PADDING = _words(
    "소속 상황 상태 정도 관련 내용 자체 규모 수준 과정 기간 측면 분야 모습 중 내 간 동안 차원 방식 형태 측 수 점 사상"
)
"""Words that round off a noun phrase, and that the other side need not repeat."""
PLAIN_ADVERBS = _words(
    "다시 모두 다 더 더욱 많이 크게 크다 새롭다 새로 새 널리 잘 곧 곧바로 즉시 계속 꾸준히 여전히 점차 점점 "
    "마침내 끝내 먼저 우선 처음 최초 최근 이후 후 뒤 이어 이제 앞서 이듬해 그해 훗날 나중 정식 공식 "
    "공식적 본격 본격적 적극 적극적 전격 최종 우연히 갑자기 서로 스스로 홀로 혼자 항상 늘 매일 매주 매년 "
    "일체 전혀 너무 역시 빠르다 성공적 지속적 대폭 오전 오후 새벽 아침 저녁 밤 지난달 이달 어제 오늘 "
    "올해 지난해 작년 별도 추가 동시 연속 심지어 오히려 그대로 반드시 이어서 따라서 반면 아울러 외 결과 "
    "왕복 연일 전면 완전 정상 막 상당히 물론 분명 엄연히 아직 자주 종종"
)
"""Adverbs without which a sentence stays true."""
PLAIN_MODIFIERS = _words(
    "새 신규 대표 대표적 주요 유명 인기 다른 여러 각종 정식 공식 현 고 세계 국제 전국 대형 장편 전문 프로 "
    "남자 여자 국립 공립 사립 종합 복합 산하 작가 배우 가수"
)
"""Modifiers that leave a noun what it is, as 명예 and 예비 do not."""
EXTREMES = _words(
    "가장 제일 최대 최소 최고 최저 최다 최장 최연소 최고령 유일 마지막 최후 모든 모두 전원 전부 전체 전액 항상 "
    "매일 누구나"
)
FRAMES = _words("것 데 필요 계획 예정 방침 사실 기회 때 차례")
"""Nouns that only wrap the clause before them, whose subject is then that of the outer clause."""
VOUCHING = _words("밝히다 밝혀지다 확인 나타나다 드러나다 조사 집계 유명 기록 발표 강조 설명 특징 장점 성과")
"""Verbs that present their complement as fact."""

PASSIVE_VERBS = {
    "이루어지다": "이루다",
    "이뤄지다": "이루다",
    "실리다": "싣다",
    "만들어지다": "만들다",
    "세워지다": "세우다",
    "열리다": "열다",
    "불리다": "부르다",
    "팔리다": "팔다",
    "뽑히다": "뽑다",
    "바뀌다": "바꾸다",
}
EITHER_VOICE = _words(
    "개봉 개원 개교 개장 개관 개통 개항 개막 폐막 폐교 폐업 해체 해산 출범 창단 창립 설립 창건 결성 시작 종료 "
    "방영 방송 종영 출시 발매 출간 완공 준공 착공 이전 통과 증가 감소 상승 하락 발생 탄생 위치 소재 운행 승격 "
    "시행 통합 합병 상장 당선 촬영 발효 연재 소속 있다 나오다 부르다"
)
"""Verbs whose subject may be what the action is done to: 영화가 개봉했다, 영화를 개봉했다."""

MAKING = _words("설립 창립 창건 창단 결성 출시 발매 출간 방영 방송 촬영 연재")
"""Those of them whose active subject is more often the maker than the thing made."""
LOCATING = _words("있다 위치 소재 자리 속하다 걸치다 인접")

CARRIERS = _words(
    "하다 지내다 역임 맡다 재직 근무 일 활동 활약 취임 부임 기록 달하다 이르다 차지 오르다 거두다 달성 집계 구성 "
    "이루다 던지다 마치다 치르다 펼치다 벌이다 들어가다 해당 진행 실시 가지다 갖다 보유 갖추다"
)
"""Verbs that leave the meaning to their noun: 장관을 지냈다, 1위를 기록했다."""
BECOMING = _words("임명 선임 선출 당선 지정 선정 승격 분류")
"""Verbs whose passive says that the subject came to be its complement."""
BEGINNINGS = _words(
    "태어나다 출생 탄생 입학 입사 입대 입단 입문 데뷔 설립 창립 창건 창단 결성 개교 시작 착공 취임 출발"
)
"""What follows one of these may be years later."""
LATER = _words("후 뒤 끝 이후 직후 훗날 이듬해")
BARE_ADVERBIALS = _words("오전 오후 새벽 아침 저녁 밤 최근 올해 지난해 작년 지난달 이달 어제 오늘 대비")
"""Nouns that end an adverbial without a particle."""
CHANGES = _words("증가 감소 상승 하락 늘다 줄다 늘어나다 줄어들다 급증 급감")
TIMES = _words("전 이전 과거 예전 원래 본래 애초 당초 기존 올해 작년 지난해 내년 어제 내일")
RELATIVES = _words(
    "아버지 어머니 부친 모친 부모 아들 딸 형 누나 오빠 언니 동생 남동생 여동생 남편 아내 부인 할아버지 할머니 "
    "조부 손자 손녀 삼촌 조카 장남 차남 스승 제자 후임 전임 속편 후속작 후속편 전작 전편 원작 리메이크 자회사 "
    "모회사"
)
"""Nouns for someone or something else that is tied to the one spoken of, in one direction."""
TITLE_ENDINGS = tuple(_words("장 관 의원 대표 교수 감독 선수 총리 대통령 작가 박사 총재 지사 기자 씨"))
"""How the titles end that follow a person's name."""
WORKS = ("영화", "드라마", "소설", "게임", "만화", "밴드", "그룹", "앨범", "음반", "시집")
"""Nouns whose modifiers name a genre."""
PLACE_ENDINGS = tuple(
    _words(
        "시 군 구 동 읍 면 리 도 국 역 장 관 실 원 교 회 청 사 소 점 항 촌 산 강 로 길 정 집 식 전 학 제 단 팀 홀 앞 "
        "센터 호텔 지역 일대 리그 올림픽 선거 경기 시즌 회의 방송 타운 빌딩 마을 거리 인근 현지 국내 해외 무대 자리 "
        "행사 인터뷰 회견 분야 부문 과정 가운데 게임 라운드 결승 예선 본선 현장 곳 공간 시설 업계 반기 분기 쯤 "
        "상황 상태 영화상 봄 여름 가을 겨울 초기 주말"
    )
)
"""How the nouns end that name a real place or occasion, as 꿈 and 소설 do not."""
CAUSE_ENDINGS = tuple(_words("난 병 암 환 사고 문제 이유 영향 여파 계기 중심 대상 시작 목적 바탕 이름 명칭"))
SOURCE_ENDINGS = tuple(_words("부 청 처 원 공사 공단 경찰 검찰 당국 시 군 도 통계 조사 자료"))
"""How the public bodies and records end whose word is taken as fact."""
KINDS = BROAD_KINDS | _words("것 곳 사람 인물 작품 때 해 날 시기 시점 장소 연도 판")
"""Nouns that stand in for an entity without saying anything of it."""
