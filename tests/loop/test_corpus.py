import json
import sqlite3
import subprocess
import sys
import unicodedata
from contextlib import closing

import pytest

from danseo import Danseo
from support.research import QUESTION, RELEASED, SHOT, WATCHED, film, write_rows
from support.site import article

ROWS = [
    {"url": "https://films.test/소금길", "title": "소금길", "text": film("소금길", RELEASED, SHOT, WATCHED)},
    {"url": "https://films.test/2", "title": "경주 여행", "text": "경주에서는 첨성대를 보았다.", "date": "2024. 5. 1."},
]


def titles(corpus, query):
    return [result.title for result in Danseo(corpus=corpus).search(query).results]


def test_a_two_syllable_word_is_found_behind_its_particle(tmp_path):
    (found,) = Danseo(corpus=write_rows(tmp_path / "c.jsonl", ROWS)).search("첨성대").results
    assert (found.title, found.date) == ("경주 여행", "2024-05-01")
    assert titles(tmp_path / "c.jsonl", "통영") == ["소금길"]


@pytest.mark.parametrize("query", ['경주" OR "', "경주 NOT 첨성대", "title:경주*", "NEAR(경주"])
def test_a_query_is_only_words(tmp_path, query):
    assert titles(write_rows(tmp_path / "c.jsonl", ROWS), query) == ["경주 여행"]


def test_it_is_indexed_once_and_again_when_the_source_changes(tmp_path, home):
    corpus = write_rows(tmp_path / "c.jsonl", ROWS[:1])
    assert titles(corpus, "경주") == []
    (index,) = (home / "plugins/corpus").iterdir()
    built = index.stat().st_mtime_ns
    assert titles(corpus, "통영") == ["소금길"]
    assert index.stat().st_mtime_ns == built
    assert titles(write_rows(corpus, ROWS), "경주") == ["경주 여행"]
    index.write_bytes(b"damaged")
    assert titles(corpus, "경주") == ["경주 여행"]


def test_words_are_found_all_along_a_text_without_line_breaks(tmp_path):
    row = {"url": "https://films.test/3", "title": "긴 글", "text": f"{'산 ' * 999}첨성대 {'가' * 5000} 무량수전"}
    corpus = write_rows(tmp_path / "c.jsonl", [row])
    assert titles(corpus, "첨성대") == titles(corpus, "무량수전") == ["긴 글"]


def test_a_folder_of_pages(tmp_path):
    folder = tmp_path / "pages"
    (folder / "영화").mkdir(parents=True)
    page = article("소금길", ROWS[0]["text"]).replace("utf-8", "euc-kr")
    (folder / "영화/소금 길.html").write_bytes(page.encode("cp949"))
    (folder / "경주.txt").write_text("경주에서는 첨성대를 보았다.", encoding="utf-16")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(200))
    summary = Danseo(corpus=folder).run(QUESTION).summary
    assert (summary.status, summary.candidate.urls) == ("complete", [(folder / "영화/소금 길.html").as_uri()])
    assert titles(folder, "첨성대") == ["경주"]


@pytest.mark.parametrize(("encoding", "form"), [("utf-8-sig", "NFC"), ("utf-16", "NFD"), ("cp949", "NFC")])
def test_a_corpus_as_people_save_it(tmp_path, encoding, form):
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)
    (tmp_path / "c.jsonl").write_bytes(unicodedata.normalize(form, text).encode(encoding))
    assert Danseo(corpus=tmp_path / "c.jsonl").run(QUESTION).summary.status == "complete"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), ("", "no readable page"), ('{"url": "u"}', "line 1"), ("{}\n{", "line 1")],
)
def test_a_corpus_that_cannot_be_read_is_bad_input(cli, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "c.jsonl").write_text(content)
    outcome = cli("research", "run", "--query", QUESTION, "--corpus", tmp_path / "c.jsonl")
    assert outcome.status == 2
    assert cause in outcome.stderr


def test_a_corpus_is_offline_whatever_keys_are_set(tmp_path, site, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-0123456789")
    monkeypatch.setenv("DANSEO_TAVILY_ENDPOINT", site.origin)
    danseo = Danseo(corpus=write_rows(tmp_path / "c.jsonl", ROWS))
    assert danseo.run(QUESTION).summary.ready
    assert danseo.fetch(site.page("글")).state == "refused"
    assert site.requests == []


@pytest.mark.parametrize("damage", ["DELETE FROM words_data", "UPDATE pages SET page = '{'", "DROP TABLE pages"])
def test_an_index_that_is_damaged_past_its_head_is_built_again(tmp_path, home, damage):
    corpus = write_rows(tmp_path / "c.jsonl", ROWS)
    titles(corpus, "첨성대")
    with closing(sqlite3.connect(next(home.rglob("*.sqlite")))) as index, index:
        index.execute(damage)
    assert titles(corpus, "첨성대") == ["경주 여행"]


def test_a_build_that_is_killed_leaves_no_file(tmp_path, home):
    corpus = write_rows(tmp_path / "c.jsonl", ROWS)
    program = (
        "import os, sys, danseo; danseo.Danseo(corpus=sys.argv[1], progress=lambda *_: os._exit(9)).search('경주')"
    )
    assert subprocess.run([sys.executable, "-c", program, corpus]).returncode == 9
    assert [path for path in home.rglob("*") if path.is_file()] == []
