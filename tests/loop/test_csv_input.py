import csv
import io

import pytest

from danseo import Danseo, InputError
from support.research import QUESTION, RELEASED, SHOT, WATCHED, film

URL = "https://films.test/1?at=37.5,127.0"


def saved(rows, encoding="utf-8", delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding)


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("cp949", ";"), ("utf-16", "\t")])
@pytest.mark.parametrize("header", [["Title", "URL", "Snippet"], ["제목", "링크", "요약"]])
def test_search_results_as_a_spreadsheet_saves_them(header, encoding, delimiter):
    rows = [header, ['소금길, "감독판"', URL, "통영에서\n촬영하였다."]]
    (found,) = Danseo().normalize(saved(rows, encoding, delimiter)).results

    assert (found.title, found.url, found.snippet) == ('소금길, "감독판"', URL, "통영에서 촬영하였다.")


@pytest.mark.parametrize(("row", "cause"), [(f'{URL},"소금길', "never closed"), (f"{URL},소금길", "more cells")])
def test_results_in_broken_csv_are_refused(row, cause):
    with pytest.raises(InputError, match=cause):
        Danseo().normalize(f"url,title\n{row}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("in_folder", [False, True])
def test_a_csv_of_pages_is_a_corpus(tmp_path, encoding, in_folder):
    file = tmp_path / "pages/films.csv"
    file.parent.mkdir()
    text = film("소금길", RELEASED, SHOT, WATCHED) + "\n덧붙인 글이다." * 20_000 * in_folder
    file.write_bytes(saved([["url", "제목", "본문"], ["https://films.test/1", "소금길", text]], encoding))
    danseo = Danseo(corpus=file.parent if in_folder else file)

    assert [found.title for found in danseo.search(QUESTION).results] == ["소금길"]
    assert RELEASED in danseo.fetch("https://films.test/1").content


def test_any_other_csv_is_a_page_with_a_table(tmp_path):
    rows = [["시설", "주소", "내용"], ["수영장", "바다로 1", "휴관"]]
    (tmp_path / "시설.csv").write_bytes(saved(rows, "cp949"))
    danseo = Danseo(corpus=tmp_path / "시설.csv")
    (found,) = danseo.search("수영장").results

    assert (found.title, danseo.fetch(found.url).tables[0].rows) == ("시설", rows)


@pytest.mark.parametrize(("text", "cause"), [("url,title\nu,t", "no column `text`"), ("url,text\n,글", "row 2")])
def test_a_corpus_without_what_it_needs_is_refused(tmp_path, text, cause):
    (tmp_path / "c.csv").write_text(text, encoding="utf-8")

    with pytest.raises(InputError, match=cause):
        Danseo(corpus=tmp_path / "c.csv").run(QUESTION)
