"""Races, repeats, failed posts and a failing disk."""

import sqlite3
from contextlib import closing

import pytest

from bot.matches.model.ratings import Rating, after_match
from bot.matches.model.status import Status
from bot.matches.service.boards import REDRAW
from tests.chat.club import DAY, buttons, labels, refusal


async def together(club, *requests):
    """Makes each request, and lets the bot see them only once they have all been made."""
    backend, events = club.env.backend, []
    listeners, backend.subscribers[:] = list(backend.subscribers), [lambda *e: events.append(e)]
    results = [await request for request in requests]
    backend.subscribers[:] = listeners
    await deliver(club, events)
    return results, events


async def deliver(club, events):
    for event in events:
        club.env.backend.emit(*event)
    await club.env.settle()


async def agrees_with_disk(club):
    table = await club.table()
    return table == await club.core.matches.rows.load(table.id)


async def test_a_double_click_rolls_once(club, rolls):
    rolls(31, 42, 66)
    await club.start()
    await club.take_turn()
    board = club.last()
    (_, second), _ = await together(club, *(club.bob.click(board, label="Roll") for _ in "12"))
    assert "out of date" in refusal(second)
    assert (await club.table()).match.game.dice == (4, 2)


async def test_a_move_sent_twice_is_not_played_on_the_next_roll(club, rolls):
    rolls(31, 66, 31)
    await club.start(length=1, **club.set_up({13: 5, 8: 3, 6: 5}, {25: 1, 6: 14}))
    moves = (club.alice.slash(club.channel, "move", notation="8/5 6/5") for _ in "12")
    (_, second), _ = await together(club, *moves)
    assert "out of date" in refusal(second)
    assert (await club.table()).match.game.moves == 2


@pytest.mark.parametrize("restart", [False, True])
async def test_an_event_delivered_twice_changes_nothing(club, rolls, restart):
    rolls(31, 66, 31)
    terms = club.set_up({13: 5, 8: 3, 6: 5}, {25: 1, 6: 14})
    challenge = club.alice.slash(club.channel, "challenge", length=1, **terms)
    _, events = await together(club, challenge)
    await club.bob.slash(club.channel, "accept")
    _, more = await together(club, club.alice.send(club.channel, "!move 8/5 6/5"))
    before = await club.table()
    if restart:
        await club.restart()
    await deliver(club, events + more)
    assert await club.table() == before
    assert club.channel.threads == []


async def test_two_people_accept_at_once(club):
    card = (await club.alice.slash(club.channel, "challenge")).response
    clicks = (member.click(card, label="Accept") for member in (club.bob, club.carol))
    (_, late), _ = await together(club, *clicks)
    assert "already been accepted" in refusal(late)
    assert (await club.table()).names == ("Alice", "Bob")


async def test_one_persons_commands_run_in_turn_and_a_pile_is_refused(club):
    results, _ = await together(club, *(club.alice.slash(club.channel, "stats") for _ in "123"))
    assert ["too many commands at once" in r.response.content for r in results] == [
        False,
        False,
        True,
    ]


async def test_one_person_can_challenge_in_several_channels_at_once(club):
    channels = [club.guild.create_text_channel(name) for name in "abc"]
    results, _ = await together(club, *(club.alice.slash(c, "challenge") for c in channels))
    assert [labels(result.response)[0] for result in results] == ["Accept"] * 3


async def test_two_people_challenge_at_once(club):
    await together(
        club, *(member.slash(club.channel, "challenge") for member in (club.bob, club.carol))
    )
    assert len(await club.core.database.rows("SELECT * FROM matches")) == 1


@pytest.mark.parametrize("first", ["move", "claim"])
async def test_a_move_races_a_claim(club, rolls, first):
    rolls(31)
    await club.start()
    await club.wait(3 * DAY)
    race = [
        club.alice.slash(club.channel, "move", notation="8/5 6/5"),
        club.bob.slash(club.channel, "claim"),
    ]
    results, _ = await together(club, *(race if first == "move" else race[::-1]))
    table = await club.table()
    assert [result.response.ephemeral for result in results].count(True) == 1
    assert (table.status, table.match.game.moves) in [(Status.PLAYING, 1), (Status.FINISHED, 0)]
    assert await agrees_with_disk(club)


async def test_two_matches_of_one_player_end_together(club):
    other = club.guild.create_text_channel("other")
    await club.start(club.alice, club.bob)
    await club.start(club.alice, club.carol, other)
    await together(
        club,
        club.bob.slash(club.channel, "resign", what="match"),
        club.carol.slash(other, "resign", what="match"),
    )
    expected, _ = after_match(after_match(Rating(), Rating(), 3)[0], Rating(), 3)
    stored = await club.core.database.row(
        "SELECT value, experience, wins FROM standings WHERE player_id = ?", (club.alice.id,)
    )
    assert tuple(stored) == (*expected, 2)


FAILURES = [(403, 50013), (404, 10008), (404, 10062), (429, 0), (500, 0), (503, 0)]


@pytest.mark.parametrize(("status", "code"), FAILURES)
async def test_a_failed_reply_goes_to_the_channel_instead(club, rolls, status, code):
    rolls(31)
    await club.start()
    club.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "`8/5 6/5`" in club.last().content
    assert club.bob.mention in club.last().content


async def test_a_board_that_cannot_be_edited_is_edited_later(club):
    table = await club.start()
    board = club.bot.get_channel(club.channel.id).get_partial_message(club.last().id)
    await board.edit(content="…")
    club.env.inject_error("PATCH", "/channels/*", status=503, times=2)
    await club.core.outbox.put(REDRAW, table.id, table.place)
    await club.core.outbox.finished(REDRAW, table.id)
    await club.restart()
    assert club.last().content == "…"
    await club.wait(10)
    assert "you rolled" in club.last().content


async def test_a_locked_database_refuses_the_move(club, rolls):
    rolls(31)
    before = await club.start()
    with closing(sqlite3.connect(club.core.database.path)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        answer = await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "nothing changed" in refusal(answer)
    assert await club.table() == before
    assert await agrees_with_disk(club)
    await club.take_turn()


async def test_a_fault_is_logged_and_the_player_is_told(club, monkeypatch, errors_logged):
    await club.start()
    resign = buttons(club.last())[-1]
    monkeypatch.setattr(club.core.matches, "find", lambda _: 1 / 0)
    assert "went wrong" in refusal(await club.alice.click(club.last(), label=resign.label))
    assert errors_logged.pop().exc_info[0] is ZeroDivisionError


@pytest.mark.simcord(shard_count=2)
@pytest.mark.parametrize("settings", [{"SHARD_COUNT": "2"}])
async def test_matches_on_two_shards(club):
    for shard in (0, 1):
        guild = club.env.create_guild(shard_id=shard)
        channel = guild.create_text_channel("backgammon")
        await club.finish(club.join("A", guild=guild), club.join("B", guild=guild), channel)
        assert club.bot.get_guild(guild.id).shard_id == shard
        assert "**A** wins the match" in club.last(channel).content


async def test_every_command_and_group_is_offered_only_in_servers(club):
    tree = club.bot.tree
    contexts = {each.name: each.to_dict(tree)["contexts"] for each in tree.get_commands()}
    assert contexts["tournament"] == [0]
    assert [name for name, where in contexts.items() if where != [0]] == []
