"""An opt-in judge that recognises paraphrase with a local entailment model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Judge, PluginContext


@hookimpl
def danseo_judges(context: PluginContext) -> Iterable[Judge]:
    from danseo import Judge
    from danseo_nli.judge import EntailmentJudge

    judge = EntailmentJudge(context.settings)
    return [
        Judge(name="nli", judge=judge, confirm=judge.confirm, diagnose=judge.diagnose, opt_in=True, leads_only=True)
    ]
