"""`danseo active-tab`, against a bare Playwright connection that lists the tabs.

Both are timed as whole cold processes, in turn, on one Chromium with three tabs. Both have compiled bytecode, as an
installed package does.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.chromium import write_profile
from support.cli import run_process
from support.site import article, serve

TABS = 3
RUNS = 15
BASELINE = """
import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print([page.url for page in playwright.chromium.connect_over_cdp(sys.argv[1]).contexts[0].pages])
"""


def seconds(arguments, expected):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    elapsed = time.perf_counter() - start
    assert expected in done.stdout, done.stdout
    return elapsed


def measure(cdp_url):
    with serve() as site:
        for number in range(TABS):
            run_process("new-tab", site.page(article(f"탭 {number}")))
        commands = (["-c", BASELINE, cdp_url], ["-m", "danseo", "active-tab", "--json"])
        _warm_up, *runs = [[seconds(command, site.origin) for command in commands] for _ in range(RUNS + 1)]
    return map(statistics.median, zip(*runs, strict=True))


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DANSEO_HOME=home, DANSEO_PROFILE="standalone", PYTHONPYCACHEPREFIX=home, PYTHONDONTWRITEBYTECODE=""
        )
        started = run_process("browser", "start", "--json", "--profile", write_profile(Path(home, "loopback.toml")))
        try:
            baseline, danseo = measure(started.json["cdpUrl"])
        finally:
            run_process("browser", "stop")
    print(f"Playwright lists the tabs  {baseline * 1000:.0f} ms")
    print(f"danseo active-tab          {danseo * 1000:.0f} ms")
    print(f"ratio                      {danseo / baseline:.2f}  (medians of {RUNS} runs)")


if __name__ == "__main__":
    main()
