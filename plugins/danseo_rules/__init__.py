"""The default judge: it supports a claim only where it can account for all that the passage says around it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Judge
    from danseo.models.evidence import Claim, Dossier, Verdict


@hookimpl
def danseo_judges() -> Iterable[Judge]:
    from danseo import Judge

    return [Judge(name="rules", judge=_judge, veto=_veto, review_veto=_review_veto, explain=_explain)]


# The grammar is imported with the first page, while the others are still on their way.
def _judge(claim: Claim, dossier: Dossier) -> Verdict:
    from danseo_rules.judge import judge

    return judge(claim, dossier)


def _veto(claim: Claim, dossier: Dossier) -> str | None:
    from danseo_rules.veto import veto

    return veto(claim, dossier)


def _review_veto(claim: Claim, dossier: Dossier) -> str | None:
    from danseo_rules.swaps import swapped_roles

    return swapped_roles(claim, dossier)


def _explain(claim: Claim, dossier: Dossier) -> Iterable[str]:
    from danseo_rules.explain import explain

    return list(explain(claim, dossier))
