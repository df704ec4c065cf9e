"""From the model's scores on a claim's leads to a verdict."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from danseo.files import validate
from danseo.korean.morphemes import NOUN_TAGS, analyze
from danseo.korean.values import find_values
from danseo.models.evidence import MAX_QUOTE_CHARS, Claim, Dossier, Passage, Verdict
from danseo_nli.model import DEFAULT_MODEL, EntailmentModel

_CONTENT_TAGS = NOUN_TAGS | {"VV", "VA"}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    model: str = Field(default=DEFAULT_MODEL, min_length=1)
    threshold: float = Field(default=0.97, gt=0.5, le=1)
    confirm_threshold: float = Field(default=0.8, ge=0, le=1)


class EntailmentJudge:
    """Supports, or leaves pending. The model's "contradiction" hits too many true conditions to be a verdict."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._given = settings

    def __call__(self, claim: Claim, dossier: Dossier) -> Verdict:
        if _is_too_thin(claim.text):
            return Verdict(status="pending")
        statement = _hypothesis(claim)
        for passage in dossier.passages:
            if len(passage.text) > MAX_QUOTE_CHARS:
                continue
            score = self._model.entailment(passage.text, statement)
            if score >= self._settings.threshold:
                return Verdict(status="supported", quote=passage.text, reason=f"entailment {score:.3f}")
        return Verdict(status="pending")

    def confirm(self, claim: Claim, dossier: Dossier) -> bool:
        """Whether the passages that another judge quotes, read together, entail the claim."""
        premise = " ".join(map(_premise, dossier.passages))
        return self._model.entailment(premise, _hypothesis(claim)) >= self._settings.confirm_threshold

    def diagnose(self) -> str:
        self._model.require_libraries()
        return self._settings.model

    @cached_property
    def _settings(self) -> Settings:
        return validate(Settings, self._given, "[settings.nli]")

    @cached_property
    def _model(self) -> EntailmentModel:
        return EntailmentModel(self._settings.model)


def _is_too_thin(text: str) -> bool:
    """A value and one word, as in 2010년에 데뷔했다: the model accepts that from almost any sentence with the value."""
    values = find_values(text)
    words = [
        morpheme
        for morpheme in analyze(text)
        if morpheme.first_tag in _CONTENT_TAGS and not any(v.start <= morpheme.start < v.end for v in values)
    ]
    return bool(values) and len(words) < 2


def _premise(passage: Passage) -> str:
    """A table row means nothing without its headers."""
    return ", ".join(f"{header}: {value}" if header else value for header, value in passage.cells) or passage.text


def _hypothesis(claim: Claim) -> str:
    """The model reads a fragment (개봉했고) as well as a sentence, so only a missing subject is supplied."""
    if not claim.subject:
        return claim.text
    last = claim.subject[-1]
    ends_in_consonant = "가" <= last <= "힣" and (ord(last) - ord("가")) % 28
    return f"{claim.subject}{'은' if ends_in_consonant else '는'} {claim.text}"
