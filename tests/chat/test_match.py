"""Whole matches, from challenge to leaderboard."""

import io

import discord
import pytest
from PIL import Image

from bot.backgammon.rules import Color
from bot.matches.model.status import Status
from tests.chat.club import buttons, labels, refusal


@pytest.mark.long
async def test_a_match_by_slash_commands_across_a_restart(club, rolls):
    rolls(31)
    card = (await club.alice.slash(club.channel, "challenge", opponent=club.bob)).response
    assert "Backgammon match to 3 points" in card.content
    assert labels(card)[:3] == ["Accept", "Decline", "Withdraw"]
    assert club.pinged(card.message) == [club.bob.id]

    first = (await club.bob.click(card, label="Accept")).response
    assert "**Alice** throws 3 against 1, and starts" in first.content
    assert club.pinged(first.message) == [club.alice.id]
    assert Image.open(io.BytesIO(await first.attachments[0].read())).width >= 900

    second = (await club.alice.slash(club.channel, "move", notation="6/5 8/5")).response
    assert "**Alice** plays 3-1: `8/5 6/5`" in second.content
    assert club.bob.mention in second.content
    assert club.alice.mention not in second.content

    await club.restart()
    await club.bob.click(second, label="Roll")
    assert (await club.table()).match.game.dice is not None

    table = await club.play_out()
    winner, loser = table.names[table.match.winner], table.names[table.match.winner.opponent]
    result = club.last().content
    assert f"**{winner}** wins the match" in result
    assert f"**{winner}**: 1500 → 1517 (+17)" in result
    assert f"**{loser}**: 1500 → 1483 (−17)" in result

    board = (await club.carol.slash(club.channel, "leaderboard")).response.content
    assert f"`1.` **{winner}** 🥇 · 1517 · 1W 0L · provisional" in board
    assert f"`2.` **{loser}** 🥈 · 1483 · 0W 1L · provisional" in board
    games = await club.core.database.rows("SELECT winner, points FROM games ORDER BY number")
    assert [tuple(game) for game in games] == [(g.winner, g.points) for g in table.match.results]


WITHOUT_CONTENT = discord.Intents.default()


@pytest.mark.parametrize(
    ("settings", "prefix"),
    [
        ({"MESSAGE_CONTENT": "on"}, "!"),
        pytest.param({}, "mention", marks=pytest.mark.simcord(approved_intents=WITHOUT_CONTENT)),
    ],
)
async def test_a_match_by_typed_commands(club, prefix):
    prefix = f"{club.bot.user.mention} " if prefix == "mention" else prefix
    await club.alice.send(club.channel, f"{prefix}challenge {club.bob.mention} 1")
    await club.bob.send(club.channel, f"{prefix}accept")
    while (table := await club.table()).is_open:
        name, notation = club.choose(table, hurry=prefix != "!")
        await club.on_turn(table).send(club.channel, f"{prefix}{name} {notation or ''}")
        assert (await club.table()).version > table.version
    await club.alice.send(club.channel, f"{prefix}leaderboard")
    assert f"`1.` **{table.names[table.match.winner]}** 🥇 · 1510" in club.last().content


async def test_the_crawford_game_has_no_cube_and_then_it_is_back(club, rolls):
    rolls(31, 31, 52, 31)
    await club.start(length=2)
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    await club.bob.slash(club.channel, "resign", what="single")
    crawford = (await club.alice.click(club.last(), label="Accept")).response
    assert "**Alice** wins the game and 1 point. Score: **Alice** 1, **Bob** 0." in crawford.content
    assert "Game 2, the Crawford game" in crawford.content

    turn = (await club.alice.slash(club.channel, "move", notation="8/5 6/5")).response
    assert "you rolled 5-2" in turn.content
    assert "Crawford" in refusal(await club.bob.slash(club.channel, "double"))

    await club.alice.slash(club.channel, "resign", what="single")
    await club.bob.slash(club.channel, "accept")
    table = await club.table()
    assert table.match.score == (1, 1)
    assert not table.match.game.crawford
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "already wins you the match" in refusal(await club.bob.slash(club.channel, "double"))


async def test_the_cube_by_buttons(club, rolls):
    rolls(31, 42, 21)
    await club.start(length=7)
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    offer = (await club.bob.click(club.last(), label="Double")).response
    assert "take and play for 2, or drop and lose 1 point" in offer.content
    assert labels(offer)[:2] == ["Take", "Drop"]

    taken = (await club.alice.click(offer, label="Take")).response
    assert "**Alice** takes, and owns the cube at 2." in taken.content
    assert "you rolled 4-2" in taken.content

    await club.bob.slash(club.channel, "move", notation="8/4 6/4")
    await club.alice.slash(club.channel, "double")
    dropped = (await club.bob.click(club.last(), label="Drop")).response
    assert "**Alice** wins the game and 2 points" in dropped.content
    assert "Game 2" in dropped.content


async def test_rolling_by_button_keeps_the_turn_in_one_message(club, rolls):
    rolls(31, 64)
    await club.start()
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    before = club.count()
    await club.bob.click(club.last(), label="Roll")
    assert club.count() == before
    assert "`8/5 6/5`" in club.last().content
    assert "you rolled 6-4" in club.last().content
    assert "24/18" in labels(club.last())


