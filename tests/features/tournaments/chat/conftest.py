import pytest

from tests.features.tournaments.chat.event import Event


@pytest.fixture
def event(club):
    return Event(club)
