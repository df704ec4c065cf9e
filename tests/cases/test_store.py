"""The store, under real processes."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from danseo import Danseo, Page
from danseo._research.store import FORMAT_VERSION
from support.casework import HARBOUR, work_on

WRITER = """
import sys
from danseo import Danseo, Page

case, name, count = sys.argv[1:]
cases = Danseo().cases
for number in range(int(count)):
    page = Page(url=f"https://{name}.test/{number}", state="ok", content="기록이다. " * 200)
    print(cases.add_page(case, page).pages[0].ref, page.url, flush=True)
"""


def writer(case, name, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, case, name, str(count)], stdout=subprocess.PIPE, text=True)


def stored(work):
    return {f"{page.ref} {page.url}" for page in work.show(full=True).pages}


def test_eight_processes_add_to_one_case_at_once():
    work = work_on([], "무엇인가?")
    writers = [writer(work.case, f"writer{number}", 5) for number in range(8)]
    acknowledged = [line for process in writers for line in process.communicate()[0].splitlines()]
    assert [process.returncode for process in writers] == [0] * 8
    assert len(acknowledged) == 40
    assert stored(work) == set(acknowledged)


def test_a_killed_process_loses_nothing_that_it_acknowledged():
    work = work_on([], "무엇인가?")
    for number, delay in enumerate([0, 0.003, 0.011, 0.03]):
        process = writer(work.case, f"killed{number}", 10_000)
        first = process.stdout.readline()
        time.sleep(delay)
        process.kill()
        acknowledged = (first + process.stdout.read()).splitlines()
        process.communicate()
        assert acknowledged
        assert stored(work) >= set(acknowledged)
    assert work.add_page(HARBOUR).pages


def test_a_newer_format_is_refused_and_left_alone(cli, home):
    case = work_on([], "무엇인가?").case
    with closing(sqlite3.connect(home / "cases.sqlite")) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = (home / "cases.sqlite").read_bytes()
    outcome = cli("case", "rm", case)
    assert (outcome.status, "Upgrade Danseo" in outcome.stderr) == (2, True)
    assert (home / "cases.sqlite").read_bytes() == before


@pytest.mark.parametrize("command", [["list"], ["open", "--query", "어느 산인가?"]])
def test_a_damaged_store_is_named(cli, home, command):
    home.mkdir()
    (home / "cases.sqlite").write_text("not a database, and long enough to have a header" * 9)
    outcome = cli("case", *command)
    assert (outcome.status, "cases.sqlite" in outcome.stderr) == (1, True)


def test_a_removed_case_gives_its_space_back_and_leaves_no_text(home):
    cases, store = Danseo().cases, home / "cases.sqlite"
    kept = cases.open("2019년에 개봉한 영화는?").case
    for _ in range(2):
        case = cases.open("2019년에 개봉한 영화는?").case
        cases.add_page(case, Page(url="https://a.test/", state="ok", content="지울 기록이다. " * 20_000))
        assert store.stat().st_size > 300_000
        cases.remove(case)
        assert (store.stat().st_size < 60_000, "지울".encode() in store.read_bytes()) == (True, False)
    assert [listed.case for listed in cases.listing()] == [kept]


@pytest.mark.skipif(sys.platform == "win32", reason="its files have no such modes")
def test_the_store_is_private_to_its_user_even_if_it_was_not(home):
    Danseo().cases.open("2019년에 개봉한 영화는?")
    assert [path.stat().st_mode & 0o777 for path in (home, home / "cases.sqlite")] == [0o700, 0o600]
    (home / "cases.sqlite").chmod(0o644)
    Danseo().cases.listing()
    assert (home / "cases.sqlite").stat().st_mode & 0o777 == 0o600
