"""Words that a chouette's members type with nothing in front."""

import pytest

from tests.features.groups.test_chouette_chat import seated_as_they_joined, start  # noqa: F401


@pytest.mark.parametrize("name", ["bob", "carol"], ids=["captain", "member"])
async def test_accept_to_a_double_is_told_to_take_or_drop(club, rolls, name):
    await start(club, rolls)
    await club.alice.send(club.channel, "8/5 6/5")
    board = club.last()
    await club.carol.send(club.channel, "accept")
    assert club.last().id == board.id
    await club.bob.click(board, label="Roll")
    await club.bob.send(club.channel, "13/7 8/7")
    await club.alice.click(club.last(), label="Double")
    await getattr(club, name).send(club.channel, "accept")
    assert "Answer it with `/take` or `/drop`." in club.last().content
