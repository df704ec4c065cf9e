"""An opt-in judge that has a language model read a candidate's passages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from danseo import hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable

    from danseo import Judge, PluginContext, Review, ReviewRequest


@hookimpl
def danseo_judges(context: PluginContext) -> Iterable[Judge]:
    from danseo import Judge

    # Imported on use, so that a run without this judge does not pay for it.
    def review(request: ReviewRequest) -> Review:
        from danseo_llm import judge

        return judge.review(context, request)

    def diagnose() -> str:
        from danseo_llm.settings import choose_model

        return choose_model(context).description

    return [Judge(name="llm", opt_in=True, review=review, diagnose=diagnose)]
