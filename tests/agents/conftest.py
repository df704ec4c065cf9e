import pytest

from support.casework import DIRECTOR, GARDEN, HARBOUR
from support.research import write_rows


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """So that no test reaches the real folders of a host."""
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "user"))
    monkeypatch.delenv("CLI_JAW_HOME", raising=False)
    return tmp_path / "user"


@pytest.fixture
def corpus(tmp_path):
    rows = [{"url": p.url, "title": p.title, "text": p.content} for p in (HARBOUR, GARDEN, DIRECTOR)]
    return write_rows(tmp_path / "corpus.jsonl", rows)
