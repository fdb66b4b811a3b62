"""A game against the computer is in its player's language."""

import pytest

from bot.chat.framework.interaction import InteractionContext
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import labels
from tests.chat.test_typing import say

pytestmark = [needs_bgsage, pytest.mark.parametrize("wording", [None])]


@pytest.fixture
def german_discord(club, monkeypatch):
    """Alice's Discord is German. simcord sends en-US for everyone."""
    build = InteractionContext.__init__

    def with_locale(ctx, *arguments):
        build(ctx, *arguments)
        if ctx.player.id == club.alice.id:
            ctx.locale = "de"

    monkeypatch.setattr(InteractionContext, "__init__", with_locale)


async def test_the_german_course_ends_in_a_german_game(club, rolls, german_discord):
    rolls(31, 42, 65)
    end = (await club.forge(club.alice, "exercise:0:0:end")).response
    await club.alice.click(end, custom_id="first-game:0:0")
    assert "Tipp" in labels(club.last())
    await club.restart()
    assert "Die Felder" in (await say(club, club.alice, "8/5 6/55")).content
    await club.alice.click(await say(club, club.alice, "!board"), label="8/5")
    assert "Rückgängig" in labels(club.last())
    assert "Rückgängig" not in labels(await say(club, club.alice, "rückgängig"))
    board = await say(club, club.alice, "8/5 6/5")
    assert "6/5" in board.content and "Tipp" in labels(board)


async def test_a_match_between_people_stays_in_the_servers_language(club, german_discord):
    await club.alice.slash(club.channel, "challenge", opponent=club.bob)
    assert "Accept" in labels(club.last())
