"""Classes of nouns that grammar alone does not tell apart."""

from danseo.korean.words import word_set

WH_STEMS = r"누구|누가\b|누군|무엇|무얼|뭐|뭔|뭘|어디|어딘|어딜|언제|얼마|몇|며칠|왜\b|어떻|어때|어떠"
"""A pattern for the start of a question word."""

GENERIC = word_set("것 거 건 게 곳 사람 인물 이 자 분 작품 대상 항목 장소 존재 단어")
"""Kinds that narrow nothing down."""

PERSONS = word_set(
    "사람 인물 남자 여자 남성 여성 배우 가수 선수 감독 작가 소설가 시인 화가 작곡가 저자 교수 학자 연구자 정치인"
    " 의원 대통령 장관 왕 장군 운동가 기업인 방송인 코미디언 개그맨 아나운서 유튜버 아이돌 멤버 보컬 리더 주인공 주연"
    " 조연 출연자 진행자 창업자 설립자 창립자 대표 회장 사장 총장 아버지 어머니 부친 모친 아들 딸 남편 아내 부인 형"
    " 누나 언니 오빠 동생 스승 제자"
)

BROAD_KINDS = word_set("영화 드라마 소설 책 게임 회사 기업 학교 대학 기관 단체 그룹 밴드 팀 나라 국가 도시")
"""Kinds that often stand for an entity without saying anything about it."""

_NARROW_KINDS = word_set(
    "장편 도서 시집 만화 웹툰 애니메이션 뮤지컬 연극 프로그램 예능 노래 곡 앨범 음반 논문 잡지 신문 구단 업체 은행"
    " 브랜드 정당 병원 박물관 미술관 도서관 공원 사찰 절 궁궐 성당 교회 건물 건축물 다리 역 공항 노선 도로 산 강 섬"
    " 호수 지역 마을 음식 음료 식당 음식점 카페 제품 서비스 앱 자동차 법 법률 제도 정책 사건 전투 전쟁 싸움 축제 대회"
    " 행사 동물 식물 문화재 유적"
)

KINDS = PERSONS | BROAD_KINDS | _NARROW_KINDS

ATTRIBUTES = word_set(
    "이름 제목 명칭 성명 본명 정답 답 뜻 의미 내용 목차 목록 명단 순위 차이 차이점 비교 기준 조건 요건 자격 방법 절차"
    " 가격 금액 요금 비용 날짜 연도 일정 기간 시기 시간 나이 위치 주소 번호 전화번호 연락처 이유 원인 결과 현황 정보"
    " 정리 요약 추천 후기 리뷰 원문 출처 링크 개수 횟수 여부 줄거리"
)
"""What a question asks about something, rather than a condition on it."""

MEASURES = word_set(
    "높이 길이 깊이 너비 넓이 면적 무게 두께 거리 속도 키 몸무게 인구 인원 정원 개수 횟수 가격 정가 금액 요금 비용"
    " 입장료 상금 연봉 매출 나이 시청률 수 합 합계"
)
"""What is asked for as an amount."""

RELATIONS = word_set("출신 소속 국적 장르 산하 계열 소재 규모 시대 원작 이상 이하 최초 최대 최고")
"""Nouns that, before 의, describe the noun that follows: 부산 출신의 배우."""

BOUND = word_set("적 수 바 데 지 줄 리 때 무렵 뒤 후 이후 다음 전 중 동안 만큼 채 척 뿐 듯 대로 경우 경험 이력 경력")
"""Nouns that only complete the verb before them: 수상한 적이 있다."""


def is_among(noun: str, nouns: frozenset[str]) -> bool:
    """True for a listed noun, and for a compound such as 록밴드 that ends in one of two syllables or more."""
    return noun in nouns or any(noun[start:] in nouns for start in range(max(len(noun) - 6, 1), len(noun) - 1))
