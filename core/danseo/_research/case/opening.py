"""The settings of a new case."""

import os
from collections.abc import Sequence

from danseo._research.case.decisions import clean
from danseo._research.case.log import DEFAULT_MAX_SEARCHES
from danseo.errors import InputError
from danseo.hookspecs.judges import Judge
from danseo.models.cases import CaseKind, SetupEntry
from danseo.runtime import Runtime

MAX_ITEMS = 100
_DEFAULT_MIN_SOURCES = 3


def make_setup(kind: CaseKind | None, each: Sequence[str], min_sources: int | None, runtime: Runtime) -> SetupEntry:
    collects = bool(each) or min_sources is not None
    if kind == "identify" and collects:
        raise InputError("--each and --min-sources are for --kind collect.")
    if len(each) > MAX_ITEMS:
        raise InputError(f"a case covers at most {MAX_ITEMS} items. Open one for each part.")
    if min_sources is not None and min_sources < 1:
        raise InputError("--min-sources is at least 1.")
    return SetupEntry(
        case_kind=kind or ("collect" if collects else "identify"),
        each=list(dict.fromkeys(clean(item, "an item") for item in each)),
        min_sources=_DEFAULT_MIN_SOURCES if kind == "collect" and not collects else min_sources,
        corpus=str(runtime.corpus) if runtime.corpus else None,
        judges=[runtime.registry.named(Judge, name).name for name in runtime.judges],
    )


def search_budget(given: int | None) -> int:
    budget = str(given) if given is not None else os.environ.get("DANSEO_MAX_SEARCHES") or str(DEFAULT_MAX_SEARCHES)
    if not (budget.isdecimal() and len(budget) < 7):
        raise InputError(f"{budget!r} is no number of searches. Check --max-searches and DANSEO_MAX_SEARCHES.")
    return int(budget)
