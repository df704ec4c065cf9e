import pytest

from support.research import QUESTION, write_json


@pytest.fixture
def research(cli, tmp_path):
    """Plan a question, and run a command of `research` on that plan and these URLs."""

    def run(command, urls, *flags, question=QUESTION, snippet=""):
        plan = write_json(tmp_path / "plan.json", cli("research", "plan", "--query", question, "--json").json)
        results = write_json(tmp_path / "results.json", {"results": [{"url": url, "snippet": snippet} for url in urls]})
        return cli("research", command, "--plan", plan, "--results", results, *flags)

    return run


@pytest.fixture
def verify(research):
    def run(urls, *flags, **fields):
        return research("verify", urls, "--allow-private-network", "--json", *flags, **fields).json

    return run
