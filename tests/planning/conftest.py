import datetime as dt

import pytest

from danseo import Danseo


@pytest.fixture(scope="session")
def planner(tmp_path_factory):
    """Its today is a Wednesday."""
    return Danseo("standalone", home=tmp_path_factory.mktemp("planner"), today=dt.date(2026, 6, 10))


@pytest.fixture
def plan(planner):
    return planner.plan
