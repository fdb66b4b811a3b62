import pytest

from tests.chat.tournaments.event import Event


@pytest.fixture
def event(club):
    return Event(club)
