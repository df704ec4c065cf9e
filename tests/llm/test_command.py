"""A program as the model."""

import json
import os
import sys
from contextlib import suppress

import psutil
import pytest

from support.models import reply_of

ROWS, PASSAGES = ["1931년에 문을 열었다"], ["1931년에 영업을 시작하였다."]
AGREE = f"print({reply_of(('supported', 1))!r})"


def test_it_gets_the_prompt_and_its_arguments_without_a_shell_or_the_key(program, ask, tmp_path, monkeypatch):
    monkeypatch.setenv("DANSEO_LLM_API_KEY", "sk-0123456789")
    monkeypatch.chdir(tmp_path)
    note = "[sys.argv[1:], sys.stdin.buffer.read().decode(), os.environ.get('DANSEO_LLM_API_KEY')]"
    program(f"import json, os, sys\nwith open('seen', 'w') as file: json.dump({note}, file)\n{AGREE}")
    monkeypatch.setenv("DANSEO_LLM_COMMAND", os.environ["DANSEO_LLM_COMMAND"] + r' C:\models\a "D:\my b\" $HOME; #1')
    review = ask(ROWS, PASSAGES)
    arguments, prompt, key = json.loads((tmp_path / "seen").read_text())
    assert (arguments, key) == ([r"C:\models\a", "D:\\my b\\", "$HOME;", "#1"], None)
    assert PASSAGES[0] in prompt
    assert (review.verdicts[0].status, review.usage.requests, review.usage.input_tokens) == ("supported", 1, None)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (f"{AGREE}\nraise SystemExit('sign in first')", "status 1: sign in first"),
        ('print(\'{"is_error":true,"result":"Not logged in"}\')\nraise SystemExit(3)', "status 3: Not logged in"),
        ("import sys\nsys.stdout.buffer.write(bytes(range(256)))", "not the JSON"),
        ("while True: print('y' * 999)", "printed over"),
    ],
)
def test_a_fault_of_the_program_is_a_failure(program, ask, source, cause):
    program(source)
    assert cause in ask(ROWS, PASSAGES).failure


def test_a_program_that_hangs_is_ended_with_its_children(program, ask, tmp_path, monkeypatch):
    monkeypatch.setenv("DANSEO_LLM_TIMEOUT_S", "2")
    program(
        "import pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'], start_new_session=True)\n"
        "pathlib.Path(sys.argv[1]).write_text(str(child.pid))\nchild.wait()",
        tmp_path / "pid",
    )
    assert "did not answer within 2 s" in ask(ROWS, PASSAGES).failure
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int((tmp_path / "pid").read_text()))
        _, alive = psutil.wait_procs([child], timeout=1)
        assert not alive or child.status() == psutil.STATUS_ZOMBIE


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
@pytest.mark.parametrize(("item", "cause"), [({"type": "command_execution"}, "used a tool"), ({}, "usual JSON")])
def test_codex_is_not_believed_after_a_tool_or_with_strange_output(ask, tmp_path, monkeypatch, item, cause):
    message = {"type": "agent_message", "text": reply_of(("supported", 1))}
    events = [{"item": item}, {"item": message}, {"usage": {"input_tokens": 1, "output_tokens": 1}}]
    lines = "\n".join(map(json.dumps, events))
    script = tmp_path / "codex"
    script.write_text(
        f"#!{sys.executable}\nimport sys\nprint({lines!r} if 'exec' in sys.argv else '{{\"models\": []}}')"
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DANSEO_LLM_COMMAND", "codex")
    assert cause in ask(ROWS, PASSAGES).failure
