"""Plugins of other packages, found through real entry points."""

import sys
import textwrap

import pytest

from danseo import Danseo

IMPORTS = "from danseo import Backend, Hit, InputError, Request, hookimpl\n"
HOOK = "@hookimpl\ndef danseo_backends():\n    "
LOOKUP = "lookup=lambda query: [Hit(url='https://team.example/')]"
NO_ROWS = "endpoint=ENDPOINT, normalize=lambda payload: []"


@pytest.fixture
def install(tmp_path, monkeypatch, site):
    """Lay out a distribution as an installer does, on the import path."""

    def lay_out(source, entry_point="team"):
        info = tmp_path / "team_search-1.2.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: team-search\nVersion: 1.2\n")
        (info / "entry_points.txt").write_text(f"[danseo]\n{entry_point} = team_search\n")
        endpoint = f"ENDPOINT = {site.page('{}')!r}\n"
        (tmp_path / "team_search.py").write_text(IMPORTS + endpoint + textwrap.dedent(source))
        monkeypatch.syspath_prepend(tmp_path)

    yield lay_out
    sys.modules.pop("team_search", None)


@pytest.mark.parametrize("profile", ["standalone", "agbrowse", "cli-jaw", "integrated"])
def test_a_new_backend_loads_under_every_profile_and_gets_the_query(install, providers, profile):
    install(f"{HOOK}yield Backend(name='team', {LOOKUP})")
    assert Danseo(profile).search("첨성대").backend == "team"
    assert providers.asked == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("import no_such_module", "failed to load: ModuleNotFoundError"),
        ("raise SystemExit(3)", "failed to load: SystemExit"),
        ("def broken(:", "failed to load: SyntaxError"),
        ("@hookimpl\ndef danseo_backends(ctx): ...", "failed to load: PluginValidationError"),
        ("@hookimpl\ndef danseo_backend(): ...", "danseo_backend is no hook"),
        ("def danseo_backend(): ...", "danseo_backend is no hook"),
        ("def danseo_backends(): ...", "lacks the @hookimpl decorator"),
        (f"{HOOK}raise KeyError('x')", "danseo_backends raised KeyError"),
        (f"{HOOK}raise SystemExit", "danseo_backends raised SystemExit"),
        (f"{HOOK}yield 'team'", "yielded str, not Backend"),
        (f"{HOOK}return Backend(name='team')", "returned Backend; it must yield"),
        (f"{HOOK}yield Backend(name=None)", "name is no str"),
        (f"{HOOK}yield Backend(name='team', keys=['TEAM_KEY'])", "must be Key objects"),
        (f"{HOOK}yield Backend(name='team', request=print)", "no `normalize`"),
        (
            f"@hookimpl(trylast=True)\ndef danseo_backends():\n    yield Backend(name='tavily', priority=9, {LOOKUP})",
            "name 'tavily' is taken by danseo ",
        ),
    ],
)
def test_a_broken_plugin_is_named_with_its_package_and_the_rest_work(install, cli, source, fault):
    install(source)
    found = cli("research", "search", "--query", "첨성대", "--backend", "tavily", "--json").json
    assert [row["url"] for row in found["results"]] == ["https://tavily.example/1"]
    (warning,) = found["warnings"]
    assert warning.startswith("plugin team (team-search 1.2): ")
    assert fault in warning


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ("lookup=lambda query: 1 / 0", "ZeroDivisionError"),
        ("lookup=lambda query: [{'url': 'https://team.example/'}]", "gave a dict, not a Hit"),
        (f"{NO_ROWS}, request=lambda query, config: config['endpoint']", "gave a str, not a Request"),
        (f"{NO_ROWS}, request=lambda query, config: Request(ENDPOINT, json=query)", "not JSON serializable"),
        (f"{NO_ROWS}, request=lambda query, config: Request(ENDPOINT, headers={{'a': None}})", "header"),
        (f"{NO_ROWS}, request=lambda query, config: Request('/search')", "not http(s)"),
        ("endpoint=ENDPOINT, request=lambda *_: Request(ENDPOINT), normalize=lambda p: p.json['rows']", "KeyError"),
    ],
)
def test_a_backend_that_breaks_in_a_search_costs_only_its_own_results(install, providers, fields, fault):
    install(f"{HOOK}yield Backend(name='team', {fields})")
    found = Danseo().search("첨성대", backends=["team", "tavily"])
    assert [row.found_by for row in found.results] == [["tavily"]]
    assert "team-search 1.2" in found.backends[0].error_message
    assert fault in found.backends[0].error_message


def test_a_backend_that_refuses_its_input_costs_only_its_own_results(install):
    install(f"def refuse(query):\n    raise InputError('no index')\n{HOOK}yield Backend(name='team', lookup=refuse)")
    found = Danseo().search("첨성대", backends=["team", "tavily"])
    assert (len(found.results), found.warnings) == (1, ["team failed (bad-request): no index."])


def test_a_plugin_cannot_take_the_name_of_a_bundled_one(install):
    install(f"{HOOK}yield Backend(name='team', {LOOKUP})", entry_point="exa")
    twins = [plugin for plugin in Danseo().plugins().plugins if plugin.name == "exa"]
    assert [(plugin.state, plugin.provides) for plugin in twins] == [("loaded", {"backends": ["exa"]}), ("failed", {})]
    assert "taken by danseo" in twins[1].faults[0]


def test_a_disabled_plugin_is_never_imported(install):
    install("")
    listed = Danseo(disable=["team"]).plugins().plugins
    assert [plugin.state for plugin in listed if plugin.name == "team"] == ["disabled"]
    assert "team_search" not in sys.modules


def test_plugins_lists_what_is_loaded_and_what_failed(install, cli):
    install("import no_such_module")
    done = cli("plugins", "--profile", "cli-jaw")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert ["team", "failed", "team-search", "1.2"] in rows
    assert ["backends:", "tavily"] in rows
    assert ["browser", "disabled"] in [row[:2] for row in rows]
    assert (done.status, "no_such_module" in done.stderr) == (0, True)
