"""What the rules know of words. A native verb stands in its dictionary form, a verb in 하다 as its noun."""

from collections import defaultdict

from danseo_rules.grammar.tree import Mood


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words before ">" mean the same. Those after it say more, so they prove the former but not the reverse.
_SYNONYMS = """
한국 대한민국 우리나라 남한 > 국내 | 미국 미합중국 | 중국 중화인민공화국 | 북한 조선민주주의인민공화국 | 호주 오스트레일리아
충북 충청북도 | 충남 충청남도 | 전북 전라북도 | 전남 전라남도 | 경북 경상북도 | 경남 경상남도 | 유엔 국제연합
설립 창립 창설 세우다 > 창업 창건 개교 건립 창단 창당 | 건립 건설 건축 짓다 > 준공 완공 축조 창건 | 준공 완공
태어나다 출생 탄생 생년월일 생일 > 생 | 죽다 사망 별세 타계 숨지다 서거 작고 > 전사 순국 병사 | 결혼 혼인 | 살다 거주
시작 개시 | 끝나다 종료 끝내다 마치다 > 만료 | 열다 개최 | 해체 해산 | 바꾸다 변경 > 개명 개칭 | 옮기다 이전 > 이적 이관
출간 출판 발간 간행 발행 펴내다 | 발매 출시 | 방영 방송 | 발표 밝히다 공표 | 공개 > 개봉 | 시행 실시 | 진행 > 실시 개최 열다
만들다 제작 > 제조 개발 제정 창제 | 쓰다 > 집필 저술 작성 사용 | 저자 지은이 글쓴이 | 역자 옮긴이 번역자 | 번역 > 완역
감독 연출 | 출연 > 주연 | 나오다 > 출연 등장 출간 출판 발매 출시 | 부르다 > 노래 명명 | 사용 이용 활용 | 참여 참가 > 참석 출전
받다 > 수상 수령 수여받다 | 수상 > 받다 | 획득 따다 얻다 차지 따내다 | 뽑다 선정 선발 > 선출 발탁 | 이기다 승리 | 지다 패배 패하다
있다 > 위치 소재 자리 자리잡다 존재 보유 | 위치 소재 자리 자리잡다 > 있다 | 가지다 보유 소유 지니다 갖다 | 구성 이루다
지내다 역임 > 재직 | 맡다 담당 > 역임 | 일하다 근무 재직 일 | 활동 활약 | 속하다 소속 | 사다 구매 구입 매입 사들이다 > 인수 | 팔다 판매 매각
늘다 증가 늘어나다 | 줄다 감소 줄어들다 | 오르다 상승 | 늘리다 확대 확장 | 줄이다 축소 | 올리다 인상 | 낮추다 인하 | 돕다 지원 도와주다
주다 > 제공 지급 수여 전달 | 막다 방지 차단 | 지키다 > 수호 사수 준수 | 찾다 > 발견 방문 | 말하다 말 > 밝히다 언급 | 넘다 넘기다 넘어서다 초과 > 돌파
중단 중지 멈추다 정지 | 유지 지속 계속 | 예상 전망 예측 | 요청 요구 부탁 | 소실 불타다 > 전소 | 싸우다 > 교전 | 벌어지다 일어나다 발생
회사 기업 업체 | 대학 대학교 | 절 사찰 | 책 도서 서적 | 노래 곡 | 음반 앨범 | 이름 명칭 > 교명 사명 제목 | 나라 국가 | 사람 인물
아버지 부친 아빠 | 어머니 모친 엄마 | 아내 부인 | 아이 어린이 아동 | 가격 값 > 정가 | 높이 > 해발 고도 | 넓이 면적 | 쪽수 페이지수 | 장소 곳
후 뒤 이후 > 직후 | 전 이전 > 직전 | 모두 전부 모든 다 | 기존 종전 | 새 새롭다 신규 | 다르다 다른 타 | 같다 동일 똑같다 | 비슷 유사 | 어렵다 힘들다
"""
_OPPOSITES = """
증가 감소 | 상승 하락 | 확대 축소 | 인상 인하 | 성공 실패 | 찬성 반대 | 승리 패배 | 허용 금지 | 중단 지속 | 강화 완화 | 강화 약화
수입 수출 | 매입 매각 | 입국 출국 | 입학 졸업 | 가입 탈퇴 | 신설 폐지 | 합헌 위헌 | 유죄 무죄 | 가결 부결 | 흑자 적자 | 최대 최소 | 최고 최저
높다 낮다 | 많다 적다 | 크다 작다 | 길다 짧다 | 쉽다 어렵다 | 좋다 나쁘다 | 빠르다 느리다 | 같다 다르다 | 가깝다 멀다 | 넓다 좁다 | 좋아하다 싫어하다
남자 여자 | 남성 여성 | 오전 오후 | 전 후 | 국내 해외 | 유료 무료 | 유선 무선 | 온라인 오프라인 | 긍정 부정 | 동쪽 서쪽 | 남쪽 북쪽 | 남부 북부 | 동부 서부
"""
NEGATIVE_PREFIXES = "비불미무부"


