import pytest

from tests.games.breakdown.crew import Crew


@pytest.fixture
def crew():
    return Crew()


@pytest.fixture
def ada(crew):
    return crew.pro("Ada")


@pytest.fixture
def ben(crew):
    return crew.pro("Ben")


@pytest.fixture
def cy(crew):
    return crew.pro("Cy")
