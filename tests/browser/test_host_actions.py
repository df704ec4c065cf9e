"""Each profile's commands, held against what its host accepts: agbrowse 0.1.22 and cli-jaw 2.0.6.

Both hosts ignore a flag that they do not know, so a wrong one would succeed and do nothing.
"""

import argparse
from typing import get_args

import pytest

from danseo import Danseo
from danseo._net import loop
from danseo.hookspecs.escalation import BrowserStep
from danseo.profiles import bundled_profiles, load_profile
from danseo_browser.connection import active_page
from danseo_browser.settling import Watch
from support.dynamic_pages import scripted

# For each command: its positional arguments, its switches, and its flags with a value. Only those that take effect.
AGBROWSE = {
    "new-tab": ("url", "--no-activate --json", ""),
    "snapshot": ("", "--interactive", "--max-nodes"),
    "text": ("", "", "--format"),
    "get-dom": ("", "", "--selector --max-chars"),
    "scroll": ("direction", "--json", "--amount --ref"),
    "network": ("", "--live-only --clear --reload", "--duration --filter"),
}
CLI_JAW = {
    "navigate": ("url", "", "--wait-until --timeout"),
    "new-tab": ("url", "--no-activate", ""),
    "snapshot": ("", "--interactive --json", "--max-nodes"),
    "text": ("", "", "--format"),
    "get-dom": ("", "--json", "--selector --max-chars"),
    "scroll": ("", "", "--x --y --ref"),
    "network": ("", "--json", "--filter --limit"),
    "evaluate": ("script", "", ""),
}
HOSTS = {
    "agbrowse": (["agbrowse"], AGBROWSE),
    "integrated": (["agbrowse"], AGBROWSE),
    "cli-jaw": (["cli-jaw", "browser"], CLI_JAW),
}


def parsed(profile, step):
    prefix, grammar = HOSTS[profile]
    (argv,) = load_profile(profile).actions[step]
    assert argv[: len(prefix)] == prefix
    name, *arguments = argv[len(prefix) :]
    positionals, switches, valued = (part.split() for part in grammar[name])
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for argument in (*positionals, *valued):
        parser.add_argument(argument)
    for switch in switches:
        parser.add_argument(switch, action="store_true")
    return name, parser.parse_args(arguments)


@pytest.mark.parametrize("profile", bundled_profiles())
def test_every_step_has_a_command(profile):
    actions = load_profile(profile).actions
    assert {step for step, commands in actions.items() if commands} == set(get_args(BrowserStep))


@pytest.mark.parametrize("step", get_args(BrowserStep))
@pytest.mark.parametrize("profile", HOSTS)
def test_the_host_knows_the_command_and_its_flags(profile, step):
    assert parsed(profile, step)[0] in HOSTS[profile][1]


def test_the_opened_page_is_the_one_that_later_commands_read():
    name, flags = parsed("agbrowse", "open")
    assert (name, flags.url, flags.no_activate) == ("new-tab", "{content_url}", False)
    # cli-jaw's new-tab leaves the old tab active.
    name, flags = parsed("cli-jaw", "open")
    assert (name, flags.url) == ("navigate", "{content_url}")


def test_scrolling_moves_down():
    assert parsed("agbrowse", "scroll")[1].direction == "down"
    assert int(parsed("cli-jaw", "scroll")[1].y) > 0


@pytest.mark.browser
def test_the_script_for_cli_jaw_lists_the_requests_that_a_page_has_made(browser, cli, site):
    cli("new-tab", scripted(site, "안내", "월요일에는 쉰다."))

    async def evaluate():
        async with active_page(Danseo().plugin_context("browser")) as (_, page):
            await Watch(page).settled()
            return await page.evaluate(parsed("cli-jaw", "network")[1].script)

    assert loop.run(evaluate()) == [f"{site.origin}/1"]


def test_cli_jaw_has_none_of_danseos_browser_commands(cli):
    assert "No such command" in cli("--profile", "cli-jaw", "tabs").stderr
