"""Running a file of questions, by Danseo alone or by an outside agent, and measuring what came of it."""

from danseo.evaluation.batch import EvalSettings, evaluate
from danseo.evaluation.scoring import EvalReport

__all__ = ["EvalReport", "EvalSettings", "evaluate"]
