import re
import struct
import tracemalloc
import unicodedata

import pytest

from support.documents import hwpx, package, pdf, text_at

NOTICE = hwpx("수강료는 3만 원이다.")


def test_each_document_stands_under_its_name_and_the_rest_is_named(read):
    files = {"공고.hwpx": NOTICE, "표/정원.csv": "시설,정원\n강당,30", "안내.pdf": pdf(text_at(50, 700, "끝."))}
    page = read(package({**files, "깨진.pdf": "%PDF-1.7", "포스터.jpg": "x", "__MACOSX/._공고.hwpx": "x"}))

    assert re.findall("^# (.*)", page.content, re.MULTILINE) == list(files)
    assert page.tables[0].rows == [["시설", "정원"], ["강당", "30"]]
    assert [re.search(r"\w+\.\w+", part.text)[0] for part in page.unread] == ["깨진.pdf", "포스터.jpg"]


@pytest.mark.parametrize("name", ["공고문", "붙임1", "똠방각하 모집 안내", "서식"])
@pytest.mark.parametrize(("encoding", "form"), [("cp949", "NFC"), ("utf-8", "NFD")])
def test_a_name_without_a_label_is_read(lines, name, encoding, form):
    raw = unicodedata.normalize(form, name).encode(encoding)
    file = package({f"{'Q' * len(raw)}.hwpx": NOTICE}).replace(b"Q" * len(raw) + b".hwpx", raw + b".hwpx")

    assert lines(file) == [f"# {name}.hwpx", "수강료는 3만 원이다."]


def test_nested_archives_share_one_limit(read):
    inner = package({"a.bin": b" " * 60_000_000, "공고.hwpx": NOTICE})
    page = read(package({"1.zip": inner, "2.zip": inner}))

    assert page.content.count("수강료") == 1
    assert "2.zip in the archive was not read at all: the file unpacks to more than 100 MB" in page.warnings


def test_archives_are_opened_two_deep(read):
    page = read(package({"1.zip": package({"2.zip": package({"공고.hwpx": NOTICE})})}))

    assert (page.state, page.content) == ("unsupported", "")
    assert any("nested" in warning for warning in page.warnings)


def test_a_member_is_not_unpacked_past_its_stated_size(read):
    file = package({"a.txt": b" " * 50_000_000}).replace(struct.pack("<I", 50_000_000), struct.pack("<I", 10))
    read(package({"a.txt": "가"}))
    tracemalloc.start()
    page = read(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert "broken" in page.warnings[0]
    assert peak < 10_000_000


def test_only_so_many_documents_are_read(read):
    page = read(package({f"{number}.txt": f"{number}번 글이다." for number in range(52)}))

    assert (page.state, page.content.count("글이다")) == ("truncated", 50)
    assert "50.txt, 51.txt" in page.warnings[0]
