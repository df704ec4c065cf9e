"""`research verify` on 20 pages from 20 hosts, against the same pages fetched in turn.

Every answer takes 300 ms, that for robots.txt too. `verify` is timed as a whole cold process with an empty cache;
the baseline only downloads the 20 pages. The hosts are 127.0.0.2 and up, which Linux has by default.
"""

import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.cli import run_process
from support.site import article, serve

HOSTS = 20
DELAY_S = 0.3
RUNS = 5
QUESTION = "2031년 4월 2일에 문을 열었고 천문대가 있는 도서관은?"


def delayed(body):
    return lambda exchange: (time.sleep(DELAY_S), exchange.reply(body))


def notice(number):
    paragraphs = (f"제{number}도서관은 {month}월에 주민과 함께 책을 읽는 모임을 열었다. " * 3 for month in range(1, 13))
    return article(f"제{number}도서관", *paragraphs)


def in_turn(urls):
    opener, start = build_opener(ProxyHandler({})), time.perf_counter()
    for url in urls:
        with opener.open(url) as response:
            response.read()
    return time.perf_counter() - start


def verify(folder, home):
    files = "--plan", folder / "plan.json", "--results", folder / "results.json"
    flags = "--max-results", HOSTS, "--allow-private-network", "--json"
    # With compiled bytecode, as an installed package has it.
    environment = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "no_proxy": "*"}
    start = time.perf_counter()
    outcome = run_process("research", "verify", *files, *flags, env={"DANSEO_HOME": str(home), **environment})
    seconds = time.perf_counter() - start
    states = [candidate["fetch"]["state"] for candidate in outcome.json["candidates"]]
    assert states == ["ok"] * HOSTS, states
    return seconds


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sites = [stack.enter_context(serve(f"127.0.0.{number + 2}")) for number in range(HOSTS)]
        for site in sites:
            site.route(delayed("User-agent: *\nAllow: /\n"), "/robots.txt")
        urls = [site.route(delayed(notice(number))) for number, site in enumerate(sites, 1)]
        (folder / "plan.json").write_text(
            run_process("research", "plan", "--query", QUESTION, "--json").stdout, "utf-8"
        )
        results = {"schemaVersion": "search-results-v1", "results": [{"url": url} for url in urls]}
        (folder / "results.json").write_text(json.dumps(results))

        verify(folder, folder / "warm-up")
        baseline = in_turn(urls)
        cold = statistics.median(verify(folder, folder / f"home-{run}") for run in range(RUNS))
        cached = statistics.median(verify(folder, folder / "home-0") for _ in range(RUNS))
    print(f"in turn         {baseline:.2f} s")
    print(f"verify          {cold:.2f} s   {cold / baseline:.2f} of the baseline (target: under 0.33)")
    print(f"verify, cached  {cached:.2f} s   {cached / baseline:.2f}")


if __name__ == "__main__":
    main()
