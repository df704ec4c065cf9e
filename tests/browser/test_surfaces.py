import re
from collections import Counter
from pathlib import Path

import pytest

from danseo.profiles import bundled_profiles

PAGE = Path(__file__).parents[2] / "docs" / "surfaces.md"


@pytest.fixture
def surfaces(cli):
    return [surface for group in cli("surfaces", "--json").json["classes"] for surface in group["surfaces"]]


def test_the_page_is_what_the_data_file_gives(cli):
    assert PAGE.read_text("utf-8") == cli("surfaces", "--markdown").stdout


@pytest.mark.parametrize("profile", bundled_profiles())
def test_every_profile_prints_the_six_classes_and_the_hosts_versions(cli, profile):
    printed = cli("surfaces", "--profile", profile).stdout
    assert re.match(r"agbrowse \d+\.\d+\.\d+ .* cli-jaw \d+\.\d+\.\d+", printed)
    assert len(re.findall(r"\n\n\S", printed)) == 6


def test_no_command_is_in_two_places(surfaces):
    counts = Counter(command for surface in surfaces for command in surface["commands"])
    assert [command for command, count in counts.items() if count > 1] == []


def test_every_equivalent_is_a_command_of_danseo(surfaces, cli):
    equivalents = {surface["danseo"] for surface in surfaces if surface["danseo"]}
    assert [command for command in equivalents if cli(*command.split(), "--help").status != 0] == []
