import pytest

from support.casework import DIRECTOR, GARDEN, HARBOUR
from support.research import write_rows


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """So that no test reaches the real folders of a host."""
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "user"))
    for name in ("CLI_JAW_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "user"


@pytest.fixture
def corpus(tmp_path):
    rows = [{"url": p.url, "title": p.title, "text": p.content} for p in (HARBOUR, GARDEN, DIRECTOR)]
    return write_rows(tmp_path / "corpus.jsonl", rows)
