"""A printed command gives its arguments back in the shell that it was spelled for."""

import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo import InputError
from danseo.shell import command_line

WORDS = [
    "한도윤", "푸른 항구", "https://a.example/?q=%ED%95%9C&r=$HOME;x", "$(echo no)", "`echo no`", "it's",
    "‘작은’ $따옴표", r"C:\Users\한 글\a.toml",
    "“큰” 따옴표", "a,b", "@list", "-a.b", "-", "--tab", "=ls", "1kb", "007", "#1", "~", "p1:t2", "",
]  # fmt: skip
ECHO = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]


@given(st.lists(st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1))
def test_a_posix_shell(words):
    printed = subprocess.run(["sh", "-c", command_line(["printf", r"%s\0", *words])], capture_output=True).stdout
    assert printed.decode().split("\0")[:-1] == words


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
def test_powershell(monkeypatch, tmp_path):
    monkeypatch.setenv("DANSEO_SHELL", "powershell")
    (tmp_path / "command.ps1").write_text(command_line([*ECHO, *WORDS]), "utf-8")
    printed = subprocess.run(["pwsh", "-NoProfile", tmp_path / "command.ps1"], capture_output=True).stdout
    assert json.loads(printed) == WORDS


@pytest.mark.parametrize(
    ("git_bash", "line"),
    [
        ("", """& "C:\\a b\\danseo" 항구 "a&b" 'it''s $5'"""),
        ("MINGW64", """'C:\\a b\\danseo' 항구 'a&b' 'it'"'"'s $5'"""),
    ],
)
def test_windows_has_powershell_outside_git_bash(monkeypatch, git_bash, line):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("MSYSTEM", git_bash)
    assert command_line([r"C:\a b\danseo", "항구", "a&b", "it's $5"]) == line


def test_an_unknown_shell_is_bad_input(monkeypatch):
    monkeypatch.setenv("DANSEO_SHELL", "tcsh")
    with pytest.raises(InputError, match="posix or powershell"):
        command_line(["danseo"])
