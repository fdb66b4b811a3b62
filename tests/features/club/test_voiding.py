"""Listing a server's rated matches, and voiding one."""

import discord
import pytest

from bot.matches.model.status import Status
from bot.matches.service import rerating
from bot.matches.store import rating_changes
from tests.chat.club import labels, refusal
from tests.features.club.test_club_life import thread_in


@pytest.fixture
def mod(club):
    return club.join("Mod", moderator=True)


async def void(club, mod, number):
    question = (await mod.slash(club.channel, "void", match=number)).response
    return await mod.click(question, label="Void it")


async def ladder(club, variant):
    standings = "SELECT player_id, value, experience, wins, losses FROM standings"
    changes = "SELECT old, new, experience FROM rating_changes r JOIN matches m ON m.id = match_id"
    return [
        [tuple(row) for row in await club.core.database.rows(sql, (variant,))]
        for sql in (f"{standings} WHERE variant = ?", f"{changes} WHERE variant = ? ORDER BY r.id")
    ]


async def test_void_names_the_players_and_asks_first(club, mod):
    table = await club.finish(club.bob, club.alice)
    question = await mod.slash(club.channel, "void", match=table.id)
    assert "**Bob** beat **Alice** 3–0" in refusal(question)
    assert (await club.table()).status is Status.FINISHED
    for verb in ("rated:0:0:0:0", f"void:0:0:{table.id}", f"voided:0:0:{table.id}"):
        assert "Manage Server" in refusal(await club.forge(club.carol, verb))

    await mod.click(question.response, label="Void it")
    assert f"is voided by {mod.mention}" in club.last().content
    assert "already voided" in refusal(await mod.slash(club.channel, "void", match=table.id))
    for name in ("export", "replay", "verify"):
        answer = await club.alice.slash(club.channel, name, match=table.id)
        assert "#1 is voided" in answer.response.content, name

    own = await club.finish(mod, club.bob)
    assert "your own" in refusal(await mod.slash(club.channel, "void", match=own.id))
    assert "your own" in refusal(await club.forge(mod, f"voided:0:0:{own.id}"))
    live = await club.start()
    assert "Only a finished" in refusal(await mod.slash(club.channel, "void", match=live.id))


async def test_rated_matches_out_of_sight_can_be_listed_and_voided_but_not_read(club, mod):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    allowed = discord.PermissionOverwrite(view_channel=True)
    hidden |= dict.fromkeys((club.alice, club.bob, club.guild.me), allowed)
    secret = club.guild.create_text_channel("secret", overwrites=hidden)
    deleted = club.guild.create_text_channel("deleted")
    await club.finish(channel=secret)
    await club.finish(channel=deleted)
    await club.finish(channel=secret, rated=False)
    await club.bot.get_channel(deleted.id).delete()
    for _ in range(7):
        await club.finish(club.carol, club.bob)

    first = (await mod.slash(club.channel, "void")).response
    assert labels(first)[:8] == [f"#{number}" for number in (10, 9, 8, 7, 6, 5, 4, 2)]
    assert "#1`" in (await mod.click(first, label="Next ▶")).response.content
    listed = (await mod.slash(club.channel, "void", player=club.alice)).response
    assert labels(listed) == ["#2", "#1"]
    for label in labels(listed):
        await mod.click((await mod.click(listed, label=label)).response, label="Void it")
    assert refusal(await mod.slash(club.channel, "void", player=club.alice)).count("Voided") == 2
    assert "Alice" not in (await mod.slash(club.channel, "leaderboard")).response.content
    assert "no such match" in refusal(await mod.slash(club.channel, "replay", match=1))
    assert "no such match" in refusal(await mod.slash(club.channel, "void", match=3))

    await mod.send(club.channel, "!void")
    assert "Bob" not in club.last().content
    assert "Bob" in refusal(await mod.click(club.last(), label="Show me"))
    other = club.env.create_guild("Other")
    stranger = club.join("Stranger", moderator=True, guild=other)
    office = other.create_text_channel("office")
    assert "no rated matches" in refusal(await stranger.slash(office, "void"))
    assert "no such match" in refusal(await club.forge(stranger, "voided:0:0:4", office))


@pytest.mark.parametrize("meanwhile", ["nothing", "a crash and a second void", "an erasure"])
@pytest.mark.long
async def test_ratings_end_as_if_the_match_was_never_played(
    club, mod, meanwhile, monkeypatch, errors_logged
):
    """Nackgammon's ladder has the same matches, less those that are voided."""
    alice, bob, carol = club.alice, club.bob, club.carol
    voided = {0, 2} if "second" in meanwhile else {0}
    played = [(alice, bob, 5), (bob, carol, 7), (alice, carol, 1), (carol, bob, 3), (bob, alice, 2)]
    numbers = []
    for index, (winner, loser, length) in enumerate(played):
        numbers.append((await club.finish(winner, loser, length=length)).id)
        if index not in voided:
            await club.finish(winner, loser, length=length, variant="nackgammon")

    monkeypatch.setattr(rerating, "ROWS_AT_ONCE", 2)
    read, batches = rating_changes.read, []

    async def interrupted(*arguments):
        batches.append(arguments)
        if len(batches) == 3 and "crash" in meanwhile:
            raise ZeroDivisionError
        if len(batches) == 1 and "erasure" in meanwhile:
            club.core.jobs.submit("erase", lambda: club.features.privacy.erase(bob.id, 1))
        return await read(*arguments)

    monkeypatch.setattr(rating_changes, "read", interrupted)
    await void(club, mod, numbers[0])
    if "crash" in meanwhile:
        errors_logged.pop()
        await void(club, mod, numbers[2])
        for variant in ("backgammon", "nackgammon"):
            await club.finish(alice, carol, length=3, variant=variant)
        assert await ladder(club, "backgammon") != await ladder(club, "nackgammon")
        await club.restart()
    assert len(batches) > 3
    assert await ladder(club, "backgammon") == await ladder(club, "nackgammon")


async def test_voiding_a_single_game_takes_its_points_back(club, mod):
    await club.finish(format="single")
    await void(club, mod, (await club.finish(format="single", jacoby=False)).id)
    board = (await club.alice.slash(club.channel, "leaderboard")).response.content
    assert "+1 · 1W 0L" in board


async def test_a_typed_replay_tells_the_channel_nothing_of_a_voided_private_match(club):
    hidden = await thread_in(club, club.channel, discord.ChannelType.private_thread)
    await club.finish(channel=hidden)
    mod = club.join("Mod", moderator=True)
    await mod.click((await mod.slash(club.channel, "void", match=1)).response, label="Void it")
    await club.alice.send(club.channel, "!replay 1")
    assert club.last().content == "Not everyone here may see that match."
    assert "#1 is voided" in refusal(await club.alice.click(club.last(), label="Show me"))
    await club.carol.send(club.channel, "!replay 1")
    assert club.last().content == "There is no such match here."