async def test_a_blocked_roll_passes_and_says_so(club, rolls):
    rolls(31, 66, 21)
    await club.start(length=1, **club.set_up({13: 5, 8: 3, 6: 5}, {25: 1, 6: 14}))
    turn = (await club.alice.slash(club.channel, "move", notation="8/5 6/5")).response
    assert "**Bob** rolls 6-6 and has no legal play, so the turn passes." in turn.content
    assert club.alice.mention in turn.content


@pytest.mark.parametrize(
    ("loser", "words", "points"),
    [({6: 14}, "the game", 1), ({10: 15}, "a gammon", 2), ({22: 1, 6: 14}, "a backgammon", 3)],
)
async def test_bearing_off_wins_what_the_loser_has_left(club, rolls, loser, words, points):
    rolls(65)
    table = await club.start(format="single", jacoby=False, **club.set_up({1: 2}, loser))
    assert table.status is Status.FINISHED
    assert table.match.score == (points, 0)
    assert f"**Alice** wins {words} and {points} point" in club.last().content


async def test_a_refused_resignation_changes_nothing(club, rolls):
    rolls(31)
    start = await club.start()
    menu = (await club.bob.click(club.last(), label="Resign…")).response
    assert menu.ephemeral
    assert labels(menu) == [
        "Give up this game (1 point)",
        "Give up as a gammon (2 points)",
        "Resign the whole match",
    ]
    await club.bob.click(menu, label="Give up this game (1 point)")
    assert "your opponent who has to agree" in refusal(
        await club.bob.click(club.last(), label="Accept")
    )
    await club.alice.click(club.last(), label="Refuse")
    table = await club.table()
    assert table.match.game.position == start.match.game.position
    assert (table.to_act, table.match.game.dice) == (Color.BLACK, (3, 1))


async def test_boards_that_are_kept_lose_their_buttons_and_deadlines(club):
    await club.join("Mo", moderator=True).slash(club.channel, "config", keep_boards=True)
    await club.start()
    for _ in range(3):
        await club.take_turn()
    await club.restart()
    await club.take_turn()
    await club.on_turn(await club.table()).slash(club.channel, "board")
    *old, live = [message for message in club.channel.history() if not message.flags.ephemeral]
    assert len(old) == 6
    assert not any(message.components for message in old)
    assert all(message.attachments for message in old[1:])
    assert not any("<t:" in message.content for message in old)
    assert live.components
    assert not club.pinged(live)


async def test_a_turn_costs_the_channel_no_rate_limited_request(club):
    await club.start()
    before = len(club.env.http_requests)
    for _ in range(6):
        await club.take_turn()
    paths = [request.path for request in club.env.http_requests[before:]]
    assert len(paths) == 12
    assert not [path for path in paths if path.startswith("/channels")]


async def test_autocomplete_narrows_and_serves_only_the_mover(club, rolls):
    rolls(31)

    async def offered(member, text):
        choices = await member.autocomplete(club.channel, "move", "notation", text)
        return [choice["value"] for choice in choices]

    assert await offered(club.alice, "") == []
    await club.start()
    assert len(await offered(club.alice, "")) == 16
    assert await offered(club.alice, "6 5 8 5") == ["8/5 6/5"]
    assert await offered(club.bob, "") == await offered(club.carol, "") == []


async def test_autocomplete_stays_within_25_choices(club, rolls):
    rolls(12, 11)
    spread = dict.fromkeys(range(6, 21), 1)
    await club.start(length=1, **club.set_up(spread, {3: 15}))
    await club.bob.slash(club.channel, "move", notation="3/2 3/1")
    assert len(await club.alice.autocomplete(club.channel, "move", "notation", "")) == 25


async def test_a_rematch_starts_once_both_have_asked(club):
    old = await club.finish(length=5, time_limit="2h")
    result = club.last()
    assert "Only the players of that match" in refusal(
        await club.carol.click(result, label="Rematch")
    )
    card = (await club.bob.click(result, label="Rematch")).response
    assert club.pinged(card.message) == [club.alice.id]
    assert "already" in refusal(await club.bob.click(result, label="Rematch"))
    await club.alice.click(result, label="Rematch")
    new = await club.table()
    assert (new.status, new.conditions, new.names) == (
        Status.PLAYING,
        old.conditions,
        ("Bob", "Alice"),
    )


async def test_a_resignation_that_would_end_the_match_says_so_first(club):
    await club.start(length=2)
    warning = (await club.bob.slash(club.channel, "resign", what="gammon")).response
    assert "would lose you the whole match" in warning.content
    assert (await club.table()).is_open
    menu = (await club.bob.slash(club.channel, "resign")).response
    assert [(button.label, button.style.name) for button in buttons(menu)] == [
        ("Give up this game (1 point)", "secondary"),
        ("Resign the whole match", "danger"),
    ]
    await club.bob.click(warning, label="Resign the whole match")
    assert "wins a gammon" in club.last().content
    assert (await club.table()).match.over
