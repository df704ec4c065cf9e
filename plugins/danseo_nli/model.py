"""The entailment model, loaded when it is first asked."""

import threading
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from danseo import InputError

DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_MAX_TOKENS = 512


class EntailmentModel:
    def __init__(self, source: str) -> None:
        """`source` is a name on the Hugging Face hub, or a folder."""
        self._source = source
        self._lock = threading.Lock()

    def entailment(self, premise: str, hypothesis: str) -> float:
        """The probability that `premise` entails `hypothesis`."""
        with self._lock:
            tokenizer, network, label = self._loaded
            tokens = tokenizer(premise, hypothesis, return_tensors="pt", verbose=False)
            # The part that would be cut off may be the very one that differs.
            if tokens["input_ids"].shape[1] > _MAX_TOKENS:
                return 0.0
            return float(network(**tokens).logits.softmax(-1)[0, label])

    def require_libraries(self) -> None:
        """Without importing them, which takes seconds."""
        for name in ("torch", "transformers"):
            if find_spec(name) is None:
                raise _needs(name)

    @cached_property
    def _loaded(self) -> tuple[Any, Any, int]:
        try:
            import torch
            import transformers
        except ImportError as error:
            raise _needs(error.name) from error

        transformers.logging.disable_progress_bar()
        source = str(Path(self._source).expanduser())
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
            network = transformers.AutoModelForSequenceClassification.from_pretrained(
                source, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"the nli judge cannot load {self._source}: {str(error).splitlines()[0]} Set `model` under "
                "[settings.nli] to a hub name or a folder that holds model.safetensors and its tokenizer."
            ) from error
        labels = {name.lower(): index for index, name in network.config.id2label.items()}
        if "entailment" not in labels:
            raise InputError(f"{self._source} is no NLI model: its labels are {', '.join(labels)}, not entailment.")
        return tokenizer, network.eval().requires_grad_(False), labels["entailment"]


def _needs(library: str | None) -> InputError:
    return InputError(f"the nli judge needs {library}. Install Danseo again with its `nli` extra.")
