"""Each mode from end to end. No host runs: its commands are only spelled."""

import pytest

from support.research import APP_SHELL, write_json
from support.site import article

QUESTION = "2019년에 개봉했고 통영에서 촬영한 영화는?"
FILM = article("푸른 항구", "《푸른 항구》는 대한민국의 영화이다. 2019년에 개봉했다. 통영에서 촬영했다.")
LOCAL = ("--allow-private-network", "--json")


@pytest.mark.parametrize(
    ("mode", "folder", "left_out", "opens", "foreign"),
    [
        ("cli-jaw", ".cli-jaw", {"browser", "browser-serp"}, "cli-jaw browser navigate", "agbrowse"),
        ("agbrowse", ".agents", set(), "agbrowse new-tab", "cli-jaw"),
        ("integrated", ".cli-jaw", set(), "agbrowse new-tab", "cli-jaw browser"),
    ],
)
def test_a_mode_loads_its_plugins_and_speaks_its_hosts_language(
    cli, site, tmp_path, user_folder, mode, folder, left_out, opens, foreign
):
    said = []

    def danseo(*arguments, **options):
        outcome = cli("--profile", mode, *arguments, **options)
        assert outcome.status == 0, outcome
        said.append(outcome.stdout + outcome.stderr)
        return outcome.json

    cli("skills", "install", "--host", mode)
    said.append((user_folder / folder / "skills/danseo-korean-research/SKILL.md").read_text("utf-8"))
    assert f"{opens} URL" in said[0]
    assert f" --profile {mode} case open" in said[0]
    plugins = cli("--profile", mode, "plugins", "--json").json["plugins"]
    assert {plugin["name"] for plugin in plugins if plugin["state"] != "loaded"} == left_out

    url = site.page(APP_SHELL)
    plan = write_json(tmp_path / "plan.json", danseo("research", "plan", "--query", QUESTION, "--json"))
    results = write_json(tmp_path / "results.json", [{"url": url}])
    (action,) = danseo("research", "verify", "--plan", plan, "--results", results, *LOCAL)["escalation"]["actions"]
    assert action["commands"][0].startswith(f"{opens} {url}")

    case = danseo("case", "open", "--query", QUESTION, "--json")["case"]
    opening, hand_in = danseo("case", "add", case, "--results", results, *LOCAL)["next"]["commands"]
    assert opening == action["commands"][0]
    assert hand_in == f"danseo --profile {mode} case add {case} --tab"
    danseo("case", "add", case, "--page", "-", "--url", url, "--json", stdin=FILM)
    done = danseo("case", "attest", case, "ask", "--answer", "푸른 항구", "--cite", "p2:2", "--json")
    assert done["summary"]["status"] == "complete"
    assert foreign not in "".join(said)


def keys(data, path=""):
    """Every path to a value, with `[]` for the items of a list."""
    if isinstance(data, dict):
        return {found for key, value in data.items() for found in {f"{path}.{key}", *keys(value, f"{path}.{key}")}}
    return {found for item in data for found in keys(item, f"{path}[]")} if isinstance(data, list) else set()


def test_agbrowses_files_are_accepted_and_ours_keep_its_keys(cli, site, tmp_path):
    shell = site.page(APP_SHELL)
    constraint = {"id": "c1", "text": "통영에서 촬영한", "mandatory": True}
    plan = {
        "schemaVersion": "research-plan-v1",
        "problem": QUESTION,
        "sourceHints": ["date"],
        "constraints": [{**constraint, "tags": []}],
        "atomicQueries": [{"constraintIds": ["c1"], "query": "통영", "route": "google_kr", "purpose": "", "url": ""}],
        "followUp": {"searchResultRole": "", "fetchOriginalPages": True, "browseRequired": False, "browseReasons": []},
    }
    row = {"url": shell, "title": "앱", "snippet": "", "date": None, "rank": 1}
    results = {
        "schemaVersion": "search-results-v1",
        "backend": "tavily",
        "query": "통영",
        "dropped": [],
        "results": [{**row, "raw": {}}],
        "resultRole": "url-candidates",
        "evidencePolicy": "",
    }
    fetch = {"ok": False, "verdict": "browser_required", "source": "fetch", "finalUrl": shell, "title": None}
    fetch |= {"textExcerpt": "", "warnings": [], "evidence": [], "chromeRequired": True, "chromeUsed": False}
    standing = {"ready": False, "supported": [], "pending": ["c1"], "anchorConstraintId": "c1", "rivals": []}
    enrichment = {
        "schemaVersion": "research-fetch-enrichment-v1",
        "planSchemaVersion": "",
        "resultSchemaVersion": "",
        "query": "통영",
        "fetchPolicy": {"browser": "never", "maxResults": 5, "trace": False},
        "candidates": [{**row, "discoveryConstraintIds": ["c1"], "constraintIds": [], "fetch": fetch}],
        "ledger": {"constraints": [{**constraint, "status": "pending", "evidence": []}], "candidates": [], **standing},
        "summary": {**standing, "status": "insufficient-evidence", "weak": False, "weakConstraints": []},
        "nextStep": {"type": "browse-candidates", "reason": "fetch-insufficient-or-constraints-pending"},
    }
    files = {
        name: write_json(tmp_path / name, data) for name, data in zip("pre", (plan, results, enrichment), strict=True)
    }

    def research(*arguments):
        return cli("--profile", "agbrowse", "research", *arguments, "--json").json

    assert keys(plan) <= keys(research("plan", "--query", QUESTION))
    assert keys(results) <= keys(research("normalize-results", "--file", files["r"]))
    for command in ("enrich-fetch", "verify"):
        assert keys(enrichment) <= keys(research(command, "--plan", files["p"], "--results", files["r"], LOCAL[0]))
    (action,) = research("browse-plan", "--plan", files["p"], "--enrichment", files["e"])["actions"]
    assert action["argv"][0][:3] == ["agbrowse", "new-tab", shell]
