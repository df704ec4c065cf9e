"""Locales, pipes and paths as other machines have them."""

import os
import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from danseo.commandkit import split_command
from support.cli import run_process
from support.research import write_rows

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TEXT = "똠방각하는 😀 드라마이다."


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "cp949"}, {"PYTHONIOENCODING": "utf-16"}, ASCII_LOCALE], ids=str)
def test_korean_arguments_and_file_names_work_and_pipes_are_utf8(tmp_path, env):
    (tmp_path / "본문.txt").write_text(TEXT, encoding="utf-8")
    check = ("research", "check", "--claim", "드라마이다", "--file")
    assert TEXT in run_process(*check, "본문.txt", env=env, cwd=tmp_path).stdout
    assert "cannot read 없음.txt" in run_process(*check, "없음.txt", env=env, cwd=tmp_path).stderr


def test_windows_paths_reach_the_agent_whole(cli, tmp_path):
    (tmp_path / "agent.py").write_text("import sys; open(sys.argv[0], 'w').write('|'.join(sys.argv[1:]))")
    paths = [r"C:\Users\me\new.txt", r"\\server\share", r"C:\Program Files\agent"]
    command = f'"{sys.executable}" "{tmp_path / "agent.py"}" {paths[0]} {paths[1]} "{paths[2]}"'
    questions = write_rows(tmp_path / "questions.jsonl", [{"problem": "하나?", "answer": "하나"}])
    cli("eval", questions, "--agent", command)
    assert (tmp_path / "agent.py").read_text().split("|") == paths


@pytest.mark.skipif(os.name == "nt", reason="Windows has no escapes")
def test_a_backslash_still_escapes_a_space_or_a_quotation_mark():
    assert split_command(r'my\ agent "say \"hi\""') == ["my agent", 'say "hi"']


@given(st.lists(st.text("a가 \\'\"#$\n")))
def test_quoted_words_come_back(words):
    assert split_command(shlex.join(words)) == words


def test_a_batch_file_is_not_given_the_question_as_an_argument(cli, tmp_path):
    (tmp_path / "agent.cmd").touch(0o755)
    questions = write_rows(tmp_path / "questions.jsonl", [{"problem": "하나 & 둘?"}])
    assert "on stdin" in cli("eval", questions, "--agent", f'"{tmp_path / "agent.cmd"}" {{question}}').stderr
