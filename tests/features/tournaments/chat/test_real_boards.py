"""Evenings on real boards, and `/result` as a pairing's result."""

import re
import sqlite3
from contextlib import closing

import discord

from tests.chat.club import labels, refusal
from tests.fresh_ratings import wrong_ratings


async def tables(event, number=1):
    """The two players of each match that has no result."""
    edition = await event.edition(number)
    return [[event.club.members[p.id] for p in edition.players(f)] for f in edition.waiting]


async def report(club, winner, loser, score="5-2", channel=None):
    return (
        await winner.slash(channel or club.channel, "result", opponent=loser, score=score)
    ).response


async def counted(club):
    """The scores of the rated matches that stand, once the ratings are known to be right."""
    with closing(sqlite3.connect(club.core.database.path)) as database:
        assert list(wrong_ratings(database)) == []
        sql = """SELECT max(black_score, white_score), min(black_score, white_score) FROM matches
                 WHERE rated AND status = 'finished' ORDER BY id"""
        return database.execute(sql).fetchall()


async def test_a_swiss_evening_needs_one_message_a_round_and_one_entry_a_match(club, event):
    await event.begin(5, "swiss", length=5, rounds=2, real_boards=True)
    (drawn,) = event.said("**Tables**")
    assert set(club.pinged(drawn)) == {player.id for player in event.players}
    assert "no opponent" in drawn.content
    assert not club.channel.threads
    one, two = await tables(event)
    assert re.findall(r"` (\d)` (\S+) – (\S+)", drawn.content) == [
        (str(number), first.mention, second.mention)
        for number, (first, second) in enumerate((one, two), 1)
    ]

    await report(club, *one, "5-1")
    asked = await report(club, *one, "6-2")
    assert len(event.said("Is that right?")) == 1
    assert "won 5–2" in asked.content and "your tournament match" in asked.content
    await club.restart(down_for=3600)
    await one[1].click(asked, label="Confirm")
    overtaken = await report(club, *two)
    await event.say("result", round=1, table=2, score="3-5")
    assert "already has a result" in refusal(await two[1].click(overtaken, label="Confirm"))
    assert await counted(club) == [(5, 2), (5, 3)]
    assert len(event.said("**Tables**")) == 2

    await event.say("result", winner=two[0], loser=two[1], score="4-5")
    assert await counted(club) == [(5, 2), (5, 4)]
    for first, second in await tables(event):
        await report(club, first, second)
        await report(club, second, first, "2-5")
    assert len(await counted(club)) == 4
    assert event.said("is the champion")


async def test_finalists_who_play_on_a_real_board_do_not_lose_by_walkover(club, event):
    await event.begin(2, length=5)
    ((thread, first, second),) = await event.waiting()
    asked = await report(club, first, second, channel=thread)
    await club.wait(11 * 60)
    assert event.said("no champion")
    await second.click(asked, label="Confirm")
    assert event.said(f"{first.mention} is the champion")
    assert await counted(club) == [(5, 2)]
    assert not any("Ready" in labels(message) for message in thread.history())


async def test_a_result_ends_the_match_in_discord_and_is_unrated_if_the_event_is(club, event):
    await event.begin(2, length=5, rated=False)
    ((thread, first, second),) = await event.waiting()
    await event.ready(thread, first, second)
    await first.click(await report(club, second, first), label="Confirm")
    assert not (await club.table(thread)).is_open
    assert event.said(f"{second.mention} is the champion")
    assert await counted(club) == []


async def test_a_match_played_in_discord_is_not_rated_again_by_a_score(club, event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    await event.first_wins(thread, first, second)
    assert "played in Discord" in refusal(
        await event.say("result", winner=second, loser=first, score="1-0")
    )


async def test_an_organiser_adds_and_removes_players_and_records_their_own_loss(club, event):
    mod = club.join("Mod", moderator=True)
    await event.create(0, "league", length=5, real_boards=True)
    assert "Manage Server" in refusal(await event.say("add", member=club.alice))
    assert "creator" in refusal(await event.say("add", club.bob, member=club.alice))
    for member in (club.alice, club.bob, club.carol, mod):
        await event.say("add", mod, member=member)
    (choice,) = await mod.autocomplete(club.channel, "tournament remove", "player", "car")
    await event.say("remove", player=choice["value"])
    assert "not in the tournament" in refusal(await event.say("remove", player="carol"))
    await event.say("start")
    assert event.said("you have no match in this round")
    await event.say("remove", player="BOB")
    assert club.pinged(event.said("from **Cup**")[0]) == [club.bob.id]
    own = {"by": mod, "score": "5-3"}
    assert "your own win" in refusal(await event.say("result", winner=mod, loser=club.alice, **own))
    await event.say("result", winner=club.alice, loser=mod, **own)
    assert await counted(club) == [(5, 3)]
    assert event.said(f"{club.alice.mention} is the champion")


async def test_divisions_go_by_rating_and_then_by_promotion_and_relegation(club, event):
    mod = club.join("Mod", moderator=True)
    options = {"divisions": 2, "real_boards": True, "starts": "in 1h", "repeat": "weekly"}
    await event.create(4, "league", **options)
    a, b, c, d = event.players
    await mod.slash(club.channel, "result", player=a, opponent=d, score="7-0")
    await mod.slash(club.channel, "result", player=b, opponent=c, score="3-0")
    await event.say("start")
    assert await tables(event) == [[a, b], [c, d]]
    await event.say("result", winner=b, loser=a, score="1-0")
    await event.say("result", winner=d, loser=c, score="1-0")
    for player in event.players:
        await event.say("add", mod, member=player)
    asked = await event.say("start")
    assert not (await event.edition(2)).has_begun
    await event.host.click(asked.response, label="Begin it now")
    assert await tables(event, 2) == [[b, d], [a, c]]

    await event.say("result", winner=d, loser=b, score="1-0")
    await event.say("cancel")
    rows = [(row["name"], row["division"], row["points"]) for row in await event.rows()]
    assert rows == [(d.name, "1", "1"), (b.name, "1", "0"), (a.name, "2", "0"), (c.name, "2", "0")]
    assert event.said("It was cancelled.")[0].attachments


async def test_a_correction_that_reopens_a_knockout_takes_back_the_title(club, event):
    admins = club.guild.create_role("Admins", permissions=discord.Permissions(manage_roles=True))
    role = club.guild.create_role("Champion")
    admin = club.guild.add_member(club.env.create_user("Admin"), roles=[admins])
    await event.begin(2, by=admin, lives=2, role=role, real_boards=True)
    one, other = event.players
    members = club.env.backend.guilds[club.guild.id].members
    for winner, loser, champions in [
        (one, other, []),
        (one, other, [one]),
        (other, one, []),  # which corrects the last result
        (other, one, [other]),
    ]:
        await event.say("result", admin, winner=winner, loser=loser, score="1-0")
        assert [p for p in event.players if role.id in members[p.id].role_ids] == champions
        assert [p for p in event.players if event.said(f"{p.mention} is the champ")] == champions
    assert event.said(f"**{one.name}** is no longer the champion")
    assert len(await counted(club)) == 3
