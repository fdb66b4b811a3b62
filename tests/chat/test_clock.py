"""Time limits, pauses, aborts, and matches that lose their channel or a player."""

import re

import pytest

from bot.backgammon.rules import Color
from bot.matches.model.status import Status
from tests.chat.club import DAY, HOUR, labels, refusal


@pytest.fixture
async def slow(club, rolls):
    """A match that is waiting for Alice."""
    rolls(31)
    await club.start()
    return club


async def test_the_deadline_is_a_discord_timestamp(slow):
    deadline = int(re.search(r"Time runs out <t:(\d+):R>", slow.last().content)[1])
    assert deadline == pytest.approx(slow.env.now().timestamp() + 3 * DAY, abs=2)


async def test_one_reminder_and_then_a_rated_claim(slow):
    await slow.wait(2 * DAY)
    assert "reminder" not in slow.last().content
    await slow.wait(7 * HOUR)
    assert "reminder" in slow.last().content
    assert slow.pinged(slow.last()) == [slow.alice.id]
    posted = slow.count()
    await slow.wait(16 * HOUR)
    assert slow.count() == posted
    assert "still has time" in refusal(await slow.bob.slash(slow.channel, "claim"))

    await slow.wait(HOUR)
    assert slow.pinged(slow.last()) == [slow.bob.id]
    assert "your turn" in refusal(await slow.alice.click(slow.last(), label="Claim the win"))
    await slow.bob.click(slow.last(), label="Claim the win")
    result = slow.last()
    assert "**Alice** ran out of time" in result.content
    assert "**Bob**: 1500 → 1517" in result.content
    assert slow.pinged(result) == [slow.alice.id]


async def test_a_late_move_stands_if_nobody_has_claimed(slow):
    await slow.wait(4 * DAY)
    await slow.take_turn()
    assert "still has time" in refusal(await slow.alice.slash(slow.channel, "claim"))


async def test_outside_a_match_a_claim_wins_the_most_the_game_could_cost(club, rolls):
    rolls(31)
    await club.start(format="session", time_limit="5m")
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    await club.bob.slash(club.channel, "double")
    await club.alice.slash(club.channel, "take")
    await club.wait(300)
    await club.alice.slash(club.channel, "claim")
    table = await club.table()
    assert (table.status, table.match.score) == (Status.FINISHED, (6, 0))


async def test_saying_stop_buys_no_time(club, rolls):
    rolls(31)
    await club.start(format="session", time_limit="5m")
    await club.take_turn()
    await club.wait(300)
    await club.bob.slash(club.channel, "stop")
    await club.alice.slash(club.channel, "claim")
    assert (await club.table()).match.winner is Color.BLACK


async def test_time_when_the_bot_was_down_does_not_count(slow):
    await slow.wait(2 * DAY)
    await slow.restart(down_for=20 * DAY)
    await slow.wait(23 * HOUR)
    assert "still has time" in refusal(await slow.bob.slash(slow.channel, "claim"))
    await slow.wait(HOUR)
    assert "ran out of time" in (await slow.bob.slash(slow.channel, "claim")).response.content


async def test_nor_does_time_when_the_host_was_asleep_or_offline(slow):
    slow.wall.skipped += 10 * DAY
    assert "still has time" in refusal(await slow.bob.slash(slow.channel, "claim"))


async def test_an_unclaimed_match_expires_unrated(slow):
    await slow.wait(3 * DAY)
    assert "ends unrated" in slow.last().content
    await slow.wait(7 * DAY)
    assert "has expired" in slow.last().content
    assert await slow.core.database.rows("SELECT * FROM standings") == []
    assert (await slow.start(thread=False)).status is Status.PLAYING


async def test_a_pause_takes_both_players(slow):
    asked = (await slow.alice.slash(slow.channel, "pause")).response
    assert slow.pinged(asked.message) == [slow.bob.id]
    assert "opponent" in refusal(await slow.alice.click(asked, label="Agree to pause"))
    await slow.bob.click(asked, label="Agree to pause")
    await slow.restart()
    await slow.wait(20 * DAY)
    assert "paused" in refusal(await slow.bob.slash(slow.channel, "claim"))

    await slow.bob.click(slow.last(), label="Resume the clock")
    assert "paused" in slow.last().content
    await slow.take_turn()
    await slow.wait(2.9 * DAY)
    assert "still has time" in refusal(await slow.alice.slash(slow.channel, "claim"))
    await slow.wait(0.1 * DAY)
    assert "ran out of time" in (await slow.alice.slash(slow.channel, "claim")).response.content


