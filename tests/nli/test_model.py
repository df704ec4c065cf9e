"""The real model: `pytest -m nli`, with the nli extra installed. The first run downloads it."""

import pytest

from danseo import Danseo, InputError
from danseo_nli.model import EntailmentModel

pytestmark = pytest.mark.nli


@pytest.fixture(scope="module")
def danseo(tmp_path_factory):
    return Danseo("standalone", home=tmp_path_factory.mktemp("nli"))


def test_a_paraphrase_is_supported_with_its_quote(danseo):
    sentence = "이 극장은 1931년에 영업을 시작하였다."
    result = danseo.check("1931년에 문을 열었고", f"좌석은 붉은색이다. {sentence}", judges=["nli"])
    assert (result.status, result.judge, result.quote) == ("supported", "nli", sentence)


@pytest.mark.parametrize(
    "text",
    ["이 극장은 1935년에 영업을 시작하였다.", "이 극장은 1931년에 문을 닫았다.", "1931년에는 큰 홍수가 났다."],
)
def test_another_fact_is_not_supported(danseo, text):
    assert danseo.check("1931년에 문을 열었고", text, judges=["nli"]).status != "supported"


def test_pickled_weights_are_refused(tmp_path):
    import torch
    import transformers

    config = transformers.BertConfig(vocab_size=5, hidden_size=4, num_hidden_layers=1, num_attention_heads=1)
    config.save_pretrained(tmp_path)
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")
    torch.save(transformers.BertForSequenceClassification(config).state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(InputError, match=r"no file named model\.safetensors"):
        EntailmentModel(str(tmp_path)).entailment("가", "나")


def test_a_model_without_an_entailment_label_is_refused(tmp_path):
    import transformers

    config = transformers.BertConfig(vocab_size=5, hidden_size=4, num_hidden_layers=1, num_attention_heads=1)
    transformers.BertForSequenceClassification(config).save_pretrained(tmp_path)
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")
    with pytest.raises(InputError, match="no NLI model"):
        EntailmentModel(str(tmp_path)).entailment("가", "나")
