"""Pages whose reading hangs, swells or crashes. An installed plugin does these on request, as a library might."""

import subprocess
import sys
import time

import psutil
import pytest

from danseo import Danseo, Extractor, FetchOptions, InputError, Response
from danseo._fetch.chain import COSTLY_BYTES
from danseo._fetch.read import pages_as_read
from support.costly import install_risky_plugin, wait_for
from support.documents import pdf, text_at
from support.net import FACT, NOTICE, read, read_all, with_plugin, with_profile
from support.site import article

PADDING = f"<script>{' ' * COSTLY_BYTES}</script>"
LARGE = article("개관 안내", PADDING, FACT, '<div id="hours">토요일에는 오후 한 시에 문을 닫는다.</div>')


@pytest.fixture(autouse=True)
def risky(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(install_risky_plugin(tmp_path))


def test_a_hanging_page_is_ended_at_its_deadline_and_not_cached(site, tmp_path):
    url = site.page(f"RISKY wait {tmp_path / 'a'}")
    page = read(url, timeout_ms=1000)
    assert (page.state, "--timeout-ms" in page.reason) == ("timeout", True)
    assert not psutil.pid_exists(int((tmp_path / "a").read_text()))
    (tmp_path / "a.done").touch()
    assert read(url).state == "ok"


def test_a_swelling_page_is_ended_at_the_cap(site, tmp_path):
    page = read(site.page("RISKY swell"), with_profile(tmp_path, "extract_memory_mb = 200"))
    assert (page.state, "200 MB" in page.reason) == ("too-large", True)


def test_a_crash_costs_that_page_alone(site):
    pages = read_all([site.page(body) for body in ("RISKY crash", NOTICE, pdf(text_at(50, 700, FACT)), LARGE)])
    assert [(page.state, FACT in page.content) for page in pages] == [("error", False), *[("ok", True)] * 3]
    assert "crashed" in pages[0].reason


def test_a_costly_page_holds_up_no_other_of_its_batch(site, tmp_path):
    costly = site.page(f"RISKY wait {tmp_path / 'a'}")
    small = site.route(lambda exchange: (wait_for(tmp_path / "a"), exchange.reply(NOTICE)))
    options = FetchOptions(allow_private_network=True, timeout_ms=60_000)
    arriving = pages_as_read(Danseo().runtime, [costly, small], options, found=False)
    assert next(arriving)[0] == small
    (tmp_path / "a.done").touch()
    assert next(arriving)[1].state == "ok"


def test_files_are_read_under_the_same_limits(tmp_path):
    body = f"RISKY wait {tmp_path / 'a'}".encode()
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/bad").write_bytes(b"RISKY crash")
    (tmp_path / "corpus/good.html").write_text(NOTICE, "utf-8")
    danseo = with_profile(tmp_path, "extract_timeout_s = 0.3")
    for page in (danseo.extract(Response("", body)), danseo.saved_page(body)):
        assert (page.state, "extract_timeout_s" in page.reason) == ("timeout", True)
    assert [result.title for result in Danseo(corpus=tmp_path / "corpus").search("햇살도서관").results] == ["개관 안내"]


def test_an_ordinary_page_starts_no_process(site, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a process was started"))
    assert read(site.page(NOTICE)).state == "ok"


def test_an_installed_plugin_has_its_settings_in_the_worker_and_its_faults_come_back(site, tmp_path):
    danseo = with_profile(tmp_path, '[settings.risky]\ntext = "설정한 글"')
    assert read(site.page("RISKY print"), danseo).content == "설정한 글"
    assert read(site.page("RISKY raise"), danseo).content == "RISKY raise"
    assert ["RuntimeError: on purpose" in fault for fault in danseo.plugin_faults] == [True]


@pytest.mark.parametrize("priority", [1000, 0])
def test_an_extra_plugin_takes_its_turn_on_a_costly_page(site, priority):
    def extract(response, below):
        return below(response).model_copy(update={"title": "고친 제목"})

    page = read(site.page(LARGE), with_plugin(extractors=[Extractor(name="mine", priority=priority, extract=extract)]))
    assert (page.title, FACT in page.content) == ("고친 제목", True)


def test_a_selector_works_on_a_costly_page(site):
    assert read(site.page(LARGE), selector="#hours").content == "토요일에는 오후 한 시에 문을 닫는다."
    with pytest.raises(InputError, match="CSS selector"):
        read(site.page(LARGE), selector="#[")


def test_a_worker_ends_when_its_caller_is_killed(tmp_path, monkeypatch):
    (tmp_path / "file").write_text(f"RISKY wait {tmp_path / 'a'}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "plugin"))
    with subprocess.Popen([sys.executable, "-m", "danseo", "extract", tmp_path / "file"]) as caller:
        worker = psutil.Process(int(wait_for(tmp_path / "a").read_text()))
        caller.kill()
    for _ in range(300):
        if has_ended := not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            break
        time.sleep(0.1)
    assert has_ended
