"""`danseo doctor --live`, with every backend and site on loopback."""

import pytest

from danseo._net.warc import read_notes
from support.net import NOTICE, PLAIN
from support.providers import KEYS, Providers
from support.site import serve


@pytest.fixture(autouse=True)
def providers(home, site, monkeypatch):
    with serve() as server:
        monkeypatch.setattr("danseo._diagnostics.live.SITES", [site.page(NOTICE), site.page("", 403)])
        yield Providers(server, monkeypatch)


def live(cli, *flags):
    return cli("doctor", "--live", "--allow-private-network", *flags)


def test_each_backend_that_is_set_up_gets_one_request_and_each_site_one_page(providers, site, cli):
    providers.set_keys("exa", "brave", "naver")
    providers.fail("brave", "", 503)
    report = live(cli, "--json").json
    works = {probe["name"]: probe["works"] for probe in report["backends"]}
    assert works == {"brave": False, "exa": True, "tavily": True, "wikipedia": True}
    assert (len(providers.site.requests), report["warnings"][0][:30]) == (4, "naver searches only when named")
    assert [(probe["works"], probe["detail"][:17]) for probe in report["sites"]][1] == (False, "blocked: HTTP 403")
    assert "개관 안내" in live(cli).stdout
    assert sorted(site.paths) == sorted(["/robots.txt", "/1", "/2"] * 2)


def test_the_profile_and_the_flags_say_who_is_asked(providers, site, cli, tmp_path):
    providers.set_keys("exa", "naver")
    (tmp_path / "team.toml").write_text('backends = ["naver"]')
    site.page("User-agent: *\nDisallow: /\n", headers=PLAIN, path="/robots.txt")
    report = live(cli, "--profile", tmp_path / "team.toml", "--site", site.page(NOTICE), "--json").json
    assert (providers.asked, site.paths, len(report["sites"])) == (["naver"], ["/robots.txt"], 1)


def test_the_recording_has_the_report_but_no_key_and_no_contact(providers, site, cli, tmp_path, monkeypatch):
    providers.set_keys("exa")
    providers.fail("exa", {"error": f"bad key {KEYS['exa']['EXA_API_KEY']}"}, 401)
    monkeypatch.setenv("DANSEO_CONTACT", "me@example.org")
    warc = tmp_path / "live.warc"
    report = live(cli, "--record", warc, "--json").json
    assert read_notes(warc)[0]["liveCheck"]["backends"] == report["backends"]
    assert not any(secret.encode() in warc.read_bytes() for secret in (*KEYS["exa"].values(), "me@example.org"))
    assert cli("fetch", f"{site.origin}/1", "--replay", warc, "--json").json["state"] == "ok"


def test_without_live_nothing_is_sent(providers, site, cli, tmp_path):
    assert [cli("doctor", *flags).status for flags in ([], ["--record", tmp_path / "a.warc"])] == [0, 2]
    assert providers.site.requests == site.requests == []
