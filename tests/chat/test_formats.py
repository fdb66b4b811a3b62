"""Variants, single games and sessions, and getting positions and matches in and out."""

import pytest

from bot.backgammon.notation.files import read_match
from bot.backgammon.rules import HYPERGAMMON, NACKGAMMON, replay
from bot.matches.model.status import Status
from tests.chat.club import labels, refusal


async def leaderboard(club, **options):
    return (await club.alice.slash(club.channel, "leaderboard", **options)).response.content


async def test_each_variant_has_its_own_ratings(club):
    table = await club.finish(club.alice, club.bob, variant="nackgammon", length=5)
    assert table.match.game.position == NACKGAMMON.start
    await club.finish(club.bob, club.alice, variant="hypergammon", length=1)
    assert "`1.` **Alice** 🥇 · 1522" in await leaderboard(club, variant="nackgammon")
    assert "`1.` **Bob** 🥇 · 1510" in await leaderboard(club, variant="hypergammon")
    assert "Nobody is listed" in await leaderboard(club)


async def test_an_unrated_match_counts_for_nothing(club):
    await club.finish(rated=False)
    assert "1500" not in club.last().content
    assert "Nobody is listed" in await leaderboard(club)


async def test_jacoby_cancels_a_gammon_until_the_cube_is_turned(club, rolls):
    rolls(65)
    table = await club.start(**club.set_up({1: 2}, {10: 15}))
    assert table.match.score == (1, 0)
    assert "by the Jacoby rule" in club.last().content


async def test_a_session_with_a_beaver_runs_until_it_is_stopped(club, rolls):
    rolls(31, 42, 31)
    await club.start(format="session", beavers=True)
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    offer = (await club.bob.slash(club.channel, "double")).response
    assert labels(offer)[:3] == ["Take", "Drop", "Beaver"]
    assert "owns the cube at 4" in (await club.alice.click(offer, label="Beaver")).response.content
    await club.bob.slash(club.channel, "resign", what="gammon")
    assert (
        "Score: **Alice** 8, **Bob** 0"
        in (await club.alice.slash(club.channel, "accept")).response.content
    )

    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    stopped = (await club.bob.slash(club.channel, "stop")).response
    assert "**Bob** stops the session after this game." in stopped.content
    await club.bob.slash(club.channel, "double")
    result = (await club.alice.slash(club.channel, "drop")).response.content
    assert "**Alice** wins the session, 8–1." in result
    points = await leaderboard(club, table="points")
    assert "**Alice** 🥇 · +7 · 1W 1L" in points
    assert "**Bob** 🥈 · −7 · 1W 1L" in points
    assert "Nobody is listed" in await leaderboard(club, table="rating")


async def test_dropping_an_opening_roll_takes_both_players(club):
    await club.start(format="session")
    await club.alice.slash(club.channel, "stop")
    assert "already" in refusal(await club.alice.slash(club.channel, "stop"))
    await club.restart()
    assert (await club.table()).is_open
    assert "ends in a draw" in (await club.bob.slash(club.channel, "stop")).response.content
    assert (await club.table()).status is Status.FINISHED
    assert "Nobody is listed" in await leaderboard(club, table="points")
    await club.bob.slash(club.channel, "replay")


async def test_the_computers_opening_move_commits_nobody_to_another_game(club, rolls):
    rolls(13, 42)
    await club.alice.slash(club.channel, "challenge", opponent=club.computer, format="session")
    assert (await club.table()).match.game.moves == 1
    await club.alice.slash(club.channel, "stop")
    assert "**Alice** stops the session.\n" in club.last().content
    assert (await club.table()).status is Status.FINISHED


async def test_position_gives_the_ids_and_draws_a_pasted_one(club, rolls):
    rolls(31)
    await club.start()
    ids = (await club.carol.slash(club.channel, "position")).response.content
    assert "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:6" in ids
    assert "4HPwATDgc/ABMA:" in ids

    drawn = await club.carol.slash(club.channel, "position", id="4HPkASjg2+ABMA:cAkHAAAAAAAA")
    assert "XGID=-aa---EBB---dDa--c-e----B-" in drawn.response.content
    assert drawn.response.attachments[0].filename == "board.png"
    await club.carol.send(
        club.channel, "!position XGID=-aaa------------------AAA-:0:0:1:31:0:0:0:0:10 hypergammon"
    )
    assert "Hypergammon" in club.last().attachments[0].description
    assert "XGID" in refusal(await club.carol.slash(club.channel, "position", id="nonsense"))


@pytest.mark.long
async def test_an_export_reads_back_to_the_same_match(club):
    await club.start(variant="hypergammon", length=2)
    await club.take_turn()
    current = (await club.carol.slash(club.channel, "export")).response
    assert len(read_match(await current.attachments[0].read()).games) == 1

    table = await club.play_out()
    file = (await club.carol.click(club.last(), label="Export")).response.attachments[0]
    transcript = read_match(await file.read())
    assert (transcript.names, transcript.terms.variant) == (("Alice", "Bob"), HYPERGAMMON)
    assert replay(*transcript.games[-1]).score == table.match.score
