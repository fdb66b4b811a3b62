"""Tavla in a channel, from the challenge to everything that a finished match offers."""

from bot.backgammon.rules import TAVLA, Color
from bot.matches.store import game_logs


async def test_a_match_of_tavla_is_ranked_replayed_and_verified(club):
    await club.alice.send(club.channel, f"!challenge {club.bob.mention} plakoto")
    assert "I play only Portes" in club.last().content
    await club.alice.send(club.channel, f"!challenge {club.bob.mention} portes 3")
    assert "Tavla match to 3 points" in club.last().content
    await club.bob.click(club.last(), label="Accept")
    await club.take_turn()
    await club.bob.slash(club.channel, "resign", what="gammon")
    assert "**Alice** won the last game, and starts." in club.last().content
    await club.restart()
    assert (await club.table()).to_act is Color.BLACK
    await club.take_turn()
    warning = (await club.bob.slash(club.channel, "resign", what="single")).response
    await club.bob.click(warning, label="Resign the whole match")
    table = await club.table()
    assert (table.terms.variant, table.match.score) == (TAVLA, (3, 0))

    second, index, games = await game_logs.nearest(club.core.database, table, 1)
    assert (index, games, second.start.game.starter) == (1, 2, Color.BLACK)
    proof = (await club.bob.slash(club.channel, "verify")).response.content
    assert "check out: every roll" in proof
    assert "Game 1 of 2" in (await club.bob.slash(club.channel, "replay")).response.content
    await club.bob.send(club.channel, "!leaderboard portes")
    assert "`1.` **Alice**" in club.last().content
    usual = await club.bob.slash(club.channel, "leaderboard")
    assert "Nobody is listed" in usual.response.content
