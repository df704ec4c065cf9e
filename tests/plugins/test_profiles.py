import re
from pathlib import Path

import pytest

from danseo import Danseo, InputError
from support.site import article

DOCS = Path(__file__).parents[2] / "docs"


def disabled(danseo):
    return {plugin.name for plugin in danseo.runtime.registry.plugins if plugin.state == "disabled"}


@pytest.mark.parametrize(
    ("name", "program", "left_out"),
    [
        ("standalone", "danseo", set()),
        ("agbrowse", "agbrowse", set()),
        ("cli-jaw", "cli-jaw", {"browser", "browser-serp"}),
        ("integrated", "agbrowse", set()),
    ],
)
def test_a_bundled_profile_spells_every_step_in_its_hosts_program(name, program, left_out):
    danseo = Danseo(name)
    actions = danseo.runtime.profile.actions
    assert set(actions) == {"open", "snapshot", "text", "dom", "scroll", "network"}
    assert {command[0] for commands in actions.values() for command in commands} == {program}
    assert disabled(danseo) == left_out


def test_the_flag_beats_the_environment_which_beats_the_config_file(home, monkeypatch):
    home.mkdir()
    (home / "config.toml").write_text('profile = "team.toml"')
    (home / "team.toml").touch()
    assert Danseo().profile_name == "team"
    monkeypatch.setenv("DANSEO_PROFILE", "agbrowse")
    assert Danseo().profile_name == "agbrowse"
    assert Danseo("cli-jaw").profile_name == "cli-jaw"


def test_flags_adjust_a_profile():
    assert disabled(Danseo("cli-jaw", enable=["browser"], disable=["exa"])) == {"browser-serp", "exa"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tables_merge_and_lists_replace(tmp_path, encoding):
    (tmp_path / "base.toml").write_text('extend = "cli-jaw"\n[settings.exa]\ntimeout_s = 5\ninterval_s = 1')
    own = '# 우리 팀\r\nextend = "base.toml"\r\ndisabled_plugins = ["kakao"]\r\n[settings.exa]\r\ninterval_s = 2'
    (tmp_path / "team.toml").write_bytes(own.encode(encoding))
    danseo = Danseo(tmp_path / "team.toml")
    assert danseo.runtime.profile.settings == {"exa": {"timeout_s": 5, "interval_s": 2}}
    assert (danseo.runtime.profile.cdp_port, disabled(danseo)) == (9240, {"kakao"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("backends = [", "not valid TOML"),
        ('backend = ["exa"]', "backend: Extra inputs"),
        ('backends = "exa"', "backends: Input should be a valid list"),
        ('extend = "team.toml"', "extends itself"),
        ('extend = "jaw"', "Choose from agbrowse, cli-jaw, integrated, standalone"),
        ('[actions]\nopne = [["open", "{url}"]]', "'open', 'snapshot'"),
    ],
)
def test_a_bad_profile_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "team.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        Danseo(tmp_path / "team.toml")


@pytest.mark.parametrize("flags", [("--profile", "jaw"), ("--no-plugin", "tavilly")])
def test_an_unknown_name_is_exit_2_with_the_choices(cli, flags):
    done = cli("plugins", *flags, "--json")
    assert done.status == 2
    assert re.search("standalone|tavily", done.json["error"]["message"])


def test_the_documented_in_house_profile_searches_and_reads_a_private_host(tmp_path, site, providers, monkeypatch):
    monkeypatch.syspath_prepend(DOCS.parent / "plugin-template")
    import danseo_searxng

    page = site.page(article("첨성대", "첨성대는 경주에 있는 신라의 천문대이다. 선덕여왕 때에 세웠다고 전한다."))
    site.page(f'{{"results": [{{"url": "{page}"}}]}}', path="/search")
    documented = re.search(r"```toml\n(.*?)```", (DOCS / "profiles.md").read_text("utf-8"), re.DOTALL)[1]
    local = documented.replace("http://10.0.4.20:8080", site.origin).replace("wiki.corp.example", "127.0.0.1")
    (tmp_path / "team.toml").write_text(local, "utf-8")
    danseo = Danseo(tmp_path / "team.toml", extra_plugins={"template": danseo_searxng})
    (row,) = danseo.search("첨성대").results
    assert "신라의 천문대" in danseo.fetch(row.url).content
    assert providers.asked == []