async def test_an_agreed_pause_lasts_until_its_end_unless_both_resume(slow):
    asked = (await slow.alice.slash(slow.channel, "pause", until="10 days")).response
    end = int(re.search(r"would end <t:(\d+):R>", asked.content)[1])
    assert end == pytest.approx(slow.env.now().timestamp() + 10 * DAY, abs=2)
    await slow.bob.click(asked, label="Agree to pause")
    await slow.take_turn()
    await slow.take_turn()
    await slow.bob.slash(slow.channel, "resume")
    assert slow.pinged(slow.last()) == [slow.alice.id]
    await slow.wait(10 * DAY - HOUR)
    assert "paused" in refusal(await slow.bob.slash(slow.channel, "claim"))
    await slow.wait(HOUR)
    assert "The clock is running again." in slow.last().content


async def test_one_request_cannot_be_swapped_for_another(slow):
    await slow.alice.slash(slow.channel, "pause")
    assert "answered first" in refusal(await slow.alice.slash(slow.channel, "abort"))
    await slow.bob.slash(slow.channel, "accept")
    assert (await slow.table()).is_paused


async def test_a_fast_games_challenge_is_brief(club):
    await club.alice.slash(club.channel, "challenge", time_limit="2m")
    await club.wait(600)
    assert "expired" in club.last().content


async def test_offering_to_resign_buys_no_time(slow):
    await slow.wait(3 * DAY)
    await slow.alice.slash(slow.channel, "resign", what="single")
    await slow.bob.slash(slow.channel, "decline")
    assert "ran out of time" in (await slow.bob.slash(slow.channel, "claim")).response.content


async def test_nor_does_it_take_the_turn_from_the_opponent(slow):
    board = slow.last()
    await slow.bob.slash(slow.channel, "resign", what="single")
    assert slow.pinged(slow.last()) == [slow.alice.id]
    await slow.alice.click(board, label="8/4")
    await slow.alice.click(slow.channel.history()[-2], label="Confirm")
    assert "the offer to resign is cancelled" in slow.last().content


async def test_a_turn_starts_only_when_it_is_shown(slow):
    slow.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await slow.alice.send(slow.channel, "8/5 6/5")
    await slow.wait(4 * HOUR)
    assert "could not show" in refusal(await slow.alice.slash(slow.channel, "claim"))
    assert "Time runs out" in (await slow.alice.slash(slow.channel, "board")).response.content
    await slow.restart()
    await slow.wait(2.9 * DAY)
    assert "still has time" in refusal(await slow.alice.slash(slow.channel, "claim"))


async def test_a_forgotten_pause_ends_by_itself(slow):
    await slow.alice.slash(slow.channel, "pause")
    await slow.bob.slash(slow.channel, "accept")
    await slow.wait(30 * DAY)
    assert "Time runs out" in slow.last().content


async def test_an_abort_takes_both_players(slow):
    assert "Manage Server" in refusal(await slow.carol.slash(slow.channel, "abort"))
    await slow.alice.slash(slow.channel, "abort")
    assert "already" in refusal(await slow.alice.slash(slow.channel, "abort"))
    await slow.bob.click(slow.last(), label="Play on")
    assert slow.last().content.startswith("**Bob** does not want to abort.")
    assert "Agree to abort" not in labels(slow.last())

    await slow.bob.slash(slow.channel, "abort")
    await slow.take_turn()
    await slow.alice.slash(slow.channel, "abort")
    assert (await slow.table()).status is Status.PLAYING
    assert "is aborted" in (await slow.bob.slash(slow.channel, "abort")).response.content
    assert await slow.core.database.rows("SELECT * FROM standings") == []


async def test_a_moderator_aborts_any_match_but_their_own(club):
    mod, office = club.join("Mod", moderator=True), club.guild.create_text_channel("office")
    await club.start(mod, club.bob, office)
    await mod.slash(office, "abort")
    assert (await club.table(office)).status is Status.PLAYING

    table = await club.start()
    await mod.slash(office, "abort", match=table.id)
    assert f"is aborted by {mod.mention}" in club.last().content


async def test_a_departed_player_need_not_agree_to_an_abort(slow):
    slow.guild.remove_member(slow.alice)
    told = (await slow.bob.slash(slow.channel, "abort")).response.content
    assert f"is aborted by {slow.bob.mention}, whose opponent is no longer" in told


async def test_matches_lists_those_awaiting_me_first(club, rolls):
    rolls(13, 31)
    other, third = (club.guild.create_text_channel(name) for name in ("other", "third"))
    await club.start(club.alice, club.bob)
    await club.start(club.alice, club.carol, other)
    await club.alice.slash(third, "challenge")
    lines = refusal(await club.alice.slash(club.channel, "matches")).splitlines()[1::2]
    assert lines == [
        f"🟢 **Your turn** against **Carol** {club.last(other).jump_url}",
        f"Waiting for **Bob** {club.last().jump_url}",
        f"Your challenge to anyone {club.last(third).jump_url}",
    ]