def _provers() -> dict[str, frozenset[str]]:
    provers: defaultdict[str, set[str]] = defaultdict(set)
    for entry in _SYNONYMS.replace("\n", "|").split("|"):
        same, _, narrower = entry.partition(">")
        for word in same.split():
            provers[word].update(same.split(), narrower.split())
    return {word: frozenset(words) for word, words in provers.items()}


_PROVERS = _provers()
_PAIRS = [pair.split() for pair in _OPPOSITES.replace("\n", "|").split("|") if pair.strip()]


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
    "또 또한 그리고 함께 같이 바로 특히 이미 다시 결국 한편 당시 현재 지금 오늘날 나중 한때 이번 지난 오는 총 무려 약 각 각각 그 이 저 "
    "어느 한 어떤 해당 등 및 들 자신 자신들 자기 매우 아주 이러 이런 그런 이날 때 실제 씨 데 수 바 직접"
)
"""Words that a claim loses nothing without."""

HEDGES = {
    **dict.fromkeys(_words("예정 계획 전망 예상 방침 구상 가능성 예정일 예정지 예정작"), Mood.PLAN),
    **dict.fromkeys(_words("목표 목적 희망 추진 검토 시도 준비 신청 지망 지망생 기대"), Mood.PURPOSE),
    **dict.fromkeys(_words("소문 루머 주장 의혹 추정 추측 혐의 설"), Mood.HEARSAY),
    **dict.fromkeys(_words("후보 후보자 후보작 후보지 노미네이트"), Mood.CANDIDACY),
    **dict.fromkeys(_words("여부"), Mood.QUESTION),
    **dict.fromkeys(_words("취소 무산 불발 실패 탈락 철회 보류 연기 거부 미정 불가 없음"), Mood.UNDONE),
}
"""Nouns that take back what stands before them: 개봉 예정, 수상 후보."""

UNDOING = _words("취소 무산 철회 번복 박탈 부인 거짓 사실무근 오보 허위 오해")
VOUCHING = _words("밝히다 확인 나타나다 드러나다 조사 집계 유명 부르다 기록 발표")
"""Verbs that present their complement as fact."""

PASSIVE_VERBS = {"열리다": "열다", "불리다": "부르다", "팔리다": "팔다", "뽑히다": "뽑다", "바뀌다": "바꾸다", "쓰이다": "쓰다", "잡히다": "잡다"}
EITHER_VOICE = _words(
    "개봉 개원 개교 개장 개관 개통 개항 개막 폐막 폐교 폐업 해체 해산 출범 창단 창립 설립 창건 결성 시작 종료 방영 방송 종영 출시 발매 출간 "
    "완공 준공 착공 이전 통과 증가 감소 상승 하락 발생 탄생 위치 소재 운행 승격 통합 합병 상장 당선 촬영 발효 연재 소속 있다 나오다"
)
"""Verbs whose subject may be what the action is done to: 영화가 개봉했다, 영화를 개봉했다."""

BEING = _words("지내다 역임 맡다 재직 활동 취임 당선 임명 선임 선출 부임 지정 승격 선정 오르다 기록 차지 해당 삼다 분류")
"""Verbs that say their subject is, or came to be, their complement."""
WEAK_VERBS = _words("있다 하다 받다 거치다 가지다 나다 내다 맡다 지내다 역임 이루다 기록 넘다 만들다 해당 달하다 이르다")
"""Verbs that leave the meaning to their noun: 요청을 받아 is 요청으로."""
BEGINNINGS = _words("태어나다 출생 탄생 입학 입사 입대 입단 입문 데뷔 설립 창립 창건 창단 결성 개교 시작 착공 취임 출발")
"""What follows one of these may be years later."""
LATER = _words("후 뒤 이후 직후 훗날 이듬해 말년")
ORIGINATING = _words("있다 위치 소재 자리 만들다 제작 제정 설립 창립 결성 태어나다 출생 걸치다")
"""What is in, or began in, a place is of that place: 한국에서 만든 영화 is a 한국 영화, 한국에서 개봉한 영화 need not be."""
RELATIVES = _words(
    "아버지 어머니 부친 모친 부모 아들 딸 형 누나 오빠 언니 동생 남동생 여동생 남편 아내 부인 할아버지 할머니 조부 손자 손녀 삼촌 조카 장남 차남 "
    "친구 스승 제자 측근 후임 전임 속편 후속작 후속편 전작 전편 원작 리메이크 리메이크작 자회사 모회사 계열사 경쟁사"
)
"""Nouns for someone or something else that is tied to the one spoken of."""
KINDS = _words("것 곳 사람 인물 작품 영화 드라마 소설 책 게임 회사 기업 학교 대학 기관 단체 그룹 밴드 팀 나라 국가 도시 때 해 날 시기 시점 장소 연도")
"""Nouns that stand in for an entity without saying anything of it."""
