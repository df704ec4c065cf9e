"""The default judge: it parses a claim and a page into clauses and aligns them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Judge


@hookimpl
def danseo_judges() -> Iterable[Judge]:
    from danseo import Judge
    from danseo_rules.judge import judge
    from danseo_rules.veto import veto

    return [Judge(name="rules", judge=judge, veto=veto)]
