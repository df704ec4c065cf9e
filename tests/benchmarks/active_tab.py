"""`danseo active-tab`, against a bare Playwright connection that lists the tabs.

Both are timed as whole cold processes, in turn, on one Chromium with three tabs.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.chromium import running_chromium, write_profile
from support.site import article, serve

TABS = 3
RUNS = 15
BASELINE = """
import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print([page.url for page in playwright.chromium.connect_over_cdp(sys.argv[1]).contexts[0].pages])
"""


def seconds(arguments, home, expected):
    start = time.perf_counter()
    env = {**os.environ, "DANSEO_HOME": home}
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True, check=True)
    elapsed = time.perf_counter() - start
    assert expected in done.stdout, done.stdout
    return elapsed


def main():
    with tempfile.TemporaryDirectory() as home, serve() as site, running_chromium(Path(home)) as devtools:
        for number in range(TABS):
            devtools.open(site.page(article(f"탭 {number}")))
        profile = write_profile(Path(home, "profile.toml"), cdp_port=devtools.port)
        commands = (["-c", BASELINE, devtools.url], ["-m", "danseo", "active-tab", "--profile", profile, "--json"])
        runs = [[seconds(command, home, site.origin) for command in commands] for _ in range(RUNS)]
    baseline, danseo = map(statistics.median, zip(*runs, strict=True))
    print(f"Playwright lists the tabs  {baseline * 1000:.0f} ms")
    print(f"danseo active-tab          {danseo * 1000:.0f} ms")
    print(f"ratio                      {danseo / baseline:.2f}  (medians of {RUNS} runs)")


if __name__ == "__main__":
    main()
