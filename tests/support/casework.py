"""Cases with a plan of the test's own, and made-up pages to put in them."""

import datetime as dt
import itertools

from danseo import Danseo, Page, Plan
from danseo._research.store import CaseStore
from danseo.models.blocks import Paragraph, Table
from danseo.models.cases import SetupEntry
from danseo.models.log import PlanEntry
from danseo.models.plan import Constraint

_addresses = (f"https://site{number}.test/page" for number in itertools.count())


class Work:
    """One case. The methods of `Cases` are reached through it, without the case's id."""

    def __init__(self, case, *pages):
        self.case = case
        self.because = "같은 사실을 다른 말로 적었다"
        """Given with every citation, so that a test's rows can be paraphrases that no judge supports."""
        self.cases = Danseo().cases
        for each in pages:
            self.add_page(each)

    def __getattr__(self, name):
        return lambda *arguments, **options: getattr(self.cases, name)(self.case, *arguments, **options)

    def attest(self, *rows, because=None, **options):
        return self.cases.attest(self.case, *rows, because=because or self.because, **options)

    def bind(self, slot, value, **options):
        return self.cases.bind(self.case, slot, value, **{"because": self.because, **options})

    @property
    def status(self):
        return self.show().summary.status

    def row(self, name):
        return next(row for row in self.show(full=True).rows if row.id == name)


def work_on(conditions, ask, *pages, on_corpus=None, **plan_fields):
    """As `research run` leaves a case, so that the planner's wording does not matter."""
    constraints = [Constraint(id=f"c{number}", text=text) for number, text in enumerate(conditions, 1)]
    plan = Plan(problem=" ".join([*conditions, ask]), constraints=constraints, ask=ask, **plan_fields)
    entries = [PlanEntry(plan=plan), *([SetupEntry(corpus=str(on_corpus))] if on_corpus else [])]
    return Work(CaseStore(Danseo().runtime.home).create(entries), *pages)


def page(title, *blocks, url=None, date=None, **fields):
    """Its title is passage 1, and each sentence or row is the next."""
    parts = [Paragraph(block) if isinstance(block, str) else block for block in blocks]
    day = dt.date.fromisoformat(date) if date else None
    return Page.from_blocks(parts, title=title, url=url or next(_addresses), date=day, **fields)


def table(*lines, **fields):
    return Table(rows=[line.split("/") for line in lines], **fields)


HARBOUR = page(
    "푸른 항구",
    "《푸른 항구》는 대한민국의 영화이다.",
    "2019년에 개봉했다.",
    "메가폰은 한도윤이 잡았다.",
    "극장을 찾은 사람은 1,260명이다.",
)
GARDEN = page(
    "겨울 정원",
    "《겨울 정원》은 대한민국의 영화이다.",
    "2021년에 개봉했다.",
    "메가폰은 서미래가 잡았다.",
    "제작진은 통영 바닷가에 카메라를 세웠다.",
)
DIRECTOR = page("한도윤", "한도윤은 대한민국의 영화 감독이다.", "고향은 목포이다.", "1975년에 태어났다.")
OTHER_DIRECTOR = page("서미래", "서미래는 대한민국의 영화 감독이다.", "고향은 속초이다.")
MEDALS = table(
    "연도/개최지/금/비고",
    "1984/가람/6/카누 첫 출전",
    "1988/나래/12/",
    "1992/다솜/1,200/",
    "1996/라온/6/",
    "합계//1,224/",
)
