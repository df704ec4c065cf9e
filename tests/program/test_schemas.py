"""Real output against `danseo schema`."""

import pytest
from jsonschema import Draft202012Validator, ValidationError

from support.research import APP_SHELL, write_json
from support.site import article

QUESTION = "676년에 의상이 창건했고 무량수전이 있는 사찰은?"
DEMO = ("--corpus", "demo")


def closed(schema):
    """So that a key which the schema does not name fails too."""
    for shape in (schema, *schema.get("$defs", {}).values()):
        if "properties" in shape:
            shape["additionalProperties"] = False
    return schema


@pytest.fixture
def valid(cli):
    def run(name, *arguments, **options):
        schema, output = cli("schema", name).json, cli(*arguments, "--json", **options).json
        Draft202012Validator.check_schema(schema)
        Draft202012Validator(closed(schema)).validate(output)
        return output

    return run


def test_the_research_commands(valid, site, tmp_path):
    plan = write_json(tmp_path / "plan.json", valid("plan", "research", "plan", "--query", QUESTION))
    found = write_json(tmp_path / "found.json", valid("results", "research", "search", "--query", "무량수전", *DEMO))
    assert valid("verify", "research", "verify", "--plan", plan, "--results", found, *DEMO)["summary"]["ready"]
    assert valid("run", "research", "run", "--query", QUESTION, *DEMO)["trajectory"]["fetches"]

    shells = write_json(tmp_path / "shells.json", [{"url": site.page(APP_SHELL)}, {"title": "주소 없음"}])
    assert valid("results", "research", "normalize-results", "--file", shells)["dropped"]
    verify = ("research", "verify", "--plan", plan, "--results", shells, "--allow-private-network")
    assert valid("verify", *verify)["escalation"]["actions"]


def test_pages(valid, site):
    table = "<table><tr><th>해</th><th>수</th></tr><tr><td>2019</td><td>3</td></tr></table><ol><li>하나</li></ol>"
    html = article("표", "본문이 있는 문서이다.").replace("</p>", f"</p>{table}", 1)
    assert valid("page", "fetch", site.page(html), "--no-browser", "--allow-private-network", "--trace")["tables"]
    assert valid("page", "fetch", site.page("", 404), "--no-browser", "--allow-private-network")["state"] == "not-found"
    assert valid("page", "extract", "-", "--find", "본문", stdin=html)["matches"]


def test_a_case_from_start_to_end(valid):
    valid("case", "case", "open", "--query", QUESTION, "--search", "676년 의상 무량수전", *DEMO)
    ref = valid("case", "case", "read", "k1", "--find", "676년")["lines"][0]["ref"]
    valid("case", "case", "next", "k1")
    valid("case", "case", "attest", "k1", "ask", "--answer", "부석사", "--cite", ref)
    assert valid("case", "case", "report", "k1")["summary"]["answer"] == "부석사"


def test_a_plugin_supplies_the_schema_of_its_command(cli, valid):
    assert valid("audit", "audit", "demo")["summary"]["problems"]
    assert "Choose from: case, page, plan" in cli("schema", "audit", "--no-plugin", "audit").stderr


@pytest.mark.parametrize("change", [{"constraints": [{"id": "c1"}]}, {"problem": None}])
def test_a_wrong_output_fails(cli, change):
    plan = cli("research", "plan", "--query", QUESTION, "--json").json
    with pytest.raises(ValidationError):
        Draft202012Validator(cli("schema", "plan").json).validate(plan | change)
